// Package pipeline is the sequence labelling baseline of SemEval-2022 Task 10,
// built on spago.
//
// Three separate BiLSTMs tag holders, targets and expressions, the last with
// their polarity. A fourth is max-pooled over the sentence, a holder or target,
// and an expression, and a linear classifier on those three vectors says whether
// the two spans are linked. It is here to be compared with, and is never saved.
package pipeline

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/nlpodyssey/spago/ag"
	"github.com/nlpodyssey/spago/mat"
	spagorand "github.com/nlpodyssey/spago/mat/rand"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/tensorfile"
	"github.com/sentigraph/sentigraph/models/train"
)

// A Model is the four networks. Once trained, it is safe for concurrent use.
type Model struct {
	// networks has a tagger for each role, and then the relation classifier.
	networks [relationNetwork + 1]*network
}

const (
	relationNetwork  = len(graph.Roles)
	unlinked, linked = 0, 1
	linkThreshold    = 0.4 // as in the task's own pipeline
)

// class numbers a tagger's outputs: Outside, then Begin and Inside for each polarity.
func class(tag graph.Tag, polarity graph.Polarity) int {
	if tag == graph.Outside {
		return 0
	}
	return int(tag) + 2*int(polarity)
}

func parseClass(class int) (graph.Tag, graph.Polarity) {
	if class == 0 {
		return graph.Outside, 0
	}
	return graph.Begin + graph.Tag((class-1)%2), graph.Polarity((class - 1) / 2)
}

func newModel(seed uint64) *Model {
	m, random := new(Model), spagorand.NewLockedRand(seed)
	for role, polarities := range [...]int{graph.Holder: 1, graph.Target: 1, graph.Expression: len(graph.Polarities)} {
		m.networks[role] = newNetwork(stateWidth, 1+2*polarities, random)
	}
	m.networks[relationNetwork] = newNetwork(3*stateWidth, 2, random)
	return m
}

// BatchBytes is small, since spago reads one sentence at a time.
func (m *Model) BatchBytes() int { return 1 << 10 }

// Fingerprint identifies the model's weights.
func (m *Model) Fingerprint() string {
	return fmt.Sprintf("%x", sha256.Sum256(tensorfile.FloatBytes(slices.Concat(m.weights()...))))
}

func (m *Model) weights() (all [][]float32) {
	for _, n := range m.networks {
		all = append(all, n.weights()...)
	}
	return all
}

// Predict returns the opinions in each text.
func (m *Model) Predict(ctx context.Context, texts []string) ([][]graph.Opinion, error) {
	opinions := make([][]graph.Opinion, len(texts))
	for i, s := range texts {
		for _, sentence := range train.Sentences(graph.Document{Text: s}) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			opinions[i] = append(opinions[i], m.opinions(sentence.Words)...)
		}
		opinions[i] = graph.Tidy(opinions[i])
	}
	return opinions, nil
}

func (m *Model) opinions(words []train.Word) (opinions []graph.Opinion) {
	expressions, polarities := m.tag(graph.Expression, words)
	if len(expressions) == 0 {
		return nil
	}
	holders, _ := m.tag(graph.Holder, words)
	targets, _ := m.tag(graph.Target, words)
	links := m.newLinker(m.networks[relationNetwork].states(words, nil))
	toBytes := func(f graph.Fragment) graph.Span {
		return graph.Span{{Start: words[f.Start].Start, End: words[f.End-1].End}}
	}
	arguments := func(candidates []graph.Fragment, expression graph.Fragment) (spans []graph.Span) {
		for _, candidate := range candidates {
			if links.probability(candidate, expression) > linkThreshold {
				spans = append(spans, toBytes(candidate))
			}
		}
		if spans == nil {
			return []graph.Span{nil}
		}
		return spans
	}
	for _, expression := range expressions {
		linkedTargets := arguments(targets, expression)
		for _, holder := range arguments(holders, expression) {
			for _, target := range linkedTargets {
				opinions = append(opinions, graph.Opinion{Holder: holder, Target: target, Expression: toBytes(expression), Polarity: polarities[expression.Start]})
			}
		}
	}
	return opinions
}

// tag returns a role's spans, and each word's polarity.
func (m *Model) tag(role graph.Role, words []train.Word) ([]graph.Fragment, []graph.Polarity) {
	n := m.networks[role]
	tags, polarities := make([]graph.Tag, len(words)), make([]graph.Polarity, len(words))
	for i, logits := range n.Classifier.Forward(n.states(words, nil)...) {
		tags[i], polarities[i] = parseClass(logits.Value().(mat.Matrix).ArgMax())
	}
	return graph.DecodeTags(tags), polarities
}

// A linker scores pairs of one sentence's spans.
type linker struct {
	*network
	words  []mat.Tensor
	pooled map[graph.Fragment]mat.Tensor
}

func (m *Model) newLinker(states []mat.Tensor) linker {
	return linker{m.networks[relationNetwork], states, map[graph.Fragment]mat.Tensor{}}
}

func (l linker) score(argument, expression graph.Fragment) mat.Tensor {
	return l.Classifier.Forward(ag.Concat(l.pool(graph.Fragment{End: len(l.words)}), l.pool(argument), l.pool(expression)))[0]
}

func (l linker) probability(argument, expression graph.Fragment) float64 {
	return ag.Softmax(l.score(argument, expression)).Value().Data().F64()[linked]
}

func (l linker) pool(f graph.Fragment) mat.Tensor {
	if l.pooled[f] == nil {
		l.pooled[f] = ag.Maximum(l.words[f.Start:f.End])
	}
	return l.pooled[f]
}
