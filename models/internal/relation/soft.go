package relation

import (
	"math"
	"slices"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/models/internal/tagger"
)

// SoftTargets are a teacher's spans in a sentence, and its logits for them.
type SoftTargets struct {
	Spans tagger.Spans
	// Labels has a row for each span, and Links a value for each pair.
	Labels, Links []float32
}

// SoftTargets returns the scores of each of the sentences that they were made from.
func (s Scores) SoftTargets(sentences []Sentence) []SoftTargets {
	targets := make([]SoftTargets, len(sentences))
	for i, sentence := range sentences {
		targets[i].Spans = sentence.Spans
	}
	for i, span := range s.spans {
		soft := &targets[span.sentence]
		soft.Labels, soft.Links = append(soft.Labels, s.labels.Row(i)...), append(soft.Links, s.links.Data[span.pairs.Start:span.pairs.End]...)
	}
	return targets
}

// Doubting divides by odds each expression's odds of being there with the given polarity.
func (s SoftTargets) Doubting(polarity graph.Polarity, odds float32) SoftTargets {
	expressions := slices.Clone(s.Spans[graph.Expression])
	s.Spans[graph.Expression], s.Labels = expressions, slices.Clone(s.Labels)
	for i, span := range expressions {
		// The expressions have the last rows.
		logits := s.Labels[len(s.Labels)-(len(expressions)-i)*labelColumns:][polarityColumn:intensityColumn]
		shares := slices.Clone(logits)
		kernel.Softmax(shares)
		lost := span.Probability * shares[polarity] * (1 - 1/odds)
		expressions[i].Probability = (span.Probability - lost) / (1 - lost)
		logits[polarity] -= float32(math.Log(float64(odds)))
	}
	return s
}

// SoftLoss is Loss for scores of the soft targets' own spans. An expression counts as
// much as its teacher believed in it.
func (s Scores) SoftLoss(targets []*SoftTargets) (loss float64) {
	var labels, links []float32
	for _, soft := range targets {
		labels, links = append(labels, soft.Labels...), append(links, soft.Links...)
	}
	want := kernel.MatrixOf(len(s.spans), labelColumns, labels)
	for i, span := range s.spans {
		if span.role != graph.Expression {
			clear(want.Row(i))
			continue
		}
		for column := absentColumn; column < labelColumns; column++ {
			loss += nn.SoftBinaryCrossEntropy(s.labels.Columns(column, column+1), i, nn.Sigmoid(want.Row(i)[column]), span.Probability)
		}
		for j := span.pairs.Start; j < span.pairs.End; j++ {
			loss += nn.SoftBinaryCrossEntropy(s.links, j, nn.Sigmoid(links[j]), span.Probability)
		}
		kernel.Softmax(want.Row(i)[polarityColumn:intensityColumn])
		kernel.Softmax(want.Row(i)[intensityColumn:absentColumn])
		kernel.Scale(want.Row(i), span.Probability)
	}
	return loss + nn.SoftCrossEntropy(s.labels.Columns(polarityColumn, intensityColumn), want.ColRange(polarityColumn, intensityColumn)) +
		nn.SoftCrossEntropy(s.labels.Columns(intensityColumn, absentColumn), want.ColRange(intensityColumn, absentColumn))
}
