package data

import (
	"bytes"
	"iter"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/testcorpus"
)

func streamOf(docs []graph.Document) iter.Seq2[graph.Document, error] {
	return func(yield func(graph.Document, error) bool) {
		for _, doc := range docs {
			if !yield(doc, nil) {
				return
			}
		}
	}
}

func collect(docs iter.Seq2[graph.Document, error]) (good []graph.Document, errs []error) {
	for doc, err := range docs {
		if err != nil {
			errs = append(errs, err)
		} else {
			good = append(good, doc)
		}
	}
	return good, errs
}

func mustRead(t testing.TB, name, content string, o ReadOptions) []graph.Document {
	t.Helper()
	docs, errs := collect(ReadFrom(strings.NewReader(content), name, o))
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	return docs
}

func mustWrite(t testing.TB, f Format, docs []graph.Document) string {
	t.Helper()
	var out bytes.Buffer
	if _, err := WriteAll(&out, f, streamOf(docs)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// readCorpus reads the files of ../shared/corpora that match a pattern.
func readCorpus(t testing.TB, pattern string, o ReadOptions) []graph.Document {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(testcorpus.Path(t, "corpora"), pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("%s: no files (%v)", pattern, err)
	}
	docs, errs := collect(ReadFiles(paths, o))
	if len(errs) > 0 {
		t.Fatal(errs[0])
	}
	return docs
}

// The counts are those of Python's json and ast modules.
func TestCorporaOpenAndRoundTrip(t *testing.T) {
	for _, c := range []struct {
		pattern                          string
		opinions, discontinuous, doubted int
	}{
		{"semeval22/norec/*.json", 11115, -1, 0},
		{"semeval22/multibooked_ca/*.json", 2770, -1, 1},
		{"semeval22/multibooked_eu/*.json", 2319, -1, 2},
		{"semeval22/opener_en/*.json", 4149, -1, 0},
		{"semeval22/opener_es/*.json", 4386, -1, 0},
		{"ruopinionne/*.jsonl", 1612, -1, 0},
		{"dmaste/*/[dt]*.txt", 20878, 0, 0},
		{"polish-aste/*/*.txt", 2048, 0, 0},
	} {
		doubted := 0
		docs := readCorpus(t, c.pattern, ReadOptions{OnProblem: func(p Problem) {
			if doubted++; !p.Kept {
				t.Error(p)
			}
		}})
		opinions, discontinuous := 0, 0
		for _, doc := range docs {
			opinions += len(doc.Opinions)
			for _, o := range doc.Opinions {
				if len(o.Expression) > 1 || len(o.Target) > 1 {
					discontinuous++
				}
			}
		}
		if opinions != c.opinions || doubted != c.doubted || c.discontinuous == 0 && discontinuous > 0 {
			t.Errorf("%d opinions, %d discontinuous, %d problems; want %+v", opinions, discontinuous, doubted, c)
		}
		if back := mustRead(t, "", mustWrite(t, JSONL, docs), ReadOptions{}); !reflect.DeepEqual(back, docs) {
			t.Errorf("%s changed on its way through JSONL", c.pattern)
		}
	}
}

// The floors are what the task's own converter keeps, to three places.
func TestCoNLLURoundTripOnDev(t *testing.T) {
	for _, set := range []string{"norec", "multibooked_ca", "multibooked_eu", "opener_en", "opener_es"} {
		gold := readCorpus(t, "semeval22/"+set+"/dev.json", ReadOptions{})
		for format, floor := range map[Format]float64{CoNLLU: 0.925, CoNLLUHeadFirst: 0.936} {
			if set != "norec" {
				floor = 0.9995
			}
			report, err := eval.Score(gold, mustRead(t, "x.conllu", mustWrite(t, format, gold), ReadOptions{}))
			t.Logf("%s, %s: SF1 %.4f", set, format, report.SF1)
			if err != nil || report.SF1 < floor {
				t.Errorf("%s, %s: SF1 %.4f, %v; want %g or more", set, format, report.SF1, err, floor)
			}
		}
	}
}
