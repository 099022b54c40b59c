package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/extract/summary"
	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/terminal"
	"github.com/sentigraph/sentigraph/internal/textfile"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

type summarizeFlags struct {
	input                        summary.Input
	options                      summary.Options
	model                        modelChoice
	encoder, aspects, output, to string
	json                         bool
	top                          int
}

const noEncoder = "none"

func newSummarizeCommand() *cobra.Command {
	var f summarizeFlags
	cmd := &cobra.Command{
		Use:     "summarize FILE",
		Aliases: []string{"summarise"},
		Short:   "Say what people praise and complain about",
		Long: `Group the targets of opinions into aspects, across wording and language, and give
each aspect's counts, net sentiment, commonest expressions and quotes.

FILE is a file, a folder, or - for standard input. If it has texts and no opinions,
they are extracted first.`,
		Example: `  sentigraph summarize opinions.jsonl
  sentigraph summarize reviews.csv --by hotel -o report.html
  sentigraph summarize reviews.csv --by date --period month -o months.csv
  sentigraph summarize opinions.jsonl --aspects aspects.txt --json`,
		Args: cobra.ExactArgs(1),
		RunE: f.run,
	}
	addOpinionFlags(cmd, &f.input, &f.model, pretrained.Default)
	flags := cmd.Flags()
	flags.StringVar(&f.encoder, "encoder", "", "`name` or folder of the sentence encoder that groups targets, or none to go by spelling (default: LaBSE; none with --model tiny)")
	flags.StringVar(&f.aspects, "aspects", "", "`file` of your own aspects, in lines such as \"food: breakfast, dinner\"")
	flags.Float64Var(&f.options.Similarity, "similarity", 0, "how alike targets must be, a `number` up to 1; lower gives fewer, wider aspects (default 0.55; 0.65 to find aspects by spelling alone)")
	flags.StringVar(&f.options.By, "by", "", "key or column `name` whose values to compare")
	flags.StringVar((*string)(&f.options.Period), "period", "", "read --by as dates, and compare each `year`, month or day")
	flags.StringVar((*string)(&f.options.DateOrder), "date-order", "", "`order` of day and month in dates such as 01/02/2024: dmy or mdy (default: the one that fits)")
	flags.IntVar(&f.options.Quotes, "quotes", 3, "`number` of quotes of each polarity")
	flags.Float64Var(&f.options.MinConfidence, "min-confidence", 0, "drop opinions whose confidence is below this `number`; those without one stay")
	flags.IntVar(&f.top, "top", 20, "`number` of aspects, and of values, in the table and the page; 0 is all")
	flags.StringVarP(&f.output, "output", "o", "", "`path` to write (default: standard output)")
	flags.StringVar(&f.to, "to", "", "output `format`: table, csv, html or json (default: from the extension of -o, or table)")
	flags.BoolVar(&f.json, "json", false, "the same as --to json")
	cmd.MarkFlagsMutuallyExclusive("json", "to")
	return cmd
}

func (f *summarizeFlags) run(cmd *cobra.Command, args []string) (err error) {
	if err := f.check(args[0]); err != nil {
		return err
	}
	if f.aspects != "" {
		if f.options.Aspects, err = aspect.ReadDefinitions(f.aspects); err != nil {
			return err
		}
	}
	if f.encoder == "" && f.model.name == "tiny" && cmd.Flags().Changed("model") {
		f.encoder = noEncoder
		cmd.PrintErrln("with --model tiny, targets are grouped by spelling alone, and so less well: synonyms and translations stay apart")
	}
	if f.encoder != noEncoder {
		f.options.Embedder = func() (aspect.Embedder, error) {
			embedder, err := pretrained.LoadEmbedder(cmd.Context(), cmp.Or(f.encoder, pretrained.DefaultEmbedder), modelOptions(cmd)...)
			if err != nil {
				return nil, fmt.Errorf("%w\n--encoder %s keeps the model, and groups targets by spelling alone, less well", err, noEncoder)
			}
			return embedder, nil
		}
	}
	s, err := summary.Summarize(cmd.Context(), readOpinions(cmd, f.input, args[0], f.model), f.options)
	if err != nil {
		return err
	}
	write := map[string]func(io.Writer) error{
		"table": func(w io.Writer) error { return s.WriteTable(w, f.top) },
		"html":  func(w io.Writer) error { return s.WriteHTML(w, f.top) },
		"csv":   s.WriteCSV,
		"json":  s.WriteJSON,
	}[f.to]
	if f.output == "" || f.output == "-" {
		return write(safeStdout(cmd))
	}
	return textfile.Write(f.output, write)
}

// check also settles the format.
func (f *summarizeFlags) check(input string) error {
	extension := strings.ToLower(filepath.Ext(f.output))
	switch {
	case f.json:
		f.to = "json"
	case f.to == "":
		f.to = map[string]string{"": "table", ".txt": "table", ".csv": "csv", ".html": "html", ".htm": "html", ".json": "json"}[extension]
	}
	switch {
	case !slices.Contains([]string{"table", "csv", "html", "json"}, f.to):
		return errors.New("name the output's format with --to: table, csv, html or json")
	case f.top < 0:
		return errors.New("--top must be 1 or more, or 0 for all")
	}
	return cmp.Or(f.options.Check(), checkOutputAgainst(f.output, input, f.input.Read, f.aspects, f.model.name))
}

// addOpinionFlags adds the flags of a command that reads opinions, or finds them first.
func addOpinionFlags(cmd *cobra.Command, in *summary.Input, model *modelChoice, usualModel string) {
	addInputFlags(cmd, &in.Read)
	model.addFlags(cmd, usualModel, ", for texts without opinions")
	cmd.Flags().BoolVar(&in.Extract, "extract", false, "find the opinions even if the file has its own")
}

func readOpinions(cmd *cobra.Command, in summary.Input, path string, model modelChoice) iter.Seq2[graph.Document, error] {
	in.Path = path
	warnings := newWarningLog(cmd)
	in.Read.OnProblem = warnings.warn
	extracted := false
	in.Model = func() (extract.Model, error) {
		extracted = true
		cmd.PrintErrln("finding the texts' opinions with the model", model.name)
		return model.load(cmd)
	}
	return func(yield func(graph.Document, error) bool) {
		bar, done, opinions := newProgressBar(cmd, "reading", "records"), int64(0), 0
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
		if done > 0 && opinions == 0 && !extracted {
			bar.Clear()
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
