package models

import (
	"slices"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/relation"
	"github.com/sentigraph/sentigraph/models/tagger"
)

// An Example is a sentence to learn from. Its opinions' fragments count words.
type Example struct {
	Words []text.Word
	relation.Gold
}

// Examples splits a document as Predict does. An opinion whose target lies in
// another sentence than its expression is learned without that target.
func Examples(doc graph.Document) (examples []Example) {
	pending := slices.DeleteFunc(slices.Clone(doc.Opinions), func(o graph.Opinion) bool { return len(o.Expression) == 0 })
	slices.SortStableFunc(pending, func(a, b graph.Opinion) int { return a.Expression[0].Start - b.Expression[0].Start })
	for w := range windows(doc.Text) {
		start, end := w.words[0].Start, w.words[len(w.words)-1].End
		for len(pending) > 0 && pending[0].Expression[len(pending[0].Expression)-1].End <= start {
			pending = pending[1:]
		}
		example := Example{Words: w.words}
		for _, o := range pending {
			if o.Expression[0].Start >= end {
				break
			}
			for _, role := range graph.Roles {
				o.SetSpan(role, w.toWords(o.Span(role)))
			}
			if len(o.Expression) > 0 {
				example.Opinions = append(example.Opinions, o)
			}
		}
		examples = append(examples, example)
	}
	return examples
}

// Params returns what training changes.
func (m *Model) Params() *nn.Params { return &m.params }

// Learn returns the summed loss of the examples, and adds its gradient to p's.
func (m *Model) Learn(p *nn.Pass, examples []*Example) (loss float64, err error) {
	sentences := make([][]text.Word, len(examples))
	for i, e := range examples {
		sentences[i] = e.Words
	}
	r, err := m.read(p, sentences)
	if err != nil {
		return 0, err
	}

	// The classifier learns from the gold spans and, where the tagger's differ,
	// from those too, since they are what it will be given.
	var candidates []relation.Sentence
	var golds []*relation.Gold
	for i, e := range examples {
		predicted, gold, differs := r.sentences[i], relation.Sentence{Row: r.sentences[i].Row}, false
		for _, role := range graph.Roles {
			if role == graph.Holder && e.HoldersUnknown {
				continue
			}
			tags := graph.EncodeTags(e.Opinions, role, len(e.Words))
			loss += r.tags.Loss(p, role, gold.Row, tags)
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
	loss += m.relation.Forward(p, r.states, r.features, candidates).Loss(golds)
	p.Backward()
	return loss, nil
}
