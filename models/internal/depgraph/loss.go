package depgraph

import (
	"slices"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
)

// Gold is a sentence's true arcs.
type Gold struct {
	Arcs []graph.Arc
	// HoldersUnknown says that its corpus never marks holders.
	HoldersUnknown bool
}

// Loss returns the loss of the scores against each sentence's gold, and adds its
// gradient. Labels are learned on the true arcs alone, one for each pair of words.
func (s Scores) Loss(gold []Gold) float64 {
	arcs, labels := make([]int, s.arcs.Rows), slices.Repeat([]int{nn.Unlabelled}, s.arcs.Rows)
	for i, sentence := range s.sentences {
		if gold[i].HoldersUnknown {
			// An arc that the parser would call a holder's may be a true one.
			for pair := sentence.firstPair; pair < sentence.firstPair+sentence.words*sentence.words; pair++ {
				if logits := s.labels.Row(pair); logits[graph.HolderArc] == slices.Max(logits) {
					arcs[pair] = nn.Unlabelled
				}
			}
		}
		for _, arc := range gold[i].Arcs {
			pair := sentence.pair(arc.Head, arc.Dependent)
			arcs[pair], labels[pair] = 1, int(arc.Label)
		}
	}
	return nn.BinaryCrossEntropy(s.arcs, arcs) + nn.CrossEntropy(s.labels, labels)
}
