package text

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentences cuts words into sentences. A sentence ends at a line break,
// or after closing punctuation and the quotes, brackets and emoji that follow it.
// The next one needs no capital, since people often type none.
func Sentences(words []Word) iter.Seq[[]Word] {
	return func(yield func([]Word) bool) {
		start, closed, quoted := 0, false, false
		for i, w := range words {
			if i > start && (w.Breaks > 0 || closed && !trails(w, quoted)) {
				if !yield(words[start:i:i]) {
					return
				}
				start, closed, quoted = i, false, false
			}
			quoted = quoted != (w.Form == `"`)
			closed = closed || w.Kind == Punctuation && closes(words[start:], i-start)
		}
		if start < len(words) {
			yield(words[start:])
		}
	}
}

// trails reports whether w, after a sentence's closing mark, still belongs to it.
func trails(w Word, quoted bool) bool {
	r, _ := utf8.DecodeRuneInString(w.Form)
	switch {
	case w.Kind == Symbol:
		return !unicode.Is(unicode.Sc, r)
	case r == '"':
		return quoted
	}
	return w.Kind == Punctuation && !unicode.Is(unicode.Ps, r) && !strings.ContainsRune("¿¡-–—#@*", r)
}

// closes reports whether the punctuation at words[i] ends its sentence.
func closes(words []Word, i int) bool {
	mark, _ := utf8.DecodeRuneInString(words[i].Form)
	if i == 0 || !unicode.Is(unicode.Sentence_Terminal, mark) {
		return false
	}
	if i+1 == len(words) {
		return true
	}
	before, after := words[i-1], words[i+1]
	switch {
	case words[i].Form == "...", after.Form == "...", after.Form == ",":
		return false
	case mark != '.':
		return !continuesAfterBracket(words[i+1:])
	case before.Form == "." || after.Form == ".": // an ellipsis, spaced out
		return false
	case abbreviations[strings.ToLower(before.Form)]:
		return false
	case before.End < words[i].Start:
		return true
	case before.Kind == Alphanumeric && utf8.RuneCountInString(before.Form) == 1 && !isDigit(before.Form[0]):
		return false // an initial, or e.g.
	}
	isOrdinal := isDigit(before.Form[len(before.Form)-1]) && startsLower(after.Form)
	isAddress := after.Start == words[i].End && domains[strings.ToLower(after.Form)]
	return !isOrdinal && !isAddress
}

// continuesAfterBracket reports whether the sentence goes on, as in "(wow!) and".
func continuesAfterBracket(rest []Word) bool {
	return len(rest) > 1 && (rest[0].Form == ")" || rest[0].Form == `"`) && (startsLower(rest[1].Form) || rest[1].Form == ",")
}

func startsLower(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(r)
}

var (
	abbreviations = set("approx aprox avda bzw dr dra dvs eks ej mr mrs ms nr prof sr sra srta st vs")
	domains       = set("com org net edu gov io co uk de fr es cat eus no html")
)
