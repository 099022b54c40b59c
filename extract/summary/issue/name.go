package issue

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/extract/summary/internal/vector"
	"github.com/sentigraph/sentigraph/internal/text"
)

// name returns the group's most typical statement, with a leaning to the common and the short.
func (s *space) name(g group, statements []Statement) string {
	const candidates, shortWords, perDoubling, perExtraWord, ifVague = 50, 4, 0.06, 0.03, 0.1
	g = slices.Clone(g)
	slices.SortStableFunc(g, func(a, b *wording) int { return cmp.Compare(b.count, a.count) })
	g = first(g, candidates)
	scores := make([]float32, len(g))
	for i, similarity := range s.centresOf(singles(g)).compare(s.centresOf([]group{g})) {
		extraWords := max(len(strings.Fields(g[i].text))-shortWords, 0)
		scores[i] = similarity[0] + perDoubling*float32(math.Log2(float64(g[i].count))) - perExtraWord*float32(extraWords)
		if !hasKind(g[i].expression(), key, verdict) {
			scores[i] -= ifVague
		}
	}
	best := g[vector.Largest(scores)]
	commonest := slices.MaxFunc(best.statements, func(a, b int) int { return cmp.Compare(statements[a].Count, statements[b].Count) })
	return title(statements[commonest])
}

// title spells a statement as "zipper: broke", or as its expression if the target is generic.
func title(s Statement) string {
	const maxLetters = 60
	target, name := clip(s.Target), clip(s.Expression)
	if strings.TrimSpace(name) == "" {
		name = target
	} else if !isGeneric(vocabulary{}.split(target)) {
		name = trimGrammar(target) + ": " + name
	}
	name = strings.Join(strings.Fields(name), " ")
	if letters := []rune(name); len(letters) > maxLetters {
		name = string(letters[:maxLetters])
		if space := strings.LastIndexByte(name, ' '); space > len(name)/2 {
			name = name[:space]
		}
		name += "…"
	}
	return name
}

func trimGrammar(target string) string {
	for _, w := range text.Words(target) {
		if w.Kind != text.Punctuation && kinds()[vector.Unaccented(strings.ToLower(w.Form))] != grammar {
			return target[w.Start:]
		}
	}
	return target
}
