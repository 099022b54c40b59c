package relation

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/models/internal/tagger"
)

func at(words ...int) (spans []tagger.Span) {
	for _, i := range words {
		spans = append(spans, tagger.Span{Fragment: graph.Fragment{Start: i, End: i + 1}, Probability: 1})
	}
	return spans
}

// zeroScores gives every label and link of a sentence the logit 0.
func zeroScores(spans tagger.Spans) Scores {
	all, p := listCandidates([]Sentence{{Spans: spans}}), new(nn.Pass)
	return Scores{all, p.Input(len(all.spans), labelColumns), p.Input(len(all.pairs), 1)}
}

func TestOpinionsFollowTheLinks(t *testing.T) {
	// "tea , buns and soup were not fresh at-all": two of three targets, and an expression in two fragments.
	s := zeroScores(tagger.Spans{graph.Target: at(0, 2, 4), graph.Expression: at(6, 8)})
	odds := func(p float64) float32 { return float32(math.Log(p / (1 - p))) }
	for i, pair := range s.pairs {
		s.links.Data[i] = odds(map[int]float64{0: 0.9, 2: 0.6, 4: 0.4, 6: 0.8}[s.spans[pair.other].Start])
	}
	for i := range s.spans {
		labels := s.labels.Row(i)
		labels[polarityColumn+int(graph.Negative)] = float32(math.Log(8)) // 8 against 1 and 1
		labels[intensityColumn+int(graph.Strong)] = 1
		labels[absentColumn+int(graph.Holder)], labels[absentColumn+int(graph.Target)] = odds(0.5), odds(0.1)
	}
	for threshold, want := range map[float32][]string{
		0.1: {"[{0 1}] [{6 7} {8 9}] Negative Strong 0.36", "[{2 3}] [{6 7} {8 9}] Negative Strong 0.24"},
		0.3: {"[{0 1}] [{6 7} {8 9}] Negative Strong 0.36"},
	} {
		var got []string
		for _, o := range s.Opinions(threshold)[0] {
			got = append(got, fmt.Sprintf("%v %v %v %v %.2f", o.Target, o.Expression, o.Polarity, o.Intensity, o.Confidence))
		}
		if !slices.Equal(got, want) {
			t.Errorf("from %v: got %q", threshold, got)
		}
	}
}

func TestPairsAreLinearInTheSpans(t *testing.T) {
	var targets []int
	for i := range 100 {
		targets = append(targets, i)
	}
	s := zeroScores(tagger.Spans{graph.Target: at(targets...), graph.Expression: at(100)})
	if len(s.pairs) != maxRivals+1 || s.spans[s.pairs[0].other].Start != 99-maxRivals {
		t.Errorf("got %+v", s.pairs)
	}
}

// With every logit 0, a choice of n costs log n, and what is unknown costs nothing.
func TestLossCountsOnlyWhatIsKnown(t *testing.T) {
	s := zeroScores(tagger.Spans{graph.Holder: at(0), graph.Target: at(2), graph.Expression: at(1, 5)})
	opinions := []graph.Opinion{{Target: graph.Span{{Start: 2, End: 3}}, Expression: graph.Span{{Start: 1, End: 2}}}}
	for gold, want := range map[*Gold]float64{
		{Opinions: opinions}: 2*math.Log(3) + 4*math.Log(2),
		{Opinions: opinions, HoldersUnknown: true, IntensitiesUnknown: true}: math.Log(3) + 2*math.Log(2),
	} {
		s.labels.Grad, s.links.Grad = kernel.NewMatrix(len(s.spans), labelColumns), kernel.NewMatrix(len(s.pairs), 1)
		if got := s.Loss([]*Gold{gold}); math.Abs(got-want) > 1e-5 {
			t.Errorf("%+v: got %v, want %v", gold, got, want)
		}
	}
}
