package extract

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sentigraph/sentigraph/data"
)

const (
	records = 300
	// recordsName is part of what a later version must be able to resume from.
	recordsName = "records.jsonl"
)

func reviews() string {
	var b strings.Builder
	for i := range records {
		fmt.Fprintf(&b, `{"id": %d, "text": "Café %d was good. 😍 Tea bad", "tags": [1, "é"]}`+"\n", i, i)
	}
	return b.String()
}

// newJob moves to an empty folder, and returns a job from in.jsonl to out.jsonl.
func newJob(t *testing.T, input string) Job {
	t.Chdir(t.TempDir())
	writeFile(t, "in.jsonl", input)
	return Job{Inputs: []string{"in.jsonl"}, Output: "out.jsonl"}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(content), 0o666))
}

// contents returns a file's bytes, or the names and bytes of a folder's files.
func contents(t *testing.T, root string) (s string) {
	t.Helper()
	must(t, filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		b, err := os.ReadFile(path)
		s += strings.TrimPrefix(path, root) + string(b)
		return err
	}))
	return s
}

func wantFiles(t *testing.T, want ...string) {
	t.Helper()
	if got, _ := filepath.Glob("*"); !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func finish(t *testing.T, job Job, options ...Option) Report {
	t.Helper()
	report, err := New(&fakeModel{}, options...).Run(t.Context(), job)
	must(t, err)
	return report
}

// interrupt runs the job until it has done n more records.
func interrupt(t *testing.T, job Job, n int64) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job.Progress = func(done, _ int64) {
		if done == n {
			cancel()
		}
	}
	if report, err := New(&fakeModel{}).Run(ctx, job); !errors.Is(err, context.Canceled) || !report.Resumable {
		t.Fatalf("got %+v, %v, want a cancelled run that can resume", report, err)
	}
}

func appendToJournal(t *testing.T, job Job, tail string) {
	path := filepath.Join(PartialDir(job.Output), recordsName)
	writeFile(t, path, contents(t, path)+tail)
}

func TestResumeGivesTheBytesOfAnUnbrokenRunInEveryFormat(t *testing.T) {
	for name := range strings.SplitSeq(data.FormatNames(data.Format.CanWrite), ", ") {
		t.Run(name, func(t *testing.T) {
			job := newJob(t, reviews())
			job.Format, job.Output = data.Format(name), "out."+name
			// The oracle has no journal between the model and the writer.
			_, err := data.WriteFile("want", job.Format, New(&fakeModel{}).Stream(t.Context(), data.Read("in.jsonl", data.ReadOptions{})))
			must(t, err)

			interrupt(t, job, records/3)
			appendToJournal(t, job, `{"sent_id":100,"te`)
			job.Resume = true
			interrupt(t, job, records/3)
			appendToJournal(t, job, "{\x00\x00\x00\"opinions\":[]}\n")
			wantFiles(t, "in.jsonl", job.Output+".partial", "want")

			model := &fakeModel{}
			report, err := New(model).Run(t.Context(), job)
			must(t, err)
			report.Dropped = ""
			if want := (Report{Records: records, Opinions: 2 * records, Resumed: 2 * records / 3}); report != want {
				t.Errorf("got %+v, want %+v", report, want)
			}
			if n := model.texts.Load(); n != records/3 {
				t.Errorf("the last run did %d texts, want %d", n, records/3)
			}
			if contents(t, job.Output) != contents(t, "want") {
				t.Error("the outputs differ")
			}
			wantFiles(t, "in.jsonl", job.Output, "want")
		})
	}
}

func TestResumeRefusesAnotherJobAndKeepsTheResults(t *testing.T) {
	job := newJob(t, reviews())
	interrupt(t, job, 10)
	before := contents(t, PartialDir(job.Output))
	job.Resume = true
	refused := func(e *Extractor, job Job, want string) {
		t.Helper()
		_, err := e.Run(t.Context(), job)
		wantError(t, err, want)
		if !errors.Is(err, ErrCannotResume) || contents(t, PartialDir(job.Output)) != before {
			t.Errorf("%s: got %v, or the journal changed", want, err)
		}
	}
	refused(New(&fakeModel{name: "retrained"}), job, "the model changed")
	refused(New(&fakeModel{}, Pretokenized(true), MinConfidence(0.7)), job, "min-confidence and pretokenized changed")
	otherField := job
	otherField.Read.IDField = "text"
	refused(New(&fakeModel{}), otherField, "id-field changed")
	otherSheet := job
	otherSheet.Read.Sheet = "May"
	refused(New(&fakeModel{}), otherSheet, "sheet changed")
	writeFile(t, "in.jsonl", strings.Replace(reviews(), "Café 299", "Cafè 299", 1))
	refused(New(&fakeModel{}), job, "the input changed")

	writeFile(t, "in.jsonl", reviews())
	if report := finish(t, job, Workers(3)); report.Resumed != 10 {
		t.Errorf("got %+v from the same bytes in a newer file", report)
	}
}

