package network

import (
	"slices"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/models/internal/relation"
	"github.com/sentigraph/sentigraph/models/internal/tagger"
)

// A taggerHead tags spans, and then relates them.
type taggerHead struct {
	tagger   *tagger.Tagger
	relation *relation.Classifier
}

func newTaggerHead(s *nn.Params, config Config, stateWidth, featureWidth int) taggerHead {
	return taggerHead{tagger.New(s, stateWidth), relation.New(s, stateWidth, featureWidth, config.Hidden, config.Dropout/2)}
}

func (h taggerHead) tag(p *nn.Pass, r reading) (tags tagger.Tags, sentences []relation.Sentence) {
	tags = h.tagger.Forward(p, r.states, r.lengths)
	row := 0
	for _, words := range r.sentences {
		sentences = append(sentences, relation.Sentence{Row: row, Spans: tags.Spans(row, words, r.spanThreshold)})
		row += len(words)
	}
	return tags, sentences
}

func (h taggerHead) opinions(p *nn.Pass, r reading, minConfidence float32) [][]graph.Opinion {
	_, sentences := h.tag(p, r)
	return h.relation.Forward(p, r.states, r.features, sentences).Opinions(minConfidence)
}

func (h taggerHead) loss(p *nn.Pass, r reading, examples []*Example) (loss float64) {
	predictedTags, sentences := h.tag(p, r)

	// The classifier learns from the gold spans and, where the tagger's differ,
	// from those too, since they are what it will be given.
	var candidates []relation.Sentence
	var golds []*relation.Gold
	for i, e := range examples {
		if e.SoftTargets != nil {
			continue
		}
		predicted, gold, differs := sentences[i], relation.Sentence{Row: sentences[i].Row}, false
		for _, role := range graph.Roles {
			if role == graph.Holder && e.HoldersUnknown {
				continue
			}
			tags := graph.EncodeTags(e.Opinions, role, len(e.Words))
			loss += predictedTags[role].Loss(p, gold.Row, nn.Certain(tags))
			for _, f := range graph.DecodeTags(tags) {
				gold.Spans[role] = append(gold.Spans[role], tagger.Span{Fragment: f})
			}
			differs = differs || !slices.EqualFunc(gold.Spans[role], predicted.Spans[role],
				func(a, b tagger.Span) bool { return a.Fragment == b.Fragment })
		}
		candidates, golds = append(candidates, gold), append(golds, &e.Gold)
		if differs && len(e.Opinions) > 0 {
			candidates, golds = append(candidates, predicted), append(golds, &e.Gold)
		}
	}
	return loss + h.relation.Forward(p, r.states, r.features, candidates).Loss(golds) + h.softLoss(p, r, predictedTags, examples)
}
