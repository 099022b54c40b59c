package tagger

import (
	"fmt"
	"math"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
)

// With no transitions, a word's marginals are its own probabilities.
func TestSpansTakeEachWordThatReachesTheThreshold(t *testing.T) {
	words := text.Words("really very clean , rude owners")
	probabilities := [][nn.CRFTags]float64{ // outside, begins, continues
		{0.55, 0.4, 0.05}, {0.2, 0.1, 0.7}, {0.1, 0.1, 0.8}, {0.3, 0.1, 0.6}, {0.3, 0.6, 0.1}, {0.98, 0.01, 0.01},
	}
	var p nn.Pass
	marked, outside := p.Input(len(words), nn.CRFTags), p.Input(len(words), nn.CRFTags)
	for i, row := range probabilities {
		for tag, probability := range row {
			marked.Row(i)[tag] = float32(math.Log(probability))
		}
		outside.Row(i)[graph.Outside] = 20
	}
	crf, lengths := nn.NewCRF(new(nn.Params), "crf"), []int{len(words)}
	none := crf.Forward(outside, lengths)
	tags := Tags{graph.Holder: none, graph.Target: none, graph.Expression: crf.Forward(marked, lengths)}

	for threshold, want := range map[float32]string{0.4: "[[] [] [{{0 3} 0.9} {{4 5} 0.7}]]", 0.75: "[[] [] [{{1 3} 0.9}]]"} {
		got := tags.Spans(0, words, threshold)
		for i := range got[graph.Expression] {
			span := &got[graph.Expression][i]
			span.Probability = float32(math.Round(100*float64(span.Probability)) / 100)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("from %v: got %v, want %s", threshold, got, want)
		}
	}
}
