package network

import (
	"math"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/models/internal/tagger"
)

func TestDoubtFollowsBayesRule(t *testing.T) {
	// Word 1 is an expression with probability 0.8, and then positive or negative alike.
	var soft SoftTargets
	soft.Tags[graph.Expression] = []nn.Pairs{{{1}}, {{0.2, 0.8}}, {{0.2}, {0.8}}}
	soft.Relations.Spans[graph.Expression] = []tagger.Span{{Fragment: graph.Fragment{Start: 1, End: 2}, Probability: 0.8}}
	soft.Relations.Labels = make([]float32, len(graph.Polarities)+len(graph.Intensities)+2)
	soft.Relations.Labels[graph.Neutral] = -100

	// None, positive and negative go from 0.2 : 0.4 : 0.4 to 0.2 : 0.4 : 0.1.
	got := soft.Doubting(graph.Negative, 4)
	tags, labels := got.Tags[graph.Expression], got.Relations.Labels
	for name, pair := range map[string][2]float32{
		"span":              {got.Relations.Spans[graph.Expression][0].Probability, 5. / 7},
		"odds of praise":    {float32(math.Exp(float64(labels[graph.Positive] - labels[graph.Negative]))), 4},
		"its tag":           {tags[1][graph.Outside][graph.Begin], 5. / 7},
		"no tag":            {tags[1][graph.Outside][graph.Outside], 2. / 7},
		"the next word":     {tags[2][graph.Begin][graph.Outside], 5. / 7},
		"the original tag":  {soft.Tags[graph.Expression][1][graph.Outside][graph.Begin], 0.8},
		"the original span": {soft.Relations.Spans[graph.Expression][0].Probability, 0.8},
		"the original odds": {soft.Relations.Labels[graph.Negative], 0},
	} {
		if math.Abs(float64(pair[0]-pair[1])) > 1e-4 {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}
