package issue

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/sentigraph/sentigraph/extract/summary/internal/vector"
	"github.com/sentigraph/sentigraph/internal/text"
)

// A kind says how much a word tells about an issue. Only key words tell issues apart.
type kind uint8

const (
	key     kind = iota
	grammar      // "the", "very"
	whole        // "app", "hotel"
	vague        // "problem", "works"
	verdict      // "great", "awful"
)

// A word is a word in lower case, or a run of a script that has no spaces.
type word struct {
	form, stem string
	kind       kind
	unspaced   bool
	// uses counts the opinions that have the word, and targetUses those that have it in the target.
	uses, targetUses int
	// meaning has a length of 1, or is nil if the word was not embedded.
	meaning []float32
	topic   guess
}

// A guess is the place of a theme or a topic. With a confidence of 0, there is none.
type guess struct {
	place      int
	confidence float32
}

//go:embed words.txt
var wordsFile string

// kinds has the kind of each listed word, without its accents.
var kinds = sync.OnceValue(func() map[string]kind {
	all := map[string]kind{}
	for name, list := range entries(wordsFile) {
		for form := range strings.FieldsSeq(list) {
			all[vector.Unaccented(form)] = map[string]kind{"grammar": grammar, "whole": whole, "vague": vague}[name]
		}
	}
	for _, t := range themes() {
		for _, wording := range t.wordings {
			if form := vector.Unaccented(wording); t.isVerdict && all[form] == key {
				all[form] = verdict
			}
		}
	}
	return all
})

// entries yields what stands before and after the colon in each line of a built-in list.
func entries(file string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(file) {
			if name, list, ok := strings.Cut(strings.TrimSpace(line), ": "); ok && name[0] != '#' && !yield(name, list) {
				return
			}
		}
	}
}

// A vocabulary has each word once.
type vocabulary map[string]*word

// split returns the words of s, or of its start if it is longer than any phrase.
func (v vocabulary) split(s string) (words []*word) {
	const maxTokens = 40
	tokens := text.Words(clip(s))
	tokens = tokens[:min(len(tokens), maxTokens)]
	joins := func(t text.Word) bool {
		return t.Kind == text.Unspaced && kinds()[vector.Unaccented(t.Form)] != grammar
	}
	for i := 0; i < len(tokens); i++ {
		token, form := tokens[i], strings.ToLower(tokens[i].Form)
		afterApostrophe := i > 0 && tokens[i-1].Form == "'"
		if token.Kind == text.Punctuation || afterApostrophe && slices.Contains([]string{"ai", "ll", "re", "ve"}, form) {
			continue
		}
		for joins(token) && i+1 < len(tokens) && joins(tokens[i+1]) {
			i++
			form += tokens[i].Form
		}
		if v[form] == nil {
			plain := vector.Unaccented(form)
			v[form] = &word{form: form, stem: stem(plain), kind: kinds()[plain], unspaced: token.Kind == text.Unspaced}
		}
		words = append(words, v[form])
	}
	return words
}

// clip bounds the work that one span can cause.
func clip(s string) string {
	const maxBytes = 400
	return strings.ToValidUTF8(s[:min(len(s), maxBytes)], "")
}

// stem drops the commonest endings of English, which cover many plurals in other languages.
func stem(form string) string {
	const shortest = 3
	for _, ending := range [...]string{"ing", "ed", "es", "s", "e"} {
		if stem, ok := strings.CutSuffix(form, ending); ok && len(stem) >= shortest {
			if ending == "ing" || ending == "ed" {
				return undoubled(stem)
			}
			return stem
		}
	}
	return form
}

// undoubled makes "logg" of "logged" into "log", and leaves "bill" and "add".
func undoubled(stem string) string {
	last := len(stem) - 1
	if last >= len("add") && stem[last] == stem[last-1] && strings.IndexByte("bgmnpt", stem[last]) >= 0 {
		return stem[:last]
	}
	return stem
}

func hasKind(words []*word, kinds ...kind) bool {
	return slices.ContainsFunc(words, func(w *word) bool { return slices.Contains(kinds, w.kind) })
}

// A phrasebook finds the phrases whose words are all among some words, in any order.
type phrasebook struct {
	phrases  [][]*word
	byStem   map[string][]int
	unspaced []int
}

func newPhrasebook(wordings []*wording) *phrasebook {
	b := &phrasebook{byStem: map[string][]int{}}
	for place, w := range wordings {
		words := slices.DeleteFunc(slices.Clone(w.words), func(w *word) bool {
			return slices.Contains([]string{"the", "a", "my", "to", "is", "of"}, w.form)
		})
		b.phrases = append(b.phrases, words)
		switch {
		case len(words) == 0:
		case words[0].unspaced:
			b.unspaced = append(b.unspaced, place)
		default:
			b.byStem[words[0].stem] = append(b.byStem[words[0].stem], place)
		}
	}
	return b
}

// within returns the places of the phrases, some perhaps twice.
func (b *phrasebook) within(words []*word) (places []int) {
	for _, w := range words {
		candidates := b.byStem[w.stem]
		if w.unspaced {
			candidates = b.unspaced
		}
		for _, place := range candidates {
			if countShared(b.phrases[place], words) == len(b.phrases[place]) {
				places = append(places, place)
			}
		}
	}
	return places
}

// countShared returns how many words of a phrase are among the others.
func countShared(phrase, others []*word) (n int) {
	for _, w := range phrase {
		if slices.ContainsFunc(others, w.isIn) {
			n++
		}
	}
	return n
}

func (w *word) isIn(other *word) bool {
	return w.stem == other.stem || w.unspaced && strings.Contains(other.form, w.form)
}
