package filerun

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/internal/fingerprint"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestResumeTakesTheLatestRunOfAnotherPipe(t *testing.T) {
	j, err := OpenJournal(filepath.Join(t.TempDir(), "out.jsonl"))
	must(t, err)
	defer j.Close()
	id := Identity{"the input": "a pipe"}
	for _, results := range []string{"a\nb\nc\n", "x\n"} {
		_, err = j.setAside()
		must(t, errors.Join(err, j.restart(id)))
		_, err = j.records.WriteString(results)
		must(t, err)
	}
	must(t, j.takeBack(id))
	if got, _ := os.ReadFile(j.path(recordsName)); string(got) != "x\n" {
		t.Errorf("the journal holds %q", got)
	}
}

func TestAnotherBuildCannotResume(t *testing.T) {
	j, err := OpenJournal(filepath.Join(t.TempDir(), "out.jsonl"))
	must(t, err)
	defer j.Close()
	identify := func() Identity { return Identity{"the model": fingerprint.Of("weights")} }
	_, _, err = j.Begin(identify, false)
	must(t, err)
	_, err = j.Write([]byte("a\n"))
	must(t, err)
	_, err = j.records.Seek(0, io.SeekStart)
	must(t, err)

	build := fingerprint.Build
	defer func() { fingerprint.Build = build }()
	fingerprint.Build = func() string { return "later" }
	_, _, err = j.Begin(identify, true)
	if !errors.Is(err, ErrCannotResume) || !strings.HasSuffix(err.Error(), ": the build of the program changed since the unfinished run") {
		t.Errorf("got %v", err)
	}
}

func FuzzWholeLines(f *testing.F) {
	f.Add("a\nb\nc")
	f.Add("a\n\x00\n")
	f.Fuzz(func(t *testing.T, s string) {
		want := ""
		for line := range strings.Lines(s) {
			if !strings.HasSuffix(line, "\n") || strings.Contains(line, "\x00") {
				break
			}
			want += line
		}
		count, size, err := wholeLines(iotest.OneByteReader(strings.NewReader(s)))
		if err != nil || s[:size] != want || int(count) != strings.Count(want, "\n") {
			t.Errorf("got %d lines in %d bytes, %v; want %q", count, size, err, want)
		}
	})
}

func TestRecordPastTheInputsLimitIsPublished(t *testing.T) {
	output := filepath.Join(t.TempDir(), "out.aste")
	j, err := OpenJournal(output)
	must(t, err)
	defer j.Close()
	_, err = fmt.Fprintf(j, `{"text":"a","opinions":[]%s}`+"\n", bytes.Repeat([]byte(" "), data.MaxRecordSize))
	must(t, err)
	_, err = j.Publish(t.Context(), data.ASTE)
	if got, _ := os.ReadFile(output); err != nil || string(got) != "a####[]\n" {
		t.Errorf("%q, %v", got, err)
	}
}

func TestResumeComparesAPipeWithTheJournal(t *testing.T) {
	j, err := OpenJournal(filepath.Join(t.TempDir(), "out.jsonl"))
	must(t, err)
	defer j.Close()
	const done = `{"sent_id":"1","text":"a","opinions":[],"n":[1,2]}` + "\n" + `{"sent_id":"2","text":"b","opinions":[]}` + "\n"
	_, err = io.WriteString(j, done)
	must(t, err)
	j.doneBytes = int64(len(done))

	for input, want := range map[string]string{
		`{"text":"a","n":[1, 2]}|{"text":"b"}|{"text":"c"}`: "c <nil>",
		`{"text":"a","n":[1,2]}|{"text":"x"}`:               `at id "2"`,
		`{"text":"a","n":[1,3]}|{"text":"b"}`:               `at id "1"`,
		`{"text":"a","n":[1,2]}`:                            "it is shorter",
	} {
		docs := data.ReadFrom(strings.NewReader(strings.ReplaceAll(input, "|", "\n")), "pipe", data.ReadOptions{})
		var got []string
		for doc, err := range j.SkipDone(t.Context(), docs, new(atomic.Int64)) {
			got = append(got, fmt.Sprint(doc.Text, " ", err))
		}
		if len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%s: got %q, want %q", input, got, want)
		}
	}
}
