package network

import (
	"slices"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
)

// Doubting returns soft targets in which the odds of each expression with the given
// polarity are divided by odds. That is Bayes' rule for evidence against such opinions,
// such as a rating: what the teacher is sure of stands, and its guesses fade.
func (s SoftTargets) Doubting(polarity graph.Polarity, odds float32) *SoftTargets {
	before := s.Relations.Spans[graph.Expression]
	s.Relations = s.Relations.Doubting(polarity, odds)
	s.Tags[graph.Expression] = slices.Clone(s.Tags[graph.Expression])
	for i, span := range s.Relations.Spans[graph.Expression] {
		fade(s.Tags[graph.Expression], span.Fragment, span.Probability/before[i].Probability)
	}
	return &s
}

// fade leaves a span's words a share of their distribution, and gives the rest to the
// tag Outside. The word after it changes too, since it is paired with the span's last.
func fade(words []nn.Pairs, span graph.Fragment, share float32) {
	for t := span.Start; t < min(span.End+1, len(words)); t++ {
		var faded nn.Pairs
		for from, row := range words[t] {
			for tag, probability := range row {
				faded[from][tag] += share * probability
				newFrom, newTag := from, tag
				if t > span.Start {
					newFrom = int(graph.Outside)
				}
				if t < span.End {
					newTag = int(graph.Outside)
				}
				faded[newFrom][newTag] += (1 - share) * probability
			}
		}
		words[t] = faded
	}
}
