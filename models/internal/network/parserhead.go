package network

import (
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/models/internal/depgraph"
)

// A parserHead parses opinions as dependency graphs.
type parserHead struct {
	parser *depgraph.Parser
	rule   graph.HeadRule
}

func newParserHead(s *nn.Params, config Config, stateWidth int, rule graph.HeadRule) parserHead {
	return parserHead{depgraph.New(s, stateWidth, config.Hidden, config.Dropout/2), rule}
}

func (h parserHead) opinions(p *nn.Pass, r reading, minConfidence float32) [][]graph.Opinion {
	return h.parser.Forward(p, r.states, r.lengths).Opinions(r.spanThreshold, minConfidence)
}

func (h parserHead) loss(p *nn.Pass, r reading, examples []*Example) float64 {
	gold := make([]depgraph.Gold, len(examples))
	for i, e := range examples {
		gold[i] = depgraph.Gold{Arcs: graph.EncodeArcs(e.Opinions, h.rule), HoldersUnknown: e.HoldersUnknown}
	}
	return h.parser.Forward(p, r.states, r.lengths).Loss(gold)
}
