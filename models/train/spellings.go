package train

import (
	"cmp"

	"github.com/sentigraph/sentigraph/internal/spelling"
	"github.com/sentigraph/sentigraph/internal/text"
)

// recordSpellings adds the corpus's spellings to those of a model on n-grams. One that
// goes on from a model without a record gets none, since it knows more than that would say.
func (t *trainer) recordSpellings() {
	if t.model.Config.Encoder.Name != "" || t.Init != nil && t.model.Spellings == nil {
		return
	}
	sentences := func(yield func([]text.Word) bool) {
		for _, set := range t.corpus.sets {
			for _, e := range set.examples {
				if !yield(e.Words) {
					return
				}
			}
		}
	}
	t.model.Spellings = cmp.Or(t.model.Spellings, new(spelling.Record)).Extended(sentences, t.corpus.held)
}
