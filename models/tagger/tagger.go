// Package tagger finds the holders, targets and expressions of sentences, with a
// BIO tagger for each role, since spans of different roles may overlap.
package tagger

import (
	"strings"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
)

// A Span is a range of words, and the probability that it meets a true span.
type Span struct {
	graph.Fragment
	Probability float32
}

// Spans holds a sentence's spans of each role, in order.
type Spans [len(graph.Roles)][]Span

// A Tagger scores each word's tags from its state, and their sequence with a CRF.
type Tagger struct {
	scores nn.Linear
	crfs   [len(graph.Roles)]nn.CRF
}

// New adds the parameters of a tagger of states that are width wide to s.
func New(s *nn.Params, width int) *Tagger {
	t := &Tagger{scores: nn.NewLinear(s, "tagger.scores", width, len(graph.Roles)*nn.CRFTags)}
	for _, role := range graph.Roles {
		t.crfs[role] = nn.NewCRF(s, "tagger.transitions."+role.String())
	}
	return t
}

// Tags is the distribution of each role's tags over packed sentences.
type Tags [len(graph.Roles)]*nn.Chain

// Forward tags packed sentences.
func (t *Tagger) Forward(p *nn.Pass, states nn.Tensor, lengths []int) (tags Tags) {
	scores := t.scores.Forward(p, states)
	for role, crf := range t.crfs {
		tags[role] = crf.Forward(scores.Columns(role*nn.CRFTags, (role+1)*nn.CRFTags), lengths)
	}
	return tags
}

// Spans decodes the sentence that starts at row. A word is in a span if its own
// probability of that reaches threshold. The score pays for partial overlaps, so
// this earns more than the likeliest whole sequence does.
func (t Tags) Spans(row int, words []text.Word, threshold float32) (spans Spans) {
	tags, inside := make([]graph.Tag, len(words)), make([]float32, len(words))
	for role, chain := range t {
		for i := range words {
			begins, continues := chain.Marginal(row+i, int(graph.Begin)), chain.Marginal(row+i, int(graph.Inside))
			switch inside[i] = min(begins+continues, 1); {
			case inside[i] < threshold:
				tags[i] = graph.Outside
			case begins > continues:
				tags[i] = graph.Begin
			default:
				tags[i] = graph.Inside
			}
		}
		for _, f := range graph.DecodeTags(tags) {
			if f = trim(f, words); f.Start < f.End {
				span := Span{Fragment: f}
				for _, probability := range inside[f.Start:f.End] {
					span.Probability = max(span.Probability, probability)
				}
				spans[role] = append(spans[role], span)
			}
		}
	}
	return spans
}

// trim drops the marks that separate clauses from the ends of f.
func trim(f graph.Fragment, words []text.Word) graph.Fragment {
	separates := func(w text.Word) bool {
		return w.Kind == text.Punctuation && strings.ContainsAny(w.Form, ",.;:!?¡¿-–—/、。،؛؟।")
	}
	for f.Start < f.End && separates(words[f.Start]) {
		f.Start++
	}
	for f.Start < f.End && separates(words[f.End-1]) {
		f.End--
	}
	return f
}
