package network

import (
	"context"
	"math"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
)

// BatchBytes is how much text the model reads at once: enough for efficient
// matrix products, and little enough to stay in the processor's cache.
func (m *Model) BatchBytes() int {
	if m.Config.Encoder.Name == "" {
		return 4 << 10
	}
	return 2 << 10
}

// Predict returns the opinions in each text, in the order of their expressions.
// It runs on one core. A text's opinions do not depend on the other texts.
func (m *Model) Predict(ctx context.Context, texts []string) ([][]graph.Opinion, error) {
	b := batch{model: m, pass: m.passes.Get().(*nn.Pass), opinions: make([][]graph.Opinion, len(texts))}
	defer m.passes.Put(b.pass)
	for i, s := range texts {
		for w := range m.Config.windows(s) {
			// The slack lets texts of about BatchBytes in all be one batch.
			if b.bytes >= m.BatchBytes()*3/2 {
				if err := b.run(ctx); err != nil {
					return nil, err
				}
			}
			w.words = m.encoder.Regroup(w.words)
			b.windows, b.texts, b.bytes = append(b.windows, w), append(b.texts, i), b.bytes+w.bytes()
		}
	}
	if err := b.run(ctx); err != nil {
		return nil, err
	}
	for i, opinions := range b.opinions {
		b.opinions[i] = graph.Tidy(opinions)
	}
	return b.opinions, nil
}

// A batch gathers windows, and adds their opinions to those of their texts.
type batch struct {
	model    *Model
	pass     *nn.Pass
	opinions [][]graph.Opinion

	windows []window
	texts   []int
	bytes   int
}

func (b *batch) run(ctx context.Context) error {
	if err := ctx.Err(); err != nil || len(b.windows) == 0 {
		return err
	}
	defer b.pass.Reset()
	sentences := make([][]text.Word, len(b.windows))
	for i, w := range b.windows {
		sentences[i] = w.words
	}
	r, err := b.model.read(b.pass, sentences, nil)
	if err != nil {
		return err
	}
	style := b.model.Style()
	for i, opinions := range b.model.head.opinions(b.pass, r, style.MinConfidence) {
		for _, o := range opinions {
			if w := b.windows[i]; w.owns(o) {
				for _, role := range graph.Roles {
					o.SetSpan(role, w.toBytes(o.Span(role)))
				}
				o.Confidence = math.Round(style.Calibration.Confidence(o.Confidence)*1e4) / 1e4
				b.opinions[b.texts[i]] = append(b.opinions[b.texts[i]], o)
			}
		}
	}
	b.windows, b.texts, b.bytes = b.windows[:0], b.texts[:0], 0
	return nil
}
