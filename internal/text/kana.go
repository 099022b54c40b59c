package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kana that start no word, and those that after a kanji are its inflection, since
// they start no common particle.
const (
	neverFirst  = "ー々んっゃゅょぁぃぅぇぉる"
	inflections = "いうえきぎくぐけげちつびぶべみむめらりれろわ"
)

// Continues reports whether Japanese spelling shows that next is part of the same
// word as before. Chinese spelling shows no such thing, so models learn its words.
func Continues(before, next Word) bool {
	if before.Kind != Unspaced || next.Kind != Unspaced || before.End != next.Start {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(before.Form)
	first, _ := utf8.DecodeRuneInString(next.Form)
	switch {
	case strings.ContainsRune(neverFirst, first):
		return true
	case unicode.Is(unicode.Katakana, first):
		return last == 'ー' || unicode.Is(unicode.Katakana, last)
	}
	return unicode.Is(unicode.Han, last) && strings.ContainsRune(inflections, first)
}
