package text

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// The most words that a passage may have and still go on past a doubtful end.
const (
	maxPassageWords = 160
	// A short word's full stop before a capital nearly always ends its sentence.
	maxWordsBeforeCapital = 24
)

// Passages joins [Sentences] where no rule can tell that one has ended, so that a
// model can judge. A single line break may be wrapping, and a short word's full
// stop may be an abbreviation's. A line that ends in a colon is a heading, and
// stays with the lines under it.
func Passages(words []Word) iter.Seq[[]Word] {
	return func(yield func([]Word) bool) {
		start, end, headed := 0, 0, false
		for sentence := range Sentences(words) {
			if end > start && !goesOn(words[start:end], sentence[0], headed) {
				if !yield(words[start:end:end]) {
					return
				}
				start, headed = end, false
			}
			end += len(sentence)
			headed = headed || words[end-1].Form == ":"
		}
		if end > start {
			yield(words[start:end])
		}
	}
}

func goesOn(passage []Word, next Word, headed bool) bool {
	last := passage[len(passage)-1]
	switch {
	case len(passage) >= maxPassageWords:
		return false
	case last.Form == ":":
		return true
	case next.Breaks > 1:
		return false
	case headed, !isClosed(passage):
		return true
	}
	return last.Form == "." && len(passage) > 1 && mayBeAbbreviation(passage, next)
}

// isClosed reports whether closing punctuation follows the last letter of the words.
func isClosed(words []Word) bool {
	for i := len(words) - 1; i >= 0 && (words[i].Kind == Punctuation || words[i].Kind == Symbol); i-- {
		if words[i].Kind == Punctuation && closes(words, i) {
			return true
		}
	}
	return false
}

// mayBeAbbreviation judges the word before the full stop that ends the passage.
func mayBeAbbreviation(passage []Word, next Word) bool {
	const longest, longestTitle, longestBeforeCapital = 7, 5, 4
	word, stop := passage[len(passage)-2], passage[len(passage)-1]
	letters := utf8.RuneCountInString(word.Form)
	switch {
	case word.Kind != Alphanumeric || word.End < stop.Start || letters > longest:
		return false
	case !startsUpper(next.Form), startsUpper(word.Form) && letters <= longestTitle:
		return true
	}
	return letters <= longestBeforeCapital && len(passage) < maxWordsBeforeCapital
}

func startsUpper(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(r)
}
