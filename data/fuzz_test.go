package data

import (
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
)

// checkSound fails unless documents pass through JSONL unchanged, and every other
// writer of ours takes them.
func checkSound(t *testing.T, docs []graph.Document) {
	if back := mustRead(t, "a.jsonl", mustWrite(t, JSONL, docs), ReadOptions{}); !reflect.DeepEqual(back, docs) {
		t.Fatalf("got %+v\nwant %+v", back, docs)
	}
	for _, f := range []Format{ASTE, CSV, JGF, DOT, LabelStudio} {
		if _, err := WriteAll(io.Discard, f, streamOf(docs)); err != nil {
			t.Fatal(f, err)
		}
	}
}

func fuzzReader(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		docs, _ := collect(ReadFrom(strings.NewReader(content), name, ReadOptions{OnProblem: func(Problem) {}}))
		checkSound(t, docs)
	})
}

func FuzzJSON(f *testing.F) {
	fuzzReader(f, "", awkwardJSONL, mustWrite(f, SemEval, awkwardDocs(f)), mustWrite(f, LabelStudio, awkwardDocs(f)))
}

func FuzzASTE(f *testing.F) {
	fuzzReader(f, "a.aste", "a é c d #### ####[([-1], [0, 3], 'POS'), ([1], [0, 2, 3], \"NEG\")]####x\n")
}

func FuzzDelimited(f *testing.F) {
	fuzzReader(f, "a.csv", "Title\nid;text;\n1;\"a\n\"\"b\";c\n", "text\tsent_id\topinions\n\"a\t1\tx\n")
}

func FuzzOpinionTable(f *testing.F) {
	fuzzReader(f, "a.csv", mustWrite(f, CSV, awkwardDocs(f)), "text;polarity;expression_offsets;other_fields\n'=é\r;neg;[0:2 1:2];\"{\"\"text\"\": [1, 2]}\"\n")
}

func FuzzBrat(f *testing.F) {
	f.Add("é b\nc d", "T1\tPositive 0 1;2 3;4 5\té b c\nT2\tTarget 6 7\td\nE1\tPositive:T1 Target:T2\nA1\tIntensity E1 Strong\n#1\tAnnotatorNotes E1\t{\"confidence\":0.5,\"a\":1}")
	f.Fuzz(func(t *testing.T, text, standoff string) {
		in := input{ReadOptions: ReadOptions{OnProblem: func(Problem) {}}}
		doc := in.newDocument(strings.ToValidUTF8(text, "?"))
		if in.addStandoff(&doc, standoff) == nil {
			checkSound(t, []graph.Document{doc})
		}
	})
}
