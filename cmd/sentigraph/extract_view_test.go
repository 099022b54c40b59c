package main

import (
	"io"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/terminal"
)

func viewOf(t *testing.T, doc graph.Document, colour bool) string {
	t.Helper()
	var b strings.Builder
	if err := (view{&b, colour}).Write(doc); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestView(t *testing.T) {
	doc := graph.Document{ID: "7", Text: "I don't like tea at all", Opinions: []graph.Opinion{{
		Holder:     graph.Span{{Start: 0, End: 1}},
		Target:     graph.Span{{Start: 13, End: 16}},
		Expression: graph.Span{{Start: 2, End: 12}, {Start: 17, End: 23}},
		Polarity:   graph.Negative, Intensity: graph.Strong, Confidence: 0.874,
	}}}
	want := `7  I don't like tea at all
   - negative  "don't like … at all" about "tea" from "I"  (strong, 87%)
`
	if got := viewOf(t, doc, false); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	want = "\x1b[36mI\x1b[0m \x1b[1;31mdon't like\x1b[0m \x1b[4mtea\x1b[0m \x1b[1;31mat all\x1b[0m\n"
	if got := viewOf(t, doc, true); !strings.Contains(got, want) {
		t.Errorf("got %q, want it to hold %q", got, want)
	}
}

func TestControlCharactersDoNotReachTheTerminal(t *testing.T) {
	const text = "a\x1b[2J\u009b\u202e\r\n😍"
	want := `\a  a\x1b[2J\u009b\u202e  😍` + "\n   no opinions\n"
	if got := viewOf(t, graph.Document{ID: "\a", Text: text}, false); got != want {
		t.Errorf("view: got %q, want %q", got, want)
	}

	var b strings.Builder
	if _, err := io.WriteString(terminal.Escaped(&b), text); err != nil || b.String() != "a\ufffd[2J\ufffd\ufffd \n😍" {
		t.Errorf("defused: got %q, %v", b.String(), err)
	}
}
