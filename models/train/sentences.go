package train

import (
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

// A Sentence is what a [Predictor] of another design learns from. Its opinions'
// fragments count words.
type Sentence struct {
	Words    []Word
	Opinions []graph.Opinion
}

// A Word is a range of a text's bytes. Its Form is in NFKC, with plain quotes.
type Word struct {
	Start, End int
	Form       string
}

// Sentences splits a document as training does for a model without passages.
func Sentences(doc graph.Document) (sentences []Sentence) {
	for _, e := range network.Examples(network.Config{}, doc) {
		words := make([]Word, len(e.Words))
		for i, w := range e.Words {
			words[i] = Word{w.Start, w.End, w.Form}
		}
		sentences = append(sentences, Sentence{words, e.Opinions})
	}
	return sentences
}
