package assess

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sentigraph/sentigraph/internal/testcorpus"
	"github.com/sentigraph/sentigraph/models/lexicon/labelled"
	"github.com/sentigraph/sentigraph/models/lexicon/learn"
)

// unrelated returns documents of a word of their own each, a third of them rare.
func unrelated(n int) (documents []document) {
	for i := range n {
		class := i % 3 / 2
		d := labelled.Document{Text: fmt.Sprint("w", i), Labels: []string{[]string{"common", "rare"}[class]}}
		documents = append(documents, document{Document: d, classes: []int{class}})
	}
	return documents
}

func TestFoldsAreStratified(t *testing.T) {
	c := corpus{split: split{train: unrelated(30)}, labels: []string{"common", "rare"}}
	splits, err := c.splits(5)
	if err != nil {
		t.Fatal(err)
	}
	tested := map[string]bool{}
	for s := range splits {
		rare := 0
		for _, d := range s.test {
			tested[d.Text], rare = true, rare+d.classes[0]
		}
		if len(s.train) != 24 || len(s.test) != 6 || rare != 2 {
			t.Errorf("a fold trains on %d and tests on %d, %d of them rare", len(s.train), len(s.test), rare)
		}
	}
	if len(tested) != 30 {
		t.Errorf("%d documents were tested", len(tested))
	}
}

func TestTrainingFeaturesAreOutOfFold(t *testing.T) {
	r, train := run{Options: Options{Learn: learn.DefaultOptions()}}, unrelated(30)
	m, err := r.model(train)
	if err != nil {
		t.Fatal(err)
	}
	for i, summary := range r.summaries(split{train: train, test: train[:1]}, m.Lexicon) {
		if isKnown := slices.Max(summary) > 0; isKnown != (i == len(train)) {
			t.Errorf("document %d has features %v", i, summary)
		}
	}
}

func table(t *testing.T, rows string) []string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.csv")
	if err := os.WriteFile(path, []byte("text,label\n"+rows), 0o666); err != nil {
		t.Fatal(err)
	}
	return []string{path}
}

func TestAFoldMayHaveAllOfASecondClass(t *testing.T) {
	train := table(t, "good x,\"a,c\"\ngood y,\"a,c\"\ngood z,a\ngood w,a\nbad,b\nbad x,b\n")
	report, err := Run(t.Context(), Options{Train: train, Folds: 2, Learn: learn.DefaultOptions(), Rivals: RivalNames()})
	if err != nil {
		t.Fatal(err)
	}
	if _, ok := report.Perplexities["c"]; ok || len(report.Perplexities) != 2 || report.Documents != 6 {
		t.Errorf("got %d documents and the perplexities %v, want 6 and those of a and b", report.Documents, report.Perplexities)
	}
}

func TestATestFileDoesNotExcludeItself(t *testing.T) {
	o := Options{Train: table(t, "good,a\nfine,a\nbad,b\n"), Test: table(t, "Good!,a\nawful,b\n")}
	for _, want := range []struct {
		exclude     []string
		train, test int
	}{{o.Test, 2, 2}, {table(t, "good,a\n"), 2, 1}} {
		o.Input.Exclude = want.exclude
		c, err := readCorpus(t.Context(), o)
		if err != nil {
			t.Fatal(err)
		}
		if len(c.train) != want.train || len(c.test) != want.test {
			t.Errorf("got %d and %d documents, want %d and %d", len(c.train), len(c.test), want.train, want.test)
		}
	}
}

func TestGoEmotionsDev(t *testing.T) {
	dev := testcorpus.Path(t, "corpora/goemotions/dev.tsv")
	o := Options{
		Train: []string{filepath.Join(filepath.Dir(dev), "train.tsv")}, Test: []string{dev},
		Learn: learn.DefaultOptions(), SingleLabel: true, Rivals: []string{"svm-ngrams"},
	}
	o.Input.TextField, o.Input.LabelField, o.Learn.Lambda = "1", "2", 0.9
	report, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	if alone, svm := report.Systems[0], report.Systems[1]; alone.MRR < 0.73 || alone.MacroF1 < 0.47 || svm.MacroF1 < 0.57 {
		t.Errorf("accuracy has fallen:\n%s", report)
	}
}
