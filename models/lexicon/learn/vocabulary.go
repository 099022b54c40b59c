package learn

import (
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/internal/negation"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

// A vocabulary numbers terms: 2i is words[i], and 2i+1 is its negation.
type vocabulary struct {
	words       []string
	ids         map[string]int32
	occurrences []int
	buffer      []int32
}

// id returns the number of a lower-case word that is not negated.
func (v *vocabulary) id(word []byte) int32 {
	term, ok := v.ids[string(word)]
	if !ok {
		if v.ids == nil {
			v.ids = map[string]int32{}
		}
		term = int32(len(v.occurrences))
		v.words, v.occurrences = append(v.words, string(word)), append(v.occurrences, 0, 0)
		v.ids[v.words[term/2]] = term
	}
	return term
}

// terms returns the numbers of a document's terms, valid until the next call.
func (v *vocabulary) terms(words []text.Word) []int32 {
	v.buffer = v.buffer[:0]
	var marker negation.Marker
	for i := range words {
		word, negated := marker.Term(words, i)
		term := v.id(word)
		if negated {
			term++
		}
		v.buffer = append(v.buffer, term)
	}
	return v.buffer
}

func (v *vocabulary) name(term int) string {
	if term%2 == 1 {
		return lexicon.NegationPrefix + v.words[term/2]
	}
	return v.words[term/2]
}

// signs maps each word of plus to 1 and each of minus to -1.
func (v *vocabulary) signs(plus, minus []string) map[int32]int {
	signs := map[int32]int{}
	for i, list := range [][]string{plus, minus} {
		for _, word := range list {
			signs[v.terms(text.Words(word))[0]] = 1 - 2*i
		}
	}
	return signs
}

// plain returns a term without its negation, and -1 if it had one, or else 1.
func plain(term int32) (word int32, sign int) { return term &^ 1, 1 - 2*int(term&1) }

func isLexical(w text.Word) bool { return w.Kind == text.Alphanumeric || w.Kind == text.Unspaced }
