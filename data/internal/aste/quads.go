package aste

import (
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

const categoryKey = "category"

// A quad is an ASQP tuple, less its polarity.
type quad struct{ target, category, expression string }

// locate takes the places of the target and the expression that lie nearest to each other.
func (q *quad) locate(b *source.Builder, earlier []graph.Opinion) graph.Opinion {
	locator := b.Locator(graph.Expression)
	if locator == nil {
		return graph.Opinion{}
	}
	var quotes graph.Quotes
	for role, words := range [...]string{graph.Target: q.target, graph.Expression: q.expression} {
		if words != "" && words != "NULL" {
			quotes[role] = []string{words}
		}
	}
	opinion, err := locator.Nearest(quotes, earlier)
	if err != nil {
		role := graph.Expression
		if _, err := locator.Spans(quotes[graph.Target]); err != nil {
			role = graph.Target
		}
		b.Fault(role.String(), "%v", err)
	}
	opinion.Fields = []graph.Field{rawjson.StringField(categoryKey, q.category)}
	return opinion
}
