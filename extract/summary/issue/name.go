package issue

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/extract/summary/internal/vector"
	"github.com/sentigraph/sentigraph/internal/text"
)

// name returns the group's most typical statement, with a leaning to the common and the
// short. An encoder finds a translation as typical, so the words themselves count too.
func (s *space) name(g group, statements []Statement) string {
	const candidates, shortWords, perDoubling, perExtraWord, ifVague = 50, 4, 0.06, 0.03, 0.1
	const ifAllShareWord = 0.5
	shares := g.stemShares()
	g = slices.Clone(g)
	slices.SortStableFunc(g, func(a, b *wording) int { return cmp.Compare(b.count, a.count) })
	g = first(g, candidates)
	// Themes are left out, since they would favour whatever wording is on the built-in list.
	scores := make([]float32, len(g))
	for i, similarity := range s.centresOf(singles(g)).Compare(s.centresOf([]group{g}).Points) {
		extraWords := max(len(strings.Fields(g[i].text))-shortWords, 0)
		scores[i] = similarity[0] + perDoubling*float32(math.Log2(float64(g[i].count))) - perExtraWord*float32(extraWords)
		scores[i] += ifAllShareWord * g[i].largestShare(shares)
		if !hasKind(g[i].expression(), key, verdict) {
			scores[i] -= ifVague
		}
	}
	best := g[vector.Largest(scores)]
	commonest := slices.MaxFunc(best.statements, func(a, b int) int { return cmp.Compare(statements[a].Count, statements[b].Count) })
	return title(statements[commonest])
}

// keyStems returns the stems of the key words, each once.
func (w *wording) keyStems() (stems []string) {
	for _, word := range w.words {
		if word.kind == key && !slices.Contains(stems, word.stem) {
			stems = append(stems, word.stem)
		}
	}
	return stems
}

// stemShares returns the share of the group's opinions that have each key word's stem.
func (g group) stemShares() map[string]float32 {
	shares, opinions := map[string]float32{}, float32(g.count())
	for _, w := range g {
		for _, stem := range w.keyStems() {
			shares[stem] += float32(w.count) / opinions
		}
	}
	return shares
}

// largestShare returns the share of w's commonest key word. A mean over its words would
// prefer "update" to "update: won't install".
func (w *wording) largestShare(shares map[string]float32) (largest float32) {
	for _, stem := range w.keyStems() {
		largest = max(largest, shares[stem])
	}
	return largest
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
