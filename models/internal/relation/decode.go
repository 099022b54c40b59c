package relation

import (
	"cmp"
	"slices"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/nn"
)

// Opinions returns each sentence's opinions whose confidence, the product of the
// probabilities of their parts, reaches minConfidence.
func (s Scores) Opinions(minConfidence float32) [][]graph.Opinion {
	opinions := make([][]graph.Opinion, s.sentences)
	for _, fragments := range s.expressions() {
		sentence := s.spans[fragments[0]].sentence
		opinions[sentence] = s.appendOpinions(opinions[sentence], fragments, minConfidence)
	}
	return opinions
}

// expressions groups the expression spans that are fragments of one expression.
func (s Scores) expressions() (groups [][]int) {
	group := make([]int, len(s.spans))
	for i, fragment := range s.spans {
		if fragment.role != graph.Expression {
			continue
		}
		group[i] = len(groups)
		best := float32(0)
		for j := fragment.pairs.Start; j < fragment.pairs.End; j++ {
			if earlier, logit := s.pairs[j].other, s.links.Data[j]; s.spans[earlier].role == graph.Expression && logit > best {
				group[i], best = group[earlier], logit
			}
		}
		if group[i] == len(groups) {
			groups = append(groups, nil)
		}
		groups[group[i]] = append(groups[group[i]], i)
	}
	return groups
}

func (s Scores) appendOpinions(opinions []graph.Opinion, fragments []int, minConfidence float32) []graph.Opinion {
	var (
		expression graph.Span
		labels     [labelColumns]float32
		tagged     float32
	)
	for _, i := range fragments {
		expression = expression.Append(s.spans[i].Fragment)
		kernel.AddScaled(labels[:], 1/float32(len(fragments)), s.labels.Row(i))
		tagged = max(tagged, s.spans[i].Probability)
	}
	polarity, polarityProbability := likeliest(labels[polarityColumn:intensityColumn])
	intensity, _ := likeliest(labels[intensityColumn:absentColumn])

	holders := s.arguments(fragments, graph.Holder, labels[absentColumn+int(graph.Holder)])
	for _, target := range s.arguments(fragments, graph.Target, labels[absentColumn+int(graph.Target)]) {
		for _, holder := range holders {
			if confidence := tagged * polarityProbability * target.probability * holder.probability; confidence >= minConfidence {
				opinions = append(opinions, graph.Opinion{
					Holder: holder.span, Target: target.span, Expression: expression,
					Polarity: graph.Polarity(polarity), Intensity: graph.Intensity(intensity), Confidence: float64(confidence),
				})
			}
		}
	}
	return opinions
}

func likeliest(logits []float32) (label int, probability float32) {
	kernel.Softmax(logits)
	probability = slices.Max(logits)
	return max(slices.Index(logits, probability), 0), probability
}

type argument struct {
	span        graph.Span // nil for no holder or no target
	probability float32
}

// arguments returns the likeliest choice for a role of an expression and, if
// that is a span, every other span that is more likely linked than not. Links are
// learned on the tagger's own spans, so they already allow for its mistakes.
func (s Scores) arguments(fragments []int, role graph.Role, absentLogit float32) []argument {
	var others []int
	var links []float32
	for _, i := range fragments {
		for j := s.spans[i].pairs.Start; j < s.spans[i].pairs.End; j++ {
			other := s.pairs[j].other
			if s.spans[other].role != role {
				continue
			}
			k := slices.Index(others, other)
			if k < 0 {
				k, others, links = len(others), append(others, other), append(links, 0)
			}
			links[k] += nn.Sigmoid(s.links.Data[j]) / float32(len(fragments))
		}
	}
	choices := make([]argument, len(others))
	for k, other := range others {
		choices[k] = argument{graph.Span{s.spans[other].Fragment}, links[k]}
	}
	slices.SortStableFunc(choices, func(a, b argument) int { return cmp.Compare(b.probability, a.probability) })
	if absent := nn.Sigmoid(absentLogit); len(choices) == 0 || absent > choices[0].probability {
		return []argument{{probability: absent}}
	}
	chosen := 1
	for chosen < len(choices) && choices[chosen].probability > 0.5 {
		chosen++
	}
	return choices[:chosen]
}
