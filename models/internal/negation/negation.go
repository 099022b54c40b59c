// Package negation spells words as the terms of a lexicon: in lower case, and with
// a prefix where they stand in a negation's scope.
package negation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/internal/text"
)

// Prefix starts the term of a word that stands in a negation's scope.
const Prefix = "NOT_"

// A Marker follows negation through one text. Its zero value is ready to use.
//
// A scope runs from a negator to the next punctuation or symbol, not counting
// the apostrophes and hyphens that stand inside words.
type Marker struct {
	open   bool
	buffer [64]byte
}

// Term returns words[i] in lower case, valid until the next call, and whether it
// is negated. It must be called for each word in turn.
func (m *Marker) Term(words []text.Word, i int) (word []byte, negated bool) {
	w := &words[i]
	word = appendLower(m.buffer[:0], w.Form)
	if w.Kind == text.Punctuation || w.Kind == text.Symbol {
		m.open = m.open && (w.Form == "'" || w.Form == "-")
		return word, false
	}
	if len(word) == 0 || !negatorShapes[shape(word)] {
		return word, m.open
	}
	if witnesses, ok := negators[string(word)]; ok && (witnesses == nil || isNear(witnesses, words, i)) {
		m.open = true
		return word, false
	}
	return word, m.open
}

// AppendTerms appends the term of each word.
func AppendTerms(terms []string, words []text.Word) []string {
	var marker Marker
	for i := range words {
		switch word, negated := marker.Term(words, i); {
		case negated:
			terms = append(terms, Prefix+string(word))
		case string(word) == words[i].Form: // as most are, which spares a copy
			terms = append(terms, words[i].Form)
		default:
			terms = append(terms, string(word))
		}
	}
	return terms
}

func isNear(witnesses map[string]bool, words []text.Word, i int) bool {
	const reach = 8
	var buffer [64]byte
	for _, w := range words[max(i-reach, 0):min(i+reach+1, len(words))] {
		if witnesses[string(appendLower(buffer[:0], w.Form))] {
			return true
		}
	}
	return false
}

func appendLower(dst []byte, s string) []byte {
	for _, r := range s {
		switch {
		case r >= utf8.RuneSelf:
			dst = utf8.AppendRune(dst, unicode.ToLower(r))
		case 'A' <= r && r <= 'Z':
			dst = append(dst, byte(r)|0x20)
		case r != ' ': // NFKC spells ¯ with a space, which in a term parts two words
			dst = append(dst, byte(r))
		}
	}
	return dst
}

// Canonical returns a term as a Marker would spell it.
func Canonical(term string) string {
	if !strings.ContainsFunc(term, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return term
	}
	word, negated := strings.CutPrefix(term, Prefix)
	var words [4]text.Word
	if found := text.AppendWords(words[:0], word); len(found) == 1 {
		word = found[0].Form
	}
	word = strings.ToLower(word)
	if negated {
		return Prefix + word
	}
	return word
}

// languages lists negators. A text names no language, so one that is an ordinary
// word elsewhere (Spanish "sin" is Norwegian for "his") is doubtful, and counts
// only near a witness, a common word of its own language. "No" always counts,
// although in Portuguese it means "in the".
var languages = map[string]struct{ sure, doubtful, witnesses string }{
	"Basque": {sure: "ez ezin ezta ezinezkoa"},
	"Catalan": {
		"no tampoc ningú enlloc", "sense cap mai ni res gens",
		"amb els és molt però hi que una la el les per va habitació habitacions",
	},
	"Chinese": {sure: "不 没 沒 无 無 未"},
	"Dutch":   {sure: "niet geen nooit niets niks niemand nergens zonder"},
	"English": {
		`no not never nothing nobody none neither nowhere without cannot hardly barely
		ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mustn't
		needn't shan't shouldn't wasn't weren't won't wouldn't aint arent couldnt didnt doesnt
		hadnt hasnt havent isnt shouldnt wasnt werent wont wouldnt`, "dont cant nor",
		"i you they we it the and to is this that",
	},
	"French": {
		"jamais aucun aucune guère", "ne pas sans rien ni non",
		"je il est ce c n ça vous nous le les et une très",
	},
	"German": {
		"nicht kein keine keinen keinem keiner keines nichts niemals ohne weder", "nie",
		"ich ist das und wir wieder noch habe",
	},
	"Italian": {
		"niente nessuno nessun nessuna senza neanche nemmeno", "non mai nulla",
		"è che di il ho mi ti ci si lo la sono per più",
	},
	"Norwegian":  {sure: "ikke ikkje aldri ingen ingenting intet uten verken hverken neppe"},
	"Portuguese": {"não nao ninguém nenhum nenhuma", "sem nem", "o os um uma que é com eu de"},
	"Russian":    {sure: "не нет ни без никогда ничего никто нельзя"},
	"Spanish": {
		"no nunca jamás nada nadie ningún ningun ninguna ninguno tampoco", "sin ni",
		"el la los las y muy que con es una un por pero habitación habitaciones duda",
	},
	"Swedish": {sure: "inte aldrig inget inga varken"},
}

// negators maps each negator to its witnesses, or to nil if it needs none.
var negators = func() map[string]map[string]bool {
	all := map[string]map[string]bool{}
	for _, language := range languages {
		for word := range strings.FieldsSeq(language.sure) {
			all[word] = nil
		}
		for word := range strings.FieldsSeq(language.doubtful) {
			if all[word] == nil {
				all[word] = map[string]bool{}
			}
			for witness := range strings.FieldsSeq(language.witnesses) {
				all[word][witness] = true
			}
		}
	}
	return all
}()

// negatorShapes spares most words a look-up in negators.
var negatorShapes = func() (shapes [1 << 12]bool) {
	for word := range negators {
		shapes[shape([]byte(word))] = true
	}
	return shapes
}()

// shape makes 12 bits of a word's length and its first and last bytes.
func shape(word []byte) int {
	return int(word[0]&31)<<7 | int(word[len(word)-1]&15)<<3 | len(word)&7
}
