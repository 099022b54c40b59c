package eval_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/testcorpus"
)

// officialScores are what the task's own scorer gave.
type officialScores struct{ Precision, Recall, SF1 float64 }

func (want officialScores) check(t *testing.T, name string, gold, predicted []graph.Document) {
	t.Helper()
	got, err := eval.Score(gold, predicted)
	worst := max(math.Abs(got.Precision-want.Precision), math.Abs(got.Recall-want.Recall), math.Abs(got.SF1-want.SF1))
	if err != nil || !(worst < 1e-6) || got.Tokens != eval.SpaceTokens {
		t.Errorf("%s: got %+v, %v; want %+v", name, got, err, want)
	}
}

func sharedLines(t *testing.T, name string) []string {
	t.Helper()
	content, err := os.ReadFile(testcorpus.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(content)), "\n")
}

func sharedDocuments(t testing.TB, name string) []graph.Document {
	t.Helper()
	docs, err := data.ReadAll(testcorpus.Path(t, name), data.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return docs
}

func TestOfficialSmallCases(t *testing.T) {
	parse := func(array []byte) (docs []graph.Document) {
		for doc, err := range data.ReadFrom(bytes.NewReader(array), "case.json", data.ReadOptions{}) {
			if err != nil {
				t.Fatal(err)
			}
			docs = append(docs, doc)
		}
		return docs
	}
	for _, line := range sharedLines(t, "cases/scorer/small.jsonl") {
		var c struct {
			Name       string
			Gold, Pred json.RawMessage
			officialScores
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		c.check(t, c.Name, parse(c.Gold), parse(c.Pred))
	}
}

func TestOfficialRealCases(t *testing.T) {
	for _, line := range sharedLines(t, "cases/scorer/real.tsv")[1:] {
		var predicted, gold string
		var want officialScores
		if _, err := fmt.Sscan(line, &predicted, &gold, &want.Precision, &want.Recall, &want.SF1); err != nil {
			t.Fatal(err)
		}
		want.check(t, predicted, sharedDocuments(t, "corpora/"+gold), sharedDocuments(t, "cases/scorer/"+predicted))
	}
}

func BenchmarkNoReC(b *testing.B) {
	gold := sharedDocuments(b, "corpora/semeval22/norec/test.json")
	perin := sharedDocuments(b, "cases/scorer/perin_opinion-tuple_norec.json")
	parser := sharedDocuments(b, "cases/scorer/perin_comparable_dependency_norec.json")
	b.Run("Score", func(b *testing.B) {
		for b.Loop() {
			if _, err := eval.Score(gold, perin); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("Compare", func(b *testing.B) {
		for b.Loop() {
			if _, err := (eval.Bootstrap{}).Compare(b.Context(), gold, perin, parser); err != nil {
				b.Fatal(err)
			}
		}
	})
}
