package extract

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract/internal/filerun"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/option"
)

// A Job says what [Extractor.Run] reads and writes.
type Job struct {
	// Inputs are files, folders, or "-" for standard input, read as Read says.
	Inputs []string
	Read   data.ReadOptions
	// Texts are the input if there are no Inputs.
	Texts []string

	// Output is a path. It appears only when it is whole; until then the results
	// are in the folder that [PartialDir] names.
	Output string
	// Format is, if empty, the one that Output's extension names, or JSONL for Stream.
	Format data.Format
	// Resume goes on from the results of an unfinished run, if there are any.
	// Without it they are set aside, and stay open to Resume until Output is whole.
	Resume bool
	// OnSetAside, if set, is told of the file that such results were moved to.
	OnSetAside func(path string)

	// Stream gets the results, as they come, if there is no Output.
	Stream io.Writer
	// NewWriter, if set, writes to Stream in place of Format's writer.
	NewWriter func(io.Writer) data.Writer

	// Rejects is a file for the records that cannot be read. Without it, the
	// first one ends the run.
	Rejects string
	// Progress, if set, is called after each record with the number that this run
	// has done and has to do. total is 0 until the inputs are counted, and for pipes.
	Progress func(done, total int64)
}

// A Report says what a run did, whether or not it finished.
type Report struct {
	// Records and Opinions count the whole output; Resumed, the records of it
	// that an earlier run had done.
	Records, Opinions, Resumed int64
	Rejected                   int64
	// Dropped lists what the output's format had no place for.
	Dropped string
	// Resumable says that a run which failed left results to go on from.
	Resumable bool
}

// ErrCannotResume is the cause of the error from a job that is not the one whose
// results it was asked to go on from. Those results are kept.
var ErrCannotResume = filerun.ErrCannotResume

// A ChangedError comes with [ErrCannotResume], and lists what differs in its Settings.
type ChangedError = filerun.ChangedError

// PartialDir returns the folder, beside an output, that holds its unfinished run.
func PartialDir(output string) string { return filerun.PartialDir(output) }

