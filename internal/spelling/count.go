package spelling

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/sentigraph/sentigraph/internal/text"
)

// address matches web and mail addresses, handles, hashtags and identifiers.
var address = regexp.MustCompile(`(?:://|www\.)[!-~]+|[\w.-]*[@#_][\w.-]+`)

// A tally counts words: all of them, those with a spelling that is not in the record,
// and those of them with a letter that is not.
type tally struct{ words, unfamiliar, newLetters float64 }

func (t *tally) add(other tally, weight float64) {
	t.words += weight * other.words
	t.unfamiliar += weight * other.unfamiliar
	t.newLetters += weight * other.newLetters
}

func (t tally) share() float64 { return t.unfamiliar / max(t.words, 1) }

// count tallies each different word of s once. It passes over those that are in no
// language: numbers, names and addresses.
func (r *Record) count(s string) (t tally) {
	const wordsPerCharacter = 0.4 // in a script without spaces
	counted := map[string]bool{}
	for i, w := range text.Words(address.ReplaceAllString(s, " ")) {
		if !isSpelled(w) || counted[w.Form] || i > 0 && isCapitalised(w.Form) {
			continue
		}
		counted[w.Form] = true
		word := tally{words: 1}
		for hash, isLetter := range spellings(w.Form) {
			if !r.has(hash) {
				word.unfamiliar = 1
				if isLetter {
					word.newLetters = 1
				}
			}
		}
		if w.Kind == text.Unspaced {
			t.add(word, wordsPerCharacter)
		} else {
			t.add(word, 1)
		}
	}
	return t
}

func isCapitalised(form string) bool {
	return strings.ContainsFunc(form, unicode.IsUpper) && strings.ContainsFunc(form, unicode.IsLower)
}
