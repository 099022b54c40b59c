package eval

import (
	"reflect"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
)

func mustAnalyze(t *testing.T, gold, predicted []graph.Document) Analysis {
	t.Helper()
	a, err := Options{}.Analyze(gold, predicted, 2)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestKinds(t *testing.T) {
	gold := one(stay, "|beds|too hard|neg")
	for _, c := range []struct {
		predicted []string
		want      map[Kind][2]int // gold, predicted
	}{
		{[]string{"|beds|too hard|neg"}, map[Kind][2]int{Exact: {1, 1}}},
		{[]string{"|beds|far too hard|neg"}, map[Kind][2]int{WrongBoundary: {1, 1}}},
		{[]string{"|beds|hard|pos"}, map[Kind][2]int{WrongPolarity: {1, 1}}},
		{[]string{"|pool|too hard|neg"}, map[Kind][2]int{WrongLink: {1, 1}}},
		{[]string{"We|beds|too hard|neg"}, map[Kind][2]int{WrongLink: {1, 1}}},
		{[]string{"|beds|loved|neg"}, map[Kind][2]int{Missed: {1, 0}, Invented: {0, 1}}},
		{
			[]string{"|beds|hard|neg", "|beds|too hard|pos", "||hard|neg"},
			map[Kind][2]int{WrongBoundary: {1, 1}, WrongPolarity: {0, 1}, WrongLink: {0, 1}},
		},
	} {
		for _, o := range mustAnalyze(t, gold, one(stay, c.predicted...)).Outcomes {
			if got := [2]int{o.Gold, o.Predicted}; got != c.want[o.Kind] {
				t.Errorf("%v: %s counts %v, want %v", c.predicted, o.Kind, got, c.want[o.Kind])
			}
		}
	}
}

func TestExamples(t *testing.T) {
	var gold, predicted []graph.Document
	for _, id := range []string{"a", "b", "c"} {
		gold = append(gold, review(id, stay, "|beds|too hard|neg"))
		predicted = append(predicted, review(id, stay, "|pool|hard|neg"))
	}
	want := []Example{
		{"a", stay, &Quote{"", "beds", "too hard", "Negative"}, &Quote{"", "pool", "hard", "Negative"}},
		{"b", stay, &Quote{"", "beds", "too hard", "Negative"}, &Quote{"", "pool", "hard", "Negative"}},
	}
	for _, o := range mustAnalyze(t, gold, predicted).Outcomes {
		if o.Kind == WrongLink && !reflect.DeepEqual(o.Examples, want) || o.Kind != WrongLink && len(o.Examples) > 0 {
			t.Errorf("%s: got %+v", o.Kind, o.Examples)
		}
	}
}

func TestGroupsAndCurve(t *testing.T) {
	const short = "a b c d e f g h i fine" // 10 tokens
	gold := []graph.Document{review("a", stay, "We|pool|loved|pos", "|beds|hard|neg"), review("b", short, "||fine|pos")}
	predicted := []graph.Document{review("a", stay, "We|pool|loved|pos", "|beds|hard|pos"), review("b", short, "||fine|pos")}
	a := mustAnalyze(t, gold, predicted)
	for _, c := range []struct{ got, want Group }{
		{a.ByPolarity[graph.Positive], Group{"Positive", Measure{2.0 / 3, 1, 0.8}, 2, 3}},
		{a.ByPolarity[graph.Negative], Group{"Negative", Measure{}, 1, 0}},
		{a.ByLength[0], Group{"1-10", Measure{1, 1, 1}, 1, 1}},
		{a.ByLength[1], Group{"11-20", Measure{0.5, 0.5, 0.5}, 2, 2}},
		{a.ByLength[4], Group{Name: "51+"}},
	} {
		if c.got != c.want {
			t.Errorf("got %+v, want %+v", c.got, c.want)
		}
	}
	if len(a.Curve) > 0 {
		t.Errorf("a curve without confidences: %v", a.Curve)
	}

	predicted[0].Opinions[0].Confidence, predicted[0].Opinions[1].Confidence = 0.9, 0.3
	for _, p := range mustAnalyze(t, gold, predicted).Curve {
		precision, recall := 2.0/3, 2.0/3
		if p.Threshold > 0.3 {
			precision = 1
		}
		if p.Threshold > 0.9 {
			recall = 1.0 / 3
		}
		wantNear(t, "precision", p.Precision, precision)
		wantNear(t, "recall", p.Recall, recall)
	}
}