// Run extracts the opinions of every record of the job's input. If it fails, an
// older file at the job's Output is as it was.
func (e *Extractor) Run(ctx context.Context, job Job) (Report, error) {
	if err := job.prepare(); err != nil {
		return Report{}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	r := &run{Extractor: e, job: job}
	var err error
	switch {
	case job.Output == "":
		err = r.toStream(ctx, job.Stream)
	case atomicfile.IsPipe(job.Output):
		err = r.toPipe(ctx)
	default:
		err = r.toFile(ctx)
	}
	return r.report, err
}

// prepare fills in defaults, and refuses before any work what would fail after it.
func (j *Job) prepare() error {
	j.Read.IgnoreOpinions = true
	if j.Format == "" {
		j.Format, _ = data.FormatOf(j.Output)
	}
	streams := j.Output == "" || atomicfile.IsPipe(j.Output)
	if streams {
		j.Format = cmp.Or(j.Format, data.JSONL)
	}
	switch {
	case j.Output == "" && j.Stream == nil:
		return errors.New("the job has neither an Output nor a Stream")
	case j.Resume && streams:
		return option.Errorf("Output", "resuming needs an output file")
	case !j.Format.CanWrite():
		return option.Errorf("Format", "cannot tell which format to write to %s", j.Output)
	}
	return filerun.Paths{Inputs: j.Inputs, Read: j.Read, Output: j.Output, Format: j.Format, Stream: j.Stream, Rejects: j.Rejects}.Check()
}

func (j *Job) input() iter.Seq2[graph.Document, error] {
	if len(j.Inputs) == 0 {
		return Texts(j.Texts...)
	}
	return data.ReadFiles(j.Inputs, j.Read)
}

// A run is one call of Run.
type run struct {
	*Extractor
	job    Job
	report Report
	total  atomic.Int64 // good records in the input, once they are counted
}

func (r *run) toStream(ctx context.Context, out io.Writer) error {
	return r.write(ctx, r.job.input(), out, func(w io.Writer) (data.Writer, error) {
		if r.job.NewWriter != nil {
			return r.job.NewWriter(w), nil
		}
		return data.NewWriter(w, r.job.Format)
	})
}

// toPipe writes to a named pipe or a device, which has no folder for a journal.
func (r *run) toPipe(ctx context.Context) error {
	pipe, err := os.OpenFile(r.job.Output, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(r.toStream(ctx, pipe), pipe.Close())
}

func (r *run) toFile(ctx context.Context) error {
	journal, err := filerun.OpenJournal(r.job.Output)
	if err != nil {
		return err
	}
	defer func() { r.report.Resumable = journal.Close() }()

	digest, err := filerun.Digest(ctx, r.job.Texts, r.job.Inputs, r.job.Read)
	if err != nil {
		return err
	}
	resumed, setAside, err := journal.Begin(func() filerun.Identity { return r.identity(digest) }, r.job.Resume)
	r.report.Resumed, r.report.Records = resumed, resumed
	if err != nil {
		return err
	}
	if setAside != "" && r.job.OnSetAside != nil {
		r.job.OnSetAside(setAside)
	}

	var earlierOpinions atomic.Int64
	rest := journal.SkipDone(ctx, r.job.input(), &earlierOpinions)
	err = r.write(ctx, rest, journal, func(w io.Writer) (data.Writer, error) { return data.NewWriter(w, data.JSONL) })
	err = cmp.Or(journal.Wait(), err)
	r.report.Opinions += earlierOpinions.Load()
	if err == nil {
		r.report.Dropped, err = journal.Publish(ctx, r.job.Format)
	}
	return err
}

func (r *run) identity(inputDigest string) filerun.Identity {
	const setting = filerun.SettingPrefix
	return filerun.Identity{
		"the input":                inputDigest,
		"the model":                r.model.Fingerprint(),
		setting + "pretokenized":   strconv.FormatBool(r.pretokenized),
		setting + "min-confidence": fmt.Sprint(r.minConfidence),
		setting + "from":           string(r.job.Read.Format),
		setting + "text-field":     strings.Join(append([]string{r.job.Read.TextField}, r.job.Read.TextFields...), "\n"),
		setting + "id-field":       r.job.Read.IDField,
		setting + "encoding":       strings.ToLower(r.job.Read.Encoding),
		setting + "sheet":          r.job.Read.Sheet,
		setting + "to":             string(r.job.Format),
	}
}

// write extracts from docs to out, which is flushed whenever no result is ready.
// After an error the format is left unclosed, so that it does not look whole.
func (r *run) write(ctx context.Context, docs iter.Seq2[graph.Document, error], out io.Writer, newWriter func(io.Writer) (data.Writer, error)) (err error) {
	buffer := bufio.NewWriterSize(out, 64<<10)
	writer, err := newWriter(buffer)
	if err != nil {
		return err
	}
	rejects, err := filerun.CreateRejects(r.job.Rejects)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, buffer.Flush(), rejects.Close()) }()
	if r.job.Progress != nil && !slices.ContainsFunc(r.job.Inputs, filerun.IsReadOnce) {
		go r.count(ctx)
	}

	for doc, err := range r.stream(ctx, docs, buffer.Flush) {
		if bad, ok := errors.AsType[*data.RecordError](err); ok && rejects != nil {
			r.report.Rejected++
			err = rejects.Add(bad)
		} else if err == nil {
			err = r.writeRecord(writer, doc)
		}
		if err != nil {
			return err
		}
	}
	err = writer.Close()
	r.report.Dropped = data.Dropped(writer)
	return err
}

func (r *run) writeRecord(writer data.Writer, doc graph.Document) error {
	if err := writer.Write(doc); err != nil {
		return err
	}
	r.report.Records++
	r.report.Opinions += int64(len(doc.Opinions))
	if r.job.Progress != nil {
		r.job.Progress(r.report.Records-r.report.Resumed, max(r.total.Load()-r.report.Resumed, 0))
	}
	return nil
}

// count reads the input a second time, which costs little beside the model. Bytes
// read would be a poor measure: readers take minutes of work in one block.
func (r *run) count(ctx context.Context) {
	job := r.job
	job.Read.OnSkip, job.Read.OnLayout, job.Read.OnNote = nil, nil, nil
	var total int64
	for _, err := range job.input() {
		if ctx.Err() != nil {
			return
		}
		if err == nil {
			total++
		}
	}
	r.total.Store(total)
}
