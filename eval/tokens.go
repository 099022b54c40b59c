package eval

import (
	"sort"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/text"
)

// Tokens names the units that spans are compared in. The gold documents alone
// decide it, so that two systems are scored alike.
type Tokens string

const (
	// SpaceTokens is the official rule, used when at least 99% of the gold spans
	// cover whole tokens: the text is split at each space, a fragment that starts
	// inside a token covers nothing, and one that ends inside a token runs to the
	// end of the text.
	SpaceTokens Tokens = "spaces"
	// WordTokens is for raw text, where "pool." is not one word: the tokens are
	// sentigraph's words, and a fragment covers each word that it touches.
	WordTokens Tokens = "words"
)

func chooseTokens(gold []graph.Document) Tokens {
	var spans, offGrid int
	g := grid{rule: SpaceTokens}
	for i := range gold {
		g.split(gold[i].Text)
		for j := range gold[i].Opinions {
			for _, role := range graph.Roles {
				span := gold[i].Opinions[j].Span(role)
				if len(span) == 0 {
					continue
				}
				spans++
				if _, whole := g.cover(span); !whole {
					offGrid++
				}
			}
		}
	}
	if 100*offGrid <= spans {
		return SpaceTokens
	}
	return WordTokens
}

// A grid is the tokens of one text at a time.
type grid struct {
	rule   Tokens
	tokens []graph.Fragment
	words  []text.Word
}

func (g *grid) split(s string) {
	g.tokens = g.tokens[:0]
	if g.rule == WordTokens {
		g.words = text.AppendWords(g.words[:0], s)
		for _, w := range g.words {
			g.tokens = append(g.tokens, graph.Fragment{Start: w.Start, End: w.End})
		}
		return
	}
	start := 0
	for token := range strings.SplitSeq(s, " ") {
		// The official scorer counts an empty token between two spaces, but none
		// at either end of the text.
		if token != "" || 0 < start && start < len(s) {
			g.tokens = append(g.tokens, graph.Fragment{Start: start, End: start + len(token)})
		}
		start += len(token) + 1
	}
}

// cover returns the numbers of the tokens that the span covers, as sorted and
// separate ranges, and whether each fragment is made of whole tokens.
func (g *grid) cover(span graph.Span) (covered graph.Span, whole bool) {
	coverFragment := g.coverOfficially
	if g.rule == WordTokens {
		coverFragment = g.coverTouched
	}
	whole = true
	for _, f := range span {
		tokens, exact := coverFragment(f)
		whole = whole && exact
		if tokens.Start < tokens.End {
			covered = append(covered, tokens)
		}
	}
	return merge(covered), whole
}

func (g *grid) coverOfficially(f graph.Fragment) (covered graph.Fragment, whole bool) {
	n := len(g.tokens)
	first := sort.Search(n, func(i int) bool { return g.tokens[i].Start >= f.Start })
	if first == n || g.tokens[first].Start != f.Start {
		return graph.Fragment{}, false
	}
	last := sort.Search(n, func(i int) bool { return g.tokens[i].End >= f.End })
	if last < first || last == n || g.tokens[last].End != f.End {
		return graph.Fragment{Start: first, End: n}, false
	}
	return graph.Fragment{Start: first, End: last + 1}, true
}

func (g *grid) coverTouched(f graph.Fragment) (covered graph.Fragment, whole bool) {
	n := len(g.tokens)
	first := sort.Search(n, func(i int) bool { return g.tokens[i].End > f.Start })
	end := sort.Search(n, func(i int) bool { return g.tokens[i].Start >= f.End })
	whole = first < end && f.Start <= g.tokens[first].Start && g.tokens[end-1].End <= f.End
	return graph.Fragment{Start: first, End: end}, whole
}

// merge sorts ranges and joins those that meet, in place.
func merge(ranges graph.Span) graph.Span {
	ranges.Sort()
	merged := ranges[:0]
	for _, r := range ranges {
		merged = merged.Append(r)
	}
	return merged
}

// size counts the members of merged ranges.
func size(ranges graph.Span) (n int) {
	for _, r := range ranges {
		n += r.End - r.Start
	}
	return n
}

// shared counts the members that two lists of merged ranges have in common.
func shared(a, b graph.Span) (n int) {
	for len(a) > 0 && len(b) > 0 {
		n += max(0, min(a[0].End, b[0].End)-max(a[0].Start, b[0].Start))
		if a[0].End <= b[0].End {
			a = a[1:]
		} else {
			b = b[1:]
		}
	}
	return n
}
