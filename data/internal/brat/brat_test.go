package brat

import (
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data/internal/datatest"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

func TestOverlappingFragmentsAreJoined(t *testing.T) {
	doc := graph.Document{Text: "not very good", Opinions: []graph.Opinion{{Expression: graph.Span{{Start: 4, End: 13}, {Start: 0, End: 8}}}}}
	got, err := new(writer).appendStandoff(nil, &doc)
	if want := "T1\tPositive 0 13\tnot very good\nE1\tPositive:T1\n"; err != nil || string(got) != want {
		t.Errorf("%q, %v", got, err)
	}
}

func FuzzStandoff(f *testing.F) {
	f.Add("é b\nc d", "T1\tPositive 0 1;2 3;4 5\té b c\nT2\tTarget 6 7\td\nE1\tPositive:T1 Target:T2\nA1\tIntensity E1 Strong\n#1\tAnnotatorNotes E1\t{\"confidence\":0.5,\"a\":1}")
	f.Fuzz(func(t *testing.T, text, annotations string) {
		b := source.Builder{File: &source.File{Options: source.Options{OnProblem: func(source.Problem) {}}}}
		doc := b.Start(strings.ToValidUTF8(text, "?"))
		if new(standoff).addTo(&b, &doc, annotations) == nil {
			datatest.CheckSpans(t, []graph.Document{doc})
		}
	})
}
