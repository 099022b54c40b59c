package network

import (
	"fmt"
	"slices"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/encoder"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/internal/relation"
)

// An Example is a sentence to learn from. Its opinions' fragments count words.
type Example struct {
	Words []text.Word
	// Text is the whole text that an unlabelled example is from.
	Text string
	relation.Gold
	// Style names the style of the gold or the soft targets. Empty is the default one.
	Style string
	// SoftTargets, unless nil, are learned in place of the gold.
	SoftTargets *SoftTargets
}

// Examples splits a document as a model of the given shape reads it. An opinion whose target lies in
// another sentence than its expression is learned without that target.
func Examples(c Config, doc graph.Document) (examples []Example) {
	pending := slices.DeleteFunc(slices.Clone(doc.Opinions), func(o graph.Opinion) bool { return len(o.Expression) == 0 })
	slices.SortStableFunc(pending, func(a, b graph.Opinion) int { return a.Expression[0].Start - b.Expression[0].Start })
	for w := range c.windows(doc.Text) {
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

// onWords returns the example with its spans counted in a regrouping of its words.
func (e *Example) onWords(words []text.Word) *Example {
	if len(words) == len(e.Words) {
		return e
	}
	moved := &Example{Words: words, Gold: e.Gold, Style: e.Style}
	moved.Opinions = slices.Clone(e.Opinions)
	for i := range moved.Opinions {
		for _, role := range graph.Roles {
			bytes := window{words: e.Words}.toBytes(e.Opinions[i].Span(role))
			moved.Opinions[i].SetSpan(role, window{words: words}.toWords(bytes))
		}
	}
	return moved
}

// Params returns what training changes.
func (m *Model) Params() *nn.Params { return m.params }

// Learn returns the summed loss of the examples, and adds its gradient to p's.
func (m *Model) Learn(p *nn.Pass, examples []*Example) (loss float64, err error) {
	examples = slices.Clone(examples)
	for i, e := range examples {
		if e.SoftTargets == nil { // soft targets are about their teacher's words
			examples[i] = e.onWords(m.encoder.Regroup(e.Words))
		}
	}
	r, err := m.readExamples(p, examples)
	if err != nil {
		return 0, err
	}
	loss = m.head.loss(p, r, examples)
	if m.Config.Encoder.ExitAfter > 0 {
		r.encoding.TeachExits(needed(examples))
	}
	p.Backward()
	return loss, nil
}

func (m *Model) readExamples(p *nn.Pass, examples []*Example) (r reading, err error) {
	sentences, styles := make([][]text.Word, len(examples)), make([]int, len(examples))
	for i, e := range examples {
		sentences[i] = e.Words
		if styles[i], err = m.Config.styleIndex(e.Style); err != nil {
			return r, fmt.Errorf("the model: %w", err)
		}
	}
	return m.read(p, sentences, styles)
}

// Prune shuts the encoder's least useful parts, until at most share of them is kept.
func (m *Model) Prune(o *nn.Optimizer, share float64) { encoder.Prune(m.encoder, o, share) }

// AwaitsPruning reports whether the encoder, as it was loaded, does more work than it is
// to: it has too many parts, or exits that have learned nothing.
func (m *Model) AwaitsPruning() bool {
	return m.newExits || encoder.Kept(m.encoder) > m.Config.Encoder.Keep
}
