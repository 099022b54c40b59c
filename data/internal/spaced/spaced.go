// Package spaced finds the tokens of the formats that count them between spaces.
package spaced

import (
	"slices"
	"unicode"

	"github.com/sentigraph/sentigraph/graph"
)

// AppendTokens cuts text at spaces, and also at the sorted offsets cuts.
func AppendTokens(tokens []graph.Fragment, text string, cuts []int) []graph.Fragment {
	start := -1
	for i, r := range text {
		cut := false
		for ; len(cuts) > 0 && cuts[0] <= i; cuts = cuts[1:] {
			cut = true
		}
		space := unicode.IsSpace(r)
		if start >= 0 && (space || cut) {
			tokens = append(tokens, graph.Fragment{Start: start, End: i})
			start = -1
		}
		if start < 0 && !space {
			start = i
		}
	}
	if start >= 0 {
		tokens = append(tokens, graph.Fragment{Start: start, End: len(text)})
	}
	return tokens
}

// Tokenizer cuts documents into the tokens that a format can point at.
type Tokenizer struct {
	Tokens []graph.Fragment
	cuts   []int
}

// Cut sets Tokens, cutting "pool." where a span of one of the roles ends inside it.
func (t *Tokenizer) Cut(doc *graph.Document, roles ...graph.Role) {
	t.cuts = t.cuts[:0]
	for i := range doc.Opinions {
		for _, role := range roles {
			for _, f := range doc.Opinions[i].Span(role) {
				t.cuts = append(t.cuts, f.Start, f.End)
			}
		}
	}
	slices.Sort(t.cuts)
	t.Tokens = AppendTokens(t.Tokens[:0], doc.Text, t.cuts)
}
