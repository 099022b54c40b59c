// Package text finds the words and sentences of text in any script, with their
// byte offsets.
//
// Words do not depend on how punctuation is spaced: "clean," and "clean ," give
// the same forms, and so do "wasn't", "was n't" and "wasn ’t". That lets a model
// learn from tokenised corpora and read what people type. Nor do they depend on
// markup: HTML tags are passed over, an entity is its character, and a hashtag of
// several words is those words.
package text

import (
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// Kind is the sort of thing that a word is.
type Kind uint8

// The kinds of word.
const (
	// Alphanumeric is a run of letters and digits.
	Alphanumeric Kind = iota
	// Unspaced is one character of a script that puts no spaces between words.
	Unspaced
	// Punctuation is one mark, or a run of full stops.
	Punctuation
	// Symbol is an emoji, an emoticon or another sign.
	Symbol
	blank
)

// A Word is the bytes [Start, End) of a text. It never parts a letter from its
// accents or an emoji from its modifiers.
type Word struct {
	Start, End int
	// Form is the word in NFKC, with plain quotes and no spaces or invisible characters.
	// It keeps its case.
	Form string
	Kind Kind
	// Breaks counts the line breaks since the word before: 0, 1, or 2 for more.
	Breaks uint8
}

// Words returns the words of s.
func Words(s string) []Word { return AppendWords(make([]Word, 0, min(len(s)/4+1, 256)), s) }

// AppendWords appends the words of s to words.
func AppendWords(words []Word, s string) []Word {
	first, gap := len(words), 0
	for start := 0; start < len(s); {
		end, kind := scanWord(s, start)
		switch {
		case kind == blank:
			start = end
			continue
		case kind == Alphanumeric && start > 0 && s[start-1] == '#':
			words, end = appendHashtag(words, s, start)
		default:
			words = append(words, Word{Start: start, End: end, Form: normalize(s[start:end], kind), Kind: kind, Breaks: countBreaks(s[gap:start])})
			words = words[:first+len(joinNegation(words[first:]))]
		}
		start, gap = end, end
	}
	return words
}

// scanWord returns the end and the kind of the word that starts at s[start].
func scanWord(s string, start int) (int, Kind) {
	if s[start] == ' ' {
		return start + 1, blank
	}
	if n, _ := scanTag(s[start:]); n > 0 {
		return start + n, blank
	}
	if n := emoticonLength(s, start); n > 0 {
		return start + n, Symbol
	}
	end, kind := scanCharacter(s, start)
	switch {
	case kind == Alphanumeric:
		end = scanAlphanumeric(s, end)
	case s[start] == '.':
		for end < len(s) && s[end] == '.' {
			end++
		}
	}
	return end, kind
}

func scanAlphanumeric(s string, end int) int {
	for end < len(s) {
		next, kind := scanCharacter(s, end)
		if kind != Alphanumeric && !joinsWord(s, end, next) {
			break
		}
		end = next
	}
	return end
}

// joinsWord reports whether the mark s[start:end] is inside a word, as in 3.5,
// 10:30 and Catalan's excel·lent, or is an invisible one such as a soft hyphen.
func joinsWord(s string, start, end int) bool {
	if end == len(s) {
		return false
	}
	switch s[start:end] {
	case ".", ",", ":":
		return isDigit(s[start-1]) && isDigit(s[end])
	case "·":
		return isLetter(s[start-1]) && isLetter(s[end])
	case "\u00ad", "\u2060":
		return true
	}
	return false
}

// scanCharacter returns the end and the kind of the grapheme cluster at s[start].
func scanCharacter(s string, start int) (int, Kind) {
	if s[start] == '&' {
		if n, r := scanEntity(s[start:]); n > 0 {
			return start + n, kindOf(r)
		}
	}
	if c := s[start]; c < utf8.RuneSelf && (start+1 == len(s) || s[start+1] < utf8.RuneSelf) {
		return start + 1, asciiKinds[c]
	}
	r, size := utf8.DecodeRuneInString(s[start:])
	kind := kindOf(r)
	if kind == blank {
		return start + size, blank
	}
	clusters := graphemes.FromString(s[start:])
	clusters.Next()
	return start + max(clusters.End(), size), kind
}

var asciiKinds = func() (kinds [utf8.RuneSelf]Kind) {
	for c := range kinds {
		kinds[c] = kindOf(rune(c))
	}
	return kinds
}()

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai,
	unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan,
}

// IsUnspaced reports whether r is of a script that puts no spaces between words.
func IsUnspaced(r rune) bool {
	const firstUnspaced = 0x0E00
	return r >= firstUnspaced && (r == 'ー' || unicode.In(r, unspacedScripts...))
}

// IsHangul reports whether r is a Korean syllable.
func IsHangul(r rune) bool { return '가' <= r && r <= '힣' }

func kindOf(r rune) Kind {
	switch {
	case isApostrophe(r):
		return Punctuation
	case unicode.IsLetter(r), unicode.IsNumber(r):
		if IsUnspaced(r) {
			return Unspaced
		}
		return Alphanumeric
	case unicode.IsPunct(r):
		return Punctuation
	case unicode.IsSpace(r), unicode.IsControl(r), unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return blank
	}
	return Symbol
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
