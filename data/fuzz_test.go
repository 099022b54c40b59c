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