func TestStartingAfresh(t *testing.T) {
	job := newJob(t, reviews())
	job.Resume = true
	finish(t, job)
	want := contents(t, job.Output)

	interrupt(t, job, 10)
	job.Resume = false
	if report := finish(t, job); report.Resumed != 0 || contents(t, job.Output) != want {
		t.Errorf("got %+v, or other bytes", report)
	}
	wantFiles(t, "in.jsonl", "out.jsonl")
}

func TestResultsOutliveAFreshStartUntilTheOutputIsWhole(t *testing.T) {
	for name, mistake := range map[string]func(*Job){
		"no --resume":  func(*Job) {},
		"another flag": func(job *Job) { job.Read.IDField = "text" },
	} {
		t.Run(name, func(t *testing.T) {
			job := newJob(t, reviews())
			finish(t, job)
			want := contents(t, job.Output)
			interrupt(t, job, 200)
			results := contents(t, filepath.Join(PartialDir(job.Output), recordsName))

			again, kept := job, ""
			again.OnSetAside = func(path string) { kept = path }
			mistake(&again)
			interrupt(t, again, 5)
			if kept == "" || contents(t, kept) != results {
				t.Fatalf("the results are not in %q", kept)
			}
			interrupt(t, again, 7)

			job.Resume = true
			interrupt(t, job, 1)
			if report := finish(t, job); report.Resumed != 201 || contents(t, job.Output) != want {
				t.Errorf("got %+v, or other bytes", report)
			}
			wantFiles(t, "in.jsonl", "out.jsonl")
		})
	}
}

