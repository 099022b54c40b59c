package relation

import (
	"slices"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
)

// Gold is what a sentence's annotators marked.
type Gold struct {
	Opinions []graph.Opinion
	// A corpus that never marks holders or intensities says nothing about them.
	HoldersUnknown, IntensitiesUnknown bool
}

// Loss returns the loss of the scores against each sentence's gold, and adds its
// gradient. Spans match by overlap, as they do in the score, so the tagger's own
// inexact spans can be learned from; an expression that meets no gold one is left out.
func (s Scores) Loss(gold []*Gold) float64 {
	polarities, intensities, links := unlabelled(len(s.spans)), unlabelled(len(s.spans)), unlabelled(len(s.pairs))
	absent := [...][]int{unlabelled(len(s.spans)), unlabelled(len(s.spans))}
	for i, expression := range s.spans {
		g := gold[expression.sentence]
		if expression.role != graph.Expression {
			continue
		}
		met := meeting(g.Opinions, expression.Fragment)
		if len(met) == 0 {
			continue
		}
		known := func(role graph.Role) bool { return role != graph.Holder || !g.HoldersUnknown }
		polarities[i] = int(met[0].Polarity)
		if !g.IntensitiesUnknown {
			intensities[i] = int(met[0].Intensity)
		}
		for _, role := range argumentRoles {
			if known(role) {
				absent[role][i] = label(met, func(o *graph.Opinion) bool { return len(o.Span(role)) == 0 })
			}
		}
		for j := expression.pairs.Start; j < expression.pairs.End; j++ {
			if other := s.spans[s.pairs[j].other]; known(other.role) {
				links[j] = label(met, func(o *graph.Opinion) bool { return o.Span(other.role).Overlaps(graph.Span{other.Fragment}) })
			}
		}
	}

	loss := nn.CrossEntropy(s.labels.Columns(polarityColumn, intensityColumn), polarities) +
		nn.CrossEntropy(s.labels.Columns(intensityColumn, absentColumn), intensities) +
		nn.BinaryCrossEntropy(s.links, links)
	for role, labels := range absent {
		loss += nn.BinaryCrossEntropy(s.labels.Columns(absentColumn+role, absentColumn+role+1), labels)
	}
	return loss
}

func unlabelled(n int) []int { return slices.Repeat([]int{nn.Unlabelled}, n) }

// meeting returns the opinions whose expressions overlap f, the closest first.
func meeting(opinions []graph.Opinion, f graph.Fragment) (met []*graph.Opinion) {
	most := 0
	for i := range opinions {
		shared := 0
		for _, g := range opinions[i].Expression {
			shared += max(0, min(f.End, g.End)-max(f.Start, g.Start))
		}
		if shared > most {
			most, met = shared, slices.Insert(met, 0, &opinions[i])
		} else if shared > 0 {
			met = append(met, &opinions[i])
		}
	}
	return met
}

// label is 1 if any of the opinions passes the test, and 0 otherwise.
func label(opinions []*graph.Opinion, test func(*graph.Opinion) bool) int {
	if slices.ContainsFunc(opinions, test) {
		return 1
	}
	return 0
}
