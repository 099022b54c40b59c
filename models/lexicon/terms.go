package lexicon

import (
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/internal/negation"
)

// NegationPrefix starts the term of a word that stands in a negation's scope, which
// runs from a negator to the next punctuation or symbol.
const NegationPrefix = negation.Prefix

// TermsOf returns the term of each word of a document.
func TermsOf(document string) []string {
	words := text.Words(document)
	return negation.AppendTerms(make([]string, 0, len(words)), words)
}
