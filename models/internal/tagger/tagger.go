// Package tagger finds the holders, targets and expressions of sentences, with a
// BIO tagger for each role, since spans of different roles may overlap.
package tagger

import (
	"slices"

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
	var tags [len(graph.Roles)][]graph.Tag
	var inside [len(graph.Roles)][]float32
	for role, chain := range t {
		tags[role], inside[role] = likelyTags(chain, row, len(words), threshold)
		completeNouns(tags[role], words, inside[role], threshold/4)
	}
	completeWords(tags, words)
	for role := range t {
		for _, f := range graph.DecodeTags(tags[role]) {
			if f = trim(f, words); f.Start < f.End {
				spans[role] = append(spans[role], Span{f, slices.Max(inside[role][f.Start:f.End])})
			}
		}
	}
	return spans
}

// likelyTags returns the tags of n words, and their probabilities of being in a span.
func likelyTags(chain *nn.Chain, row, n int, threshold float32) (tags []graph.Tag, inside []float32) {
	tags, inside = make([]graph.Tag, n), make([]float32, n)
	for i := range n {
		begins, continues := chain.Marginal(row+i, int(graph.Begin)), chain.Marginal(row+i, int(graph.Inside))
		inside[i] = min(begins+continues, 1)
		switch {
		case inside[i] < threshold:
			tags[i] = graph.Outside
		case begins > continues:
			tags[i] = graph.Begin
		default:
			tags[i] = graph.Inside
		}
	}
	return tags, inside
}
