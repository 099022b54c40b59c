package network

import (
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
)

// needed returns, for each word of the examples, its probability of being in an opinion.
func needed(examples []*Example) (all []float32) {
	for _, e := range examples {
		words := make([]float32, len(e.Words))
		for _, role := range graph.Roles {
			for i, pairs := range e.tags(role) {
				inside := float32(0)
				for _, tag := range pairs {
					inside += tag[graph.Begin] + tag[graph.Inside]
				}
				words[i] = max(words[i], min(inside, 1))
			}
		}
		all = append(all, words...)
	}
	return all
}

// tags returns the teacher's distribution of a role's tags, or else the gold's.
func (e *Example) tags(role graph.Role) []nn.Pairs {
	if e.SoftTargets != nil {
		return e.SoftTargets.Tags[role]
	}
	return nn.Certain(graph.EncodeTags(e.Opinions, role, len(e.Words)))
}
