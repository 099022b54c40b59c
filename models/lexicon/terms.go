package lexicon

import (
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/internal/negation"
)

// NegationPrefix starts the term of a word that stands in a negation's scope, which
// runs from a negator to the next punctuation or symbol.
const NegationPrefix = negation.Prefix

// TermsOf returns the term of each word of a document: a word in lower case, or a
// punctuation mark, emoji or emoticon.
//
// The language is not known, so a negator that is an ordinary word elsewhere, such as
// Spanish "sin", counts only within eight words of a common word of its language. "No"
// always counts, which is wrong in Portuguese, and a negator that follows its word,
// such as Basque "gabe", is missed.
func TermsOf(document string) []string {
	words := text.Words(document)
	return negation.AppendTerms(make([]string, 0, len(words)), words)
}
