package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/url"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/extract/summary"
	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/terminal"
	"github.com/sentigraph/sentigraph/internal/textfile"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

type summarizeFlags struct {
	input                        summary.Input
	options                      summary.Options
	model                        modelChoice
	encoder, aspects, output, to string
	table, records               string
	recordsFormat                data.Format
	by, where                    []string
	json                         bool
	top                          int
}

const noEncoder, noRating = "none", "none"

var summaryFormats = []string{"table", "csv", "html", "json", "xlsx"}

func newSummarizeCommand() *cobra.Command {
	var f summarizeFlags
	cmd := &cobra.Command{
		Use:     "summarize FILE",
		Aliases: []string{"summarise"},
		Short:   "Say what people complain about and praise, what changed, and what it costs",
		Long: `Group opinions into issues by what they say, and into aspects by what they are
about, across wording and language. Each issue gets its share of the records and its
quotes; with dates, whether it rose or fell; and with ratings, what it costs.

FILE is a file, a folder, or - for standard input. If it has texts and no opinions,
they are extracted first.`,
		Example: `  sentigraph summarize opinions.jsonl
  sentigraph summarize reviews.csv --by hotel --by date --period quarter -o report.html
  sentigraph summarize reviews.csv --where hotel=Alba -o report.xlsx --records alba.csv
  sentigraph summarize opinions.jsonl --aspects aspects.txt --json`,
		Args: cobra.ExactArgs(1),
		RunE: f.run,
	}
	addOpinionFlags(cmd, &f.input, &f.model)
	flags := cmd.Flags()
	flags.StringVar(&f.encoder, "encoder", "", "`name` or folder of the sentence encoder that groups opinions, or none to go by spelling (default: LaBSE; none with --model tiny)")
	flags.StringVar(&f.aspects, "aspects", "", "`file` of your own aspects, in lines such as \"food: breakfast, dinner\"")
	flags.Float64Var(&f.options.Similarity, "similarity", 0, "how alike the members of a row must be, a `number` up to 1; lower gives fewer, wider rows (default: what suits the encoder)")
	flags.StringArrayVar(&f.by, "by", nil, "key or column `name` whose values to compare; repeat it to cross several")
	flags.StringArrayVar(&f.where, "where", nil, "keep the records that meet a `condition`: FIELD=VALUE, or with != < <= > >=; may be repeated")
	flags.StringVar(&f.options.Rating, "rating", "", "key or column `name` of the ratings, or none (default: an obvious one, such as stars)")
	flags.StringVar((*string)(&f.options.Period), "period", "", "`length` of the periods in which to put the dates of --by and look for changes: day, week, month, quarter or year")
	flags.StringVar((*string)(&f.options.DateOrder), "date-order", "", "`order` of day and month in dates such as 01/02/2024: dmy or mdy (default: the one that fits)")
	flags.IntVar(&f.options.Quotes, "quotes", 3, "`number` of quotes of each polarity")
	flags.Float64Var(&f.options.MinConfidence, "min-confidence", 0, "drop opinions whose confidence is below this `number`; those without one stay")
	flags.IntVar(&f.top, "top", 10, "`number` of rows of each kind in the terminal and the page; 0 is all")
	flags.StringVarP(&f.output, "output", "o", "", "`path` to write (default: standard output)")
	flags.StringVar(&f.to, "to", "", "output `format`: table, csv, html, json or xlsx (default: from the extension of -o, or table)")
	flags.StringVar(&f.table, "table", string(summary.AspectTable), "`name` of the table that CSV has: "+tableNames())
	flags.StringVar(&f.records, "records", "", "`path` to write the records to, each opinion with its aspect and issue")
	flags.Var(formatFlag{&f.recordsFormat, data.Format.CanWrite}, "records-to", "format of --records (default: from its extension)")
	flags.BoolVar(&f.json, "json", false, "the same as --to json")
	cmd.MarkFlagsMutuallyExclusive("json", "to")
	return cmd
}

