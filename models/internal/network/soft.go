package network

import (
	"errors"
	"iter"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/internal/relation"
	"github.com/sentigraph/sentigraph/models/internal/tagger"
)

// SoftTargets are all of a teacher's probabilities for a sentence. A student learns
// more from them than from the teacher's opinions alone (Hinton et al. 2015).
type SoftTargets struct {
	// Tags has a distribution for each role and word.
	Tags      [len(graph.Roles)][]nn.Pairs
	Relations relation.SoftTargets
}

// CheckSoftTargets reports a model that can neither give soft targets nor learn from them.
func (m *Model) CheckSoftTargets() error {
	if m.Config.Head != "" && m.Config.Head != Tagger {
		return errors.New("a graph parser can be neither teacher nor student")
	}
	return nil
}

// Sentences splits a text into the words that the model reads at once.
func (m *Model) Sentences(s string) iter.Seq[[]text.Word] {
	return func(yield func([]text.Word) bool) {
		for w := range m.Config.windows(s) {
			if !yield(m.encoder.Regroup(w.words)) {
				return
			}
		}
	}
}

// Teach gives each example soft targets in its style. Their words are the model's Sentences.
func (m *Model) Teach(examples []*Example) error {
	if err := m.CheckSoftTargets(); err != nil {
		return err
	}
	p := m.passes.Get().(*nn.Pass)
	defer m.passes.Put(p)
	defer p.Reset()
	r, err := m.readExamples(p, examples)
	if err != nil {
		return err
	}
	for i, soft := range m.head.(taggerHead).softTargets(p, r) {
		examples[i].SoftTargets = &soft
	}
	return nil
}

func (h taggerHead) softTargets(p *nn.Pass, r reading) []SoftTargets {
	tags, sentences := h.tag(p, r)
	targets := make([]SoftTargets, len(sentences))
	for i, relations := range h.relation.Forward(p, r.states, r.features, sentences).SoftTargets(sentences) {
		targets[i].Relations = relations
		for role, chain := range tags {
			targets[i].Tags[role] = make([]nn.Pairs, r.lengths[i])
			for t := range r.lengths[i] {
				targets[i].Tags[role][t] = chain.Pairs(sentences[i].Row, t)
			}
		}
	}
	return targets
}

// softLoss is the loss of those examples that have soft targets.
func (h taggerHead) softLoss(p *nn.Pass, r reading, tags tagger.Tags, examples []*Example) (loss float64) {
	var sentences []relation.Sentence
	var targets []*relation.SoftTargets
	row := 0
	for _, e := range examples {
		if soft := e.SoftTargets; soft != nil {
			for role, chain := range tags {
				loss += chain.Loss(p, row, soft.Tags[role])
			}
			sentences, targets = append(sentences, relation.Sentence{Row: row, Spans: soft.Relations.Spans}), append(targets, &soft.Relations)
		}
		row += len(e.Words)
	}
	return loss + h.relation.Forward(p, r.states, r.features, sentences).SoftLoss(targets)
}
