package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/plural"
	"github.com/sentigraph/sentigraph/internal/terminal"
)

type extractFlags struct {
	job           extract.Job
	model         modelChoice
	workers       int
	pretokenized  bool
	minConfidence float64
}

func newExtractCommand() *cobra.Command {
	var f extractFlags
	cmd := &cobra.Command{
		Use:   "extract [FILE...]",
		Short: "Find the opinions in texts",
		Long: `Find the opinions in files, folders, standard input or --text.

The output has one record for each input record, in order, with its id, text and
other fields. It is JSONL, or a readable view on a terminal, unless --to or the
extension of -o names another format.`,
		Example: `  sentigraph extract --text "We loved the garden, but the breakfast was terrible."
  sentigraph extract reviews.csv --text-field comment -o graphs.html
  sentigraph extract reviews.jsonl.gz -o graphs.jsonl --resume --rejects bad.jsonl`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.job.Texts, "text", nil, "a `text` to read in place of files; may be repeated")
	f.model.addFlags(cmd, "")
	addInputFlags(cmd, &f.job.Read)
	flags.StringVarP(&f.job.Output, "output", "o", "", "`path` to write (default: standard output)")
	flags.Var(formatFlag{&f.job.Format, data.Format.CanWrite}, "to",
		"output format (default: from the extension of -o): "+data.FormatNames(data.Format.CanWrite))
	flags.BoolVar(&f.pretokenized, "pretokenized", false, "widen spans to whole space-separated tokens, as the official scorer needs")
	flags.Float64Var(&f.minConfidence, "min-confidence", 0, "drop opinions with a confidence below this `number` from 0 to 1")
	flags.IntVar(&f.workers, "workers", 0, "`number` of cores to use (default: all)")
	flags.BoolVar(&f.job.Resume, "resume", false, "go on from where an unfinished run to the same -o stopped")
	flags.StringVar(&f.job.Rejects, "rejects", "", "keep records that cannot be read in this `file`, and go on")
	return cmd
}

func (f *extractFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(cmd, args); err != nil {
		return err
	}
	job := f.job
	job.Inputs = args
	if len(args)+len(job.Texts) == 0 {
		job.Inputs = []string{"-"}
	}
	if job.Output == "" || job.Output == "-" || job.Output == "/dev/stdout" {
		sendToStdout(cmd, &job)
	}
	model, err := f.model.load(cmd)
	if err != nil {
		return err
	}

	// With results on the screen, or piped to a program that may put them there,
	// a bar and a count would be in their way.
	toFile := job.Output != "" || isRegularFile(job.Stream)
	bar := newProgressBar(cmd, "extracting", "records")
	if toFile && bar.Visible() {
		job.Progress = bar.Set
	}
	job.Read.OnSkip = func(path string) { cmd.PrintErrf("skipped %q: not a file of the input's format\n", path) }
	job.OnSetAside = func(path string) {
		cmd.PrintErrf("starting afresh: an unfinished run's results stay in %s until the output is whole; to go on from them, stop this run and repeat that one with --resume\n", path)
	}
	start := time.Now()
	report, err := extract.New(model, extract.Workers(f.workers), extract.Pretokenized(f.pretokenized),
		extract.MinConfidence(f.minConfidence), extract.OnUnlearnedLanguage(f.model.languageWarning(cmd, bar))).Run(cmd.Context(), job)
	bar.Clear()
	if err != nil {
		return explainStop(cmd, err, job, report)
	}
	if toFile && len(job.Inputs) > 0 || report.Rejected > 0 {
		cmd.PrintErrln(closingCount(report, job, time.Since(start)))
	}
	if report.Dropped != "" {
		cmd.PrintErrln("dropped, since the format has no place for them:", report.Dropped)
	}
	return nil
}

func (f *extractFlags) check(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) > 0 && len(f.job.Texts) > 0:
		return fmt.Errorf("give files or --text, not both: is %q part of a text that needs quotes?", args[0])
	case len(args)+len(f.job.Texts) == 0 && isTerminal(cmd.InOrStdin()):
		return errors.New(`no input: name a file, pipe text in, or try --text "We loved the garden"; give - to type texts`)
	case f.workers < 0:
		return errors.New("--workers must be 1 or more, or 0 for all cores")
	case !(f.minConfidence >= 0 && f.minConfidence <= 1):
		return errors.New("--min-confidence must be from 0 to 1")
	}
	for _, text := range f.job.Texts {
		if !utf8.ValidString(text) {
			return fmt.Errorf("--text %.40q is not UTF-8: check the terminal's encoding", text)
		}
	}
	for _, arg := range args {
		if _, err := os.Stat(arg); err != nil && strings.Contains(arg, " ") {
			return fmt.Errorf("%w (if it is a text, give it with --text)", err)
		}
	}
	return cmp.Or(atomicfile.CheckNotInput(f.job.Output, modelFile(f.model.name)), atomicfile.CheckNotInput(f.job.Rejects, modelFile(f.model.name)))
}

func sendToStdout(cmd *cobra.Command, job *extract.Job) {
	job.Output, job.Stream = "", cmd.OutOrStdout()
	switch {
	case !isTerminal(job.Stream):
	case job.Format == "":
		colour := os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		job.NewWriter = func(w io.Writer) data.Writer { return view{w, colour} }
	default:
		job.Stream = terminal.Escaped(job.Stream)
	}
}

func isRegularFile(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

func closingCount(report extract.Report, job extract.Job, elapsed time.Duration) string {
	s := fmt.Sprintf("%s, %s in %.2f s", plural.Count(report.Records, "record"), plural.Count(report.Opinions, "opinion"), elapsed.Seconds())
	if report.Resumed > 0 {
		s += "; resumed after " + plural.Count(report.Resumed, "record")
	}
	if report.Rejected > 0 {
		s += fmt.Sprintf("; %d rejected, kept in %s", report.Rejected, job.Rejects)
	}
	return s
}

// interrupted is a cancelled context, in a user's words.
type interrupted struct{}

func (interrupted) Error() string { return "interrupted" }
func (interrupted) Unwrap() error { return context.Canceled }

// explainStop says how to go on after an error, and returns it in a user's words.
func explainStop(cmd *cobra.Command, err error, job extract.Job, report extract.Report) error {
	if report.Resumable && !errors.Is(err, extract.ErrCannotResume) {
		cmd.PrintErrf("the results so far are in %s: add --resume to go on from them\n", extract.PartialDir(job.Output))
	}
	if errors.Is(err, context.Canceled) {
		return interrupted{}
	}
	if _, ok := errors.AsType[*data.RecordError](err); ok {
		return fmt.Errorf("%w (--rejects FILE sets such records aside and goes on)", err)
	}
	return err
}