func (f *summarizeFlags) run(cmd *cobra.Command, args []string) (err error) {
	if err := cmp.Or(f.setOptions(), f.check(cmd, args[0]), f.setRecords(cmd, args[0])); err != nil {
		return err
	}
	if f.aspects != "" {
		if f.options.Aspects, err = aspect.ReadDefinitions(f.aspects); err != nil {
			return err
		}
	}
	if f.encoder == "" && f.model.name == "tiny" && cmd.Flags().Changed("model") {
		f.encoder = noEncoder
		cmd.PrintErrln("with --model tiny, opinions are grouped by spelling alone, and so less well: synonyms and translations stay apart")
	}
	if f.encoder != noEncoder {
		f.options.Embedder = func() (aspect.Embedder, error) {
			embedder, err := pretrained.LoadEmbedder(cmd.Context(), cmp.Or(f.encoder, pretrained.DefaultEmbedder), modelOptions(cmd)...)
			if err != nil {
				return nil, fmt.Errorf("%w\n--encoder %s keeps the model, and groups opinions by spelling alone, less well", err, noEncoder)
			}
			return embedder, nil
		}
	}
	docs, adviseExtract := readOpinions(cmd, f.input, args[0], f.model)
	s, err := summary.Summarize(cmd.Context(), thenCollectOften(docs), f.options)
	if err != nil {
		return err
	}
	adviseExtract()
	s.RecordsLink = f.recordsLink()
	write := map[string]func(io.Writer) error{
		"table": func(w io.Writer) error { return s.WriteTable(w, f.top) },
		"html":  func(w io.Writer) error { return s.WriteHTML(w, f.top) },
		"csv":   func(w io.Writer) error { return s.WriteCSVOf(w, summary.Table(f.table)) },
		"xlsx":  s.WriteWorkbook,
		"json":  s.WriteJSON,
	}[f.to]
	if f.output == "" || f.output == "-" {
		return write(safeStdout(cmd))
	}
	return textfile.Write(f.output, write)
}

// thenCollectOften trades some time for memory once the input is read: a large report
// only grows, and by default the heap would be twice its size.
func thenCollectOften(docs iter.Seq2[graph.Document, error]) iter.Seq2[graph.Document, error] {
	return func(yield func(graph.Document, error) bool) {
		if docs(yield); os.Getenv("GOGC") == "" {
			debug.SetGCPercent(30)
		}
	}
}

func (f *summarizeFlags) setOptions() error {
	if len(f.by) > 0 {
		f.options.By, f.options.AlsoBy = f.by[0], f.by[1:]
	}
	f.options.IgnoreRatings = f.options.Rating == noRating
	for _, text := range f.where {
		condition, err := summary.ParseCondition(text)
		if err != nil {
			return err
		}
		f.options.Where = append(f.options.Where, condition)
	}
	f.input.Where = f.options.Where
	return nil
}

func (f *summarizeFlags) setRecords(cmd *cobra.Command, input string) error {
	if f.records == "" {
		return nil
	}
	format, _ := data.FormatOf(f.records)
	if format = cmp.Or(f.recordsFormat, format); !format.CanWrite() || f.records == "-" {
		return errors.New("--records needs a path with the extension of a format to write, such as .jsonl, .csv, .xlsx or .parquet, or a path and --records-to")
	}
	if f.output != "" && atomicfile.IsWithin(f.records, f.output) {
		return errors.New("--records and -o name the same file")
	}
	f.options.Records = func(docs iter.Seq2[graph.Document, error]) error {
		written, err := data.WriteFile(f.records, format, docs)
		if err == nil && written.Dropped != "" {
			cmd.PrintErrln("dropped from the records, since the format has no place for them:", written.Dropped)
		}
		return err
	}
	if format == data.Brat { // a folder, which its writer checks
		return nil
	}
	return checkOutputAgainst(f.records, input, f.input.Read, f.aspects, f.model.name)
}

