// Package datatest runs a format's reader or writer alone, for its tests.
package datatest

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// Sketch spells documents as "id|text|field=value|holder/target/expression/Polarity",
// a line each. A span's fragments are joined by "+".
func Sketch(docs []graph.Document) string {
	var lines []string
	for _, doc := range docs {
		parts := []string{doc.ID, doc.Text}
		for _, field := range doc.Fields {
			parts = append(parts, field.Name+"="+string(field.Value))
		}
		for _, opinion := range doc.Opinions {
			part := ""
			for _, role := range graph.Roles {
				var texts []string
				for _, f := range opinion.Span(role) {
					texts = append(texts, doc.Text[f.Start:f.End])
				}
				part += strings.Join(texts, "+") + "/"
			}
			parts = append(parts, part+opinion.Polarity.String())
		}
		lines = append(lines, strings.Join(parts, "|"))
	}
	return strings.Join(lines, "\n")
}

// A Result is all that a reader said.
type Result struct {
	Docs          []graph.Document
	Errors        []error
	Problems      []source.Problem
	Layout, Notes string
}

// Read runs a format's reader over content, as a file named "in".
func Read(read func(*source.File) error, content string, o source.Options) *Result {
	r := new(Result)
	o.OnProblem = func(p source.Problem) { r.Problems = append(r.Problems, p) }
	o.OnLayout = func(l source.Layout) { r.Layout = l.String() }
	file := &source.File{Options: o, Name: "in", Text: textfile.Decode(textfile.Buffer(strings.NewReader(content)), unicode.UTF8)}
	file.Yield = func(doc graph.Document, err error) bool {
		if err != nil {
			r.Errors = append(r.Errors, err)
		} else {
			r.Docs = append(r.Docs, doc)
		}
		return true
	}
	if err := read(file); err != nil {
		r.Errors = append(r.Errors, err)
	}
	r.Notes = file.Notes.String()
	return r
}

// Want fails unless the documents have this [Sketch], and the messages hold each of
// said. Without any of those, there may be no error or problem.
func (r *Result) Want(t testing.TB, sketch string, said ...string) {
	t.Helper()
	messages := fmt.Sprint(r.Errors, r.Problems, "\n", r.Layout, "\n", r.Notes)
	isMissing := func(s string) bool { return !strings.Contains(messages, s) }
	got := Sketch(r.Docs)
	if got != sketch || slices.ContainsFunc(said, isMissing) || len(said) == 0 && len(r.Errors)+len(r.Problems) > 0 {
		t.Errorf("got\n%.2000s\n%.2000s\nwant\n%.2000s\n%q", got, messages, sketch, said)
	}
}

// Write returns what a format's writer makes of the documents.
func Write(t testing.TB, newWriter func(io.Writer) sink.Writer, docs ...graph.Document) string {
	t.Helper()
	var out strings.Builder
	w := newWriter(&out)
	for _, doc := range docs {
		if err := w.Write(doc); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// CheckSpans fails if a span is not a run of its text's characters.
func CheckSpans(t testing.TB, docs []graph.Document) {
	t.Helper()
	for _, doc := range docs {
		for _, opinion := range doc.Opinions {
			for _, f := range slices.Concat(opinion.Holder, opinion.Target, opinion.Expression) {
				if f.Start < 0 || f.Start >= f.End || f.End > len(doc.Text) || !utf8.ValidString(doc.Text[f.Start:f.End]) {
					t.Fatalf("the span %v of %q", f, doc.Text)
				}
			}
		}
	}
}

// Fuzz checks that a reader makes sound documents of any content.
func Fuzz(f *testing.F, read func(*source.File) error, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) { CheckSpans(t, Read(read, content, source.Options{}).Docs) })
}

// Python runs a script in a folder, and returns what it prints.
func Python(t *testing.T, folder, script string, args ...string) string {
	t.Helper()
	interpreter := os.Getenv("SENTIGRAPH_PYTHON")
	if interpreter == "" {
		t.Skip("set SENTIGRAPH_PYTHON to a Python with pyarrow, openpyxl, networkx and jsonschema")
	}
	cmd := exec.CommandContext(t.Context(), interpreter, append([]string{"-X", "utf8", "-c", script}, args...)...)
	cmd.Dir, cmd.Stderr = folder, t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}
