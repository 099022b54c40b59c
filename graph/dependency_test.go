package graph_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
)

// tokenRanges makes a span of pairs of token numbers.
func tokenRanges(bounds ...int) (span graph.Span) {
	for pair := range slices.Chunk(bounds, 2) {
		span = append(span, graph.Fragment{Start: pair[0], End: pair[1]})
	}
	return span
}

func arc(dependent, head int, label graph.ArcLabel) graph.Arc {
	return graph.Arc{Dependent: dependent, Head: head, Label: label}
}

func TestEncodeArcs(t *testing.T) {
	// We really loved the pool
	opinions := []graph.Opinion{{Holder: tokenRanges(0, 1), Expression: tokenRanges(1, 3), Target: tokenRanges(3, 5)}}
	for rule, want := range map[graph.HeadRule][]graph.Arc{
		graph.HeadFinal: {
			arc(0, 2, graph.HolderArc), arc(1, 2, graph.PositiveArc), arc(2, graph.Root, graph.PositiveArc),
			arc(3, 4, graph.TargetArc), arc(4, 2, graph.TargetArc),
		},
		graph.HeadFirst: {
			arc(0, 1, graph.HolderArc), arc(1, graph.Root, graph.PositiveArc), arc(2, 1, graph.PositiveArc),
			arc(3, 1, graph.TargetArc), arc(4, 3, graph.TargetArc),
		},
	} {
		if got := graph.EncodeArcs(opinions, rule); !slices.Equal(got, want) {
			t.Errorf("rule %d: got %v, want %v", rule, got, want)
		}
	}
}

func TestArcsRoundTrip(t *testing.T) {
	for name, opinions := range map[string][]graph.Opinion{
		"none":          nil,
		"no arguments":  {{Expression: tokenRanges(0, 1), Polarity: graph.Neutral}},
		"discontinuous": {{Expression: tokenRanges(1, 2, 4, 6), Target: tokenRanges(2, 3, 7, 8), Polarity: graph.Negative}},
		"two targets": {
			{Holder: tokenRanges(0, 1), Expression: tokenRanges(1, 2), Target: tokenRanges(2, 4)},
			{Holder: tokenRanges(0, 1), Expression: tokenRanges(1, 2), Target: tokenRanges(5, 7)},
		},
		"shared target": {
			{Target: tokenRanges(0, 2), Expression: tokenRanges(3, 4)},
			{Target: tokenRanges(0, 2), Expression: tokenRanges(5, 7), Polarity: graph.Negative},
		},
		"target inside its expression": {{Target: tokenRanges(1, 2), Expression: tokenRanges(0, 3)}},
		"a target that is another's expression": {
			{Target: tokenRanges(0, 1), Expression: tokenRanges(3, 5)},
			{Target: tokenRanges(3, 5), Expression: tokenRanges(7, 8)},
		},
	} {
		for _, rule := range []graph.HeadRule{graph.HeadFinal, graph.HeadFirst} {
			if got := slices.Collect(graph.DecodeArcs(graph.EncodeArcs(opinions, rule))); !reflect.DeepEqual(got, opinions) {
				t.Errorf("%s, rule %d: got %v, want %v", name, rule, got, opinions)
			}
		}
	}
}

// A parser may predict any arcs: loops, cycles, repeats, targets of the root.
func TestAnyArcsDecode(t *testing.T) {
	const tokens = 6
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var arcs []graph.Arc
		for range random.IntN(25) {
			arcs = append(arcs, arc(random.IntN(tokens), random.IntN(tokens+1)-1, graph.ArcLabels[random.IntN(len(graph.ArcLabels))]))
		}
		for o := range graph.DecodeArcs(arcs) {
			if len(o.Expression) == 0 {
				t.Fatalf("%v: an opinion has no expression", arcs)
			}
			for _, role := range graph.Roles {
				end := -1
				for _, f := range o.Span(role) {
					if f.Start <= end || f.End <= f.Start || f.End > tokens {
						t.Fatalf("%v: the %s is %v", arcs, role, o.Span(role))
					}
					end = f.End
				}
			}
		}
	}
}

func TestParseArcLabel(t *testing.T) {
	for want, name := range []string{"holder", "targ", "exp-Positive", "exp-Negative", "exp-Neutral"} {
		if got, err := graph.ParseArcLabel(name); err != nil || int(got) != want || got.String() != name {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	for _, name := range []string{"", "exp-both", "nsubj"} {
		if _, err := graph.ParseArcLabel(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}