// recordsLink is relative, so that the page and the records can be moved together.
func (f *summarizeFlags) recordsLink() string {
	page, pageErr := filepath.Abs(f.output)
	records, recordsErr := filepath.Abs(f.records)
	path, err := filepath.Rel(filepath.Dir(page), records)
	if f.records == "" || f.output == "" || f.output == "-" || cmp.Or(pageErr, recordsErr, err) != nil {
		return ""
	}
	return (&url.URL{Path: filepath.ToSlash(path)}).String()
}

func tableNames() string {
	var names []string
	for _, table := range summary.Tables() {
		names = append(names, string(table))
	}
	return strings.Join(names, ", ")
}

// check also settles the format.
func (f *summarizeFlags) check(cmd *cobra.Command, input string) error {
	extension := strings.ToLower(filepath.Ext(f.output))
	switch {
	case f.json:
		f.to = "json"
	case f.to == "":
		f.to = map[string]string{"": "table", ".txt": "table", ".csv": "csv", ".html": "html", ".htm": "html", ".json": "json", ".xlsx": "xlsx"}[extension]
	}
	switch {
	case !slices.Contains(summaryFormats, f.to):
		return errors.New("name the output's format with --to: table, csv, html, json or xlsx")
	case f.to == "xlsx" && (f.output == "" || f.output == "-") && isTerminal(cmd.OutOrStdout()):
		return errors.New("a workbook is not for a terminal: name its file with -o")
	case !slices.Contains(summary.Tables(), summary.Table(f.table)):
		return errors.New("--table is one of " + tableNames())
	case cmd.Flags().Changed("table") && f.to != "csv":
		return errors.New("--table chooses what CSV has: add --to csv")
	case f.top < 0:
		return errors.New("--top must be 1 or more, or 0 for all")
	}
	return cmp.Or(f.options.Check(), checkOutputAgainst(f.output, input, f.input.Read, f.aspects, f.model.name))
}

// addOpinionFlags adds the flags of a command that reads opinions, or finds them first.
func addOpinionFlags(cmd *cobra.Command, in *summary.Input, model *modelChoice) {
	addInputFlags(cmd, &in.Read)
	model.addFlags(cmd, ", for texts without opinions")
	cmd.Flags().BoolVar(&in.Extract, "extract", false, "find the opinions even if the file has its own")
}

// readOpinions streams the input. Once that is read and accepted, adviseExtract says if it
// claims to have no opinions. Until then, --where may only have kept its texts from the model.
func readOpinions(cmd *cobra.Command, in summary.Input, path string, model modelChoice) (docs iter.Seq2[graph.Document, error], adviseExtract func()) {
	in.Path = path
	warnings := newWarningLog(cmd)
	in.Read.OnProblem = warnings.warn
	extracted, done, opinions := false, int64(0), 0
	in.Model = func() (extract.Model, error) {
		extracted = true
		cmd.PrintErrln("finding the texts' opinions with the model", model.name)
		return model.load(cmd)
	}
	docs = func(yield func(graph.Document, error) bool) {
		bar := newProgressBar(cmd, "reading", "records")
		in.OnUnlearnedLanguage = model.languageWarning(cmd, bar)
		defer warnings.finish()
		defer bar.Clear()
		for doc, err := range in.Documents(cmd.Context()) {
			if !yield(doc, cmp.Or(err, cmd.Context().Err())) {
				return
			}
			opinions += len(doc.Opinions)
			done++
			if done%100 == 0 {
				bar.Set(done, 0)
			}
		}
	}
	return docs, func() {
		if done > 0 && opinions == 0 && !extracted {
			cmd.PrintErrln("the input's records are marked as having no opinions: --extract finds them in the texts")
		}
	}
}

func safeStdout(cmd *cobra.Command) io.Writer {
	if isTerminal(cmd.OutOrStdout()) {
		return terminal.Escaped(cmd.OutOrStdout())
	}
	return cmd.OutOrStdout()
}
