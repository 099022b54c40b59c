package issue

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/extract/summary/internal/vector"
	"github.com/sentigraph/sentigraph/internal/kernel"
)

// removeCommonGround takes out of the words, and of the phrases, what all those in one
// script share: their language and their field. They are measured from known ones that
// are mostly English, so any two remarks on Chinese dishes would otherwise seem alike.
func (s *space) removeCommonGround(v vocabulary) {
	words, phrases := byScript{}, byScript{}
	for _, form := range slices.Sorted(maps.Keys(v)) {
		words.add(form, v[form].meaning)
	}
	for _, w := range slices.Concat(s.wordings, s.examples) {
		phrases.add(w.text, w.phrase)
	}
	words.centre()
	phrases.centre()
}

// byScript has the meanings of the texts in each script.
type byScript map[string][][]float32

func (b byScript) add(text string, meaning []float32) {
	if meaning != nil {
		script := scriptOf(text)
		b[script] = append(b[script], meaning)
	}
}

func (b byScript) centre() {
	// What a few texts share may be all that they say, so this many lose only half of it.
	const few = 100
	for _, meanings := range b {
		mean, n := vector.Mean(meanings), float32(len(meanings))
		for _, meaning := range meanings {
			kernel.AddScaled(meaning, -n/(n+few), mean)
			vector.Normalize(meaning)
		}
	}
}

// scriptOf returns the name of the first letter's script.
func scriptOf(text string) string {
	letter, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }))
	for name, script := range unicode.Scripts {
		if unicode.Is(script, letter) {
			return name
		}
	}
	return ""
}