func TestBadRecords(t *testing.T) {
	job := newJob(t, `{"text":"good"}`+"\n"+`{"text":<`+"\n"+`{"text":"bad"}`+"\n"+"{\"text\":\"caf\xe9\"}\n")
	writeFile(t, job.Output, "older")
	_, err := New(&fakeModel{}).Run(t.Context(), job)
	wantError(t, err, "in.jsonl: line 2")
	if got := contents(t, job.Output); got != "older" {
		t.Errorf("a failed run left %q", got)
	}

	var stream bytes.Buffer
	_, err = New(&fakeModel{}).Run(t.Context(), Job{Inputs: job.Inputs, Stream: &stream})
	wantError(t, err, "in.jsonl: line 2")
	if got := stream.String(); strings.Count(got, "\n") != 1 || !strings.Contains(got, "Positive") {
		t.Errorf("got %q before the bad record", got)
	}

	job.Resume, job.Rejects = true, "rejects.jsonl"
	interrupt(t, job, 1)
	if got, want := finish(t, job), (Report{Records: 2, Opinions: 2, Resumed: 2, Rejected: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	var got []string
	for line := range strings.Lines(contents(t, job.Rejects)) {
		var r struct {
			File, Raw string
			Line      int
			RawBase64 []byte `json:"raw_base64"`
		}
		must(t, json.Unmarshal([]byte(line), &r))
		got = append(got, fmt.Sprintf("%s:%d %s %s", r.File, r.Line, r.Raw, r.RawBase64))
	}
	if want := []string{`in.jsonl:2 {"text":< `, "in.jsonl:4 {\"text\":\"caf\ufffd\"} {\"text\":\"caf\xe9\"}"}; !slices.Equal(got, want) {
		t.Errorf("got the rejects %q, want %q", got, want)
	}
}

func TestSecondRunOnOneOutputIsRefused(t *testing.T) {
	job := newJob(t, reviews())
	second := job
	job.Progress = func(done, _ int64) {
		if done == records/2 {
			_, err := New(&fakeModel{}).Run(t.Context(), second)
			wantError(t, err, "another run is writing out.jsonl")
		}
	}
	finish(t, job)
	if n := strings.Count(contents(t, job.Output), "\n"); n != records {
		t.Errorf("got %d records", n)
	}
}

func TestJobsThatAreRefusedBeforeAnyWork(t *testing.T) {
	inputs := newJob(t, reviews()).Inputs
	must(t, os.Link("in.jsonl", "link.jsonl"))
	must(t, os.Mkdir("dir.jsonl", 0o777))
	appending, err := os.OpenFile("in.jsonl", os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	defer func() { must(t, appending.Close()) }()

	for _, test := range []struct {
		job  Job
		want string
	}{
		{Job{Inputs: inputs, Output: "./in.jsonl"}, "input"},
		{Job{Inputs: inputs, Output: "link.jsonl"}, "input"},
		{Job{Inputs: inputs, Stream: appending}, "input"},
		{Job{Inputs: inputs, Output: "out.jsonl", Rejects: "in.jsonl"}, "input"},
		{Job{Inputs: inputs, Output: "out.jsonl", Rejects: "./out.jsonl"}, "option Rejects"},
		{Job{Inputs: inputs, Output: "dir.jsonl"}, "dir.jsonl"},
		{Job{Inputs: inputs, Output: "..", Format: data.Brat}, "not empty"},
		{Job{Inputs: []string{"."}, Output: "dir.jsonl/out.jsonl"}, "input folder"},
		{Job{Inputs: inputs, Output: "out.what"}, "which format to write"},
		{Job{Inputs: inputs, Output: "missing/out.jsonl"}, "missing"},
		{Job{Inputs: []string{"in.jsonl", "missing"}, Output: "out.jsonl"}, "missing"},
		{Job{Inputs: inputs, Stream: io.Discard, Resume: true}, "needs an output file"},
	} {
		model := &fakeModel{}
		_, err := New(model).Run(t.Context(), test.job)
		wantError(t, err, test.want)
		if model.texts.Load() > 0 || contents(t, "in.jsonl") != reviews() {
			t.Errorf("%+v: the model ran or the input changed", test.job)
		}
	}
	wantFiles(t, "dir.jsonl", "in.jsonl", "link.jsonl")
}

func TestReplacedOutputKeepsItsLinkAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links and permissions")
	}
	job := newJob(t, reviews())
	must(t, os.WriteFile("private", nil, 0o600))
	must(t, os.Symlink("private", job.Output))
	finish(t, job)
	info, err := os.Stat("private")
	must(t, err)
	if info.Size() == 0 || info.Mode().Perm() != 0o600 {
		t.Errorf("the link's target has %d bytes and the mode %v", info.Size(), info.Mode())
	}
}

func TestNoRecordsGiveValidEmptyOutput(t *testing.T) {
	job := newJob(t, "")
	for output, want := range map[string]string{"out.jsonl": "", "out.json": "[]\n"} {
		job.Output = output
		if finish(t, job); contents(t, output) != want {
			t.Errorf("%s holds %q", output, contents(t, output))
		}
	}
	wantFiles(t, "in.jsonl", "out.json", "out.jsonl")
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestWriteErrorEndsTheRun(t *testing.T) {
	_, err := New(&fakeModel{}).Run(t.Context(), Job{Texts: []string{"good"}, Stream: fullDisk{}})
	wantError(t, err, "no space left")
}

func TestRunAnswersEachLineOfAPipeBeforeTheNext(t *testing.T) {
	stdin, requests, err := os.Pipe()
	must(t, err)
	defer func(original *os.File) { os.Stdin = original }(os.Stdin)
	os.Stdin = stdin
	answers, stdout := io.Pipe()

	var running sync.WaitGroup
	running.Go(func() {
		_, err := New(&fakeModel{}).Run(t.Context(), Job{Inputs: []string{"-"}, Stream: stdout})
		stdout.CloseWithError(err)
	})
	lines := bufio.NewScanner(answers)
	for _, text := range []string{"Tea good", "Tea bad"} {
		_, err := fmt.Fprintln(requests, text)
		must(t, err)
		if !lines.Scan() || !strings.Contains(lines.Text(), text) {
			t.Fatalf("got %q, %v for %q", lines.Text(), lines.Err(), text)
		}
	}
	must(t, requests.Close())
	running.Wait()
}
