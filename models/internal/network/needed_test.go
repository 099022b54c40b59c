package network

import (
	"slices"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
)

func TestAWordIsNeededInAnyRole(t *testing.T) {
	gold := &Example{Words: text.Words("so we loved the garden today")}
	gold.Opinions = []graph.Opinion{{
		Holder: graph.Span{{Start: 1, End: 2}}, Expression: graph.Span{{Start: 2, End: 3}}, Target: graph.Span{{Start: 3, End: 5}},
	}}
	taught := &Example{Words: text.Words("fine then"), SoftTargets: new(SoftTargets)}
	taught.SoftTargets.Tags[graph.Target] = []nn.Pairs{{{0.5, 0.5}}, {{0.5}, {0.25, 0.125, 0.125}}}
	taught.SoftTargets.Tags[graph.Expression] = []nn.Pairs{{{0.25, 0.75}}, {{0.25}, {0.75}}}
	if got, want := needed([]*Example{gold, taught}), []float32{0, 1, 1, 1, 1, 0, 0.75, 0.25}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
