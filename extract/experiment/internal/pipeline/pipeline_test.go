package pipeline

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
)

// review is a text with one opinion, whose holder may be empty.
func review(holder, expression, target string, polarity graph.Polarity) graph.Document {
	text := strings.TrimSpace(holder + " " + expression + " the " + target)
	find := func(s string) graph.Span {
		if s == "" {
			return nil
		}
		return graph.Span{{Start: strings.Index(text, s), End: strings.Index(text, s) + len(s)}}
	}
	return graph.Document{Text: text, Opinions: []graph.Opinion{{Holder: find(holder), Target: find(target), Expression: find(expression), Polarity: polarity}}}
}

func reviews(targets ...string) (docs []graph.Document) {
	for _, target := range targets {
		for _, holder := range []string{"Anna", ""} {
			docs = append(docs, review(holder, "adored", target, graph.Positive), review(holder, "really hated", target, graph.Negative))
		}
	}
	return docs
}

func TestLearnsSpansPolaritiesAndLinks(t *testing.T) {
	docs := reviews("pool", "wifi", "view", "bar")
	m, record, err := Job{Seed: 1, Epochs: 8, Batch: 2, Train: docs, Dev: reviews("pool", "garden")}.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if record.DevSF1 < 0.99 {
		t.Errorf("dev SF1 is %g", record.DevSF1)
	}
	for _, want := range reviews("garden") {
		got, err := m.Predict(t.Context(), []string{"", want.Text})
		if err != nil || len(got[0]) > 0 || !reflect.DeepEqual(got[1], want.Opinions) {
			t.Errorf("%q: got %v, %v, want %v", want.Text, got, err, want.Opinions)
		}
	}
}

func TestWeightsAreViews(t *testing.T) {
	m := newModel(1)
	before, weights := m.Fingerprint(), m.weights()
	weights[len(weights)-1][0]++
	if m.Fingerprint() == before {
		t.Error("a change through weights did not reach the model, so the best epoch cannot be restored")
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := (Job{Train: reviews("pool")}).Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
