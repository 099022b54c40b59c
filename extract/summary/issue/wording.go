package issue

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
)

// A wording is the statements that have the same words.
type wording struct {
	// text is what the encoder reads: the target, unless it is generic, and the expression.
	text string
	// words are the target's, of which there are targetWords, and then the expression's.
	words       []*word
	targetWords int
	polarity    graph.Polarity
	count       int
	statements  []int
	// phrase is the meaning of the whole text, or nil if it was not embedded.
	phrase []float32
	theme  guess
}

func (w *wording) target() []*word     { return w.words[:w.targetWords] }
func (w *wording) expression() []*word { return w.words[w.targetWords:] }

// hasSubject says whether the target names something less than the whole.
func (w *wording) hasSubject() bool { return hasKind(w.target(), key) }

func isGeneric(target []*word) bool { return !hasKind(target, key, vague, verdict) }

var plainText = strings.NewReplacer("’", "'", "#", "")

func (v vocabulary) read(s Statement) *wording {
	target, said := v.split(s.Target), clip(s.Expression)
	if !isGeneric(target) {
		said = clip(s.Target) + " " + said
	}
	return &wording{
		text:  strings.Join(strings.Fields(plainText.Replace(strings.ToLower(said))), " "),
		words: append(target, v.split(s.Expression)...), targetWords: len(target), polarity: s.Polarity, count: max(s.Count, 1),
	}
}

// readAll returns the wordings, the commonest first. Ties are broken by a hash, so that
// no part of the input, such as its first months, is preferred. Statements that differ
// only in a generic target are one wording, unless keepTargets is set.
func (v vocabulary) readAll(statements []Statement, keepTargets bool) (wordings []*wording) {
	type identity struct {
		text, target string
		polarity     graph.Polarity
	}
	known := map[identity]*wording{}
	for i, s := range statements {
		w := v.read(s)
		for j, word := range w.words {
			word.uses += w.count
			if j < w.targetWords {
				word.targetUses += w.count
			}
		}
		id := identity{text: w.text, polarity: w.polarity}
		if keepTargets {
			id.target = s.Target
		}
		if known[id] == nil {
			known[id], wordings = w, append(wordings, w)
		} else {
			known[id].count += w.count
		}
		known[id].statements = append(known[id].statements, i)
	}
	slices.SortStableFunc(wordings, func(a, b *wording) int {
		if a.count != b.count {
			return cmp.Compare(b.count, a.count)
		}
		return cmp.Compare(crc32.ChecksumIEEE([]byte(a.text)), crc32.ChecksumIEEE([]byte(b.text)))
	})
	return wordings
}
