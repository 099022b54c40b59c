package network

import (
	"slices"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
)

// SplitCharacters moves a taught example from its teacher's words to those that n-grams
// read. A transformer joins the characters of scripts without spaces into its pieces,
// and a student that learned from those would never meet them again.
func (e *Example) SplitCharacters() {
	var words []text.Word
	starts := make([]int, len(e.Words)+1) // of each of the teacher's words, in words
	for i, w := range e.Words {
		words = appendCharacters(words, e.Text, w)
		starts[i+1] = len(words)
	}
	if len(words) == len(e.Words) {
		return
	}
	soft := *e.SoftTargets
	for _, role := range graph.Roles {
		soft.Tags[role] = splitTags(soft.Tags[role], starts)
		spans := slices.Clone(soft.Relations.Spans[role])
		for i, span := range spans {
			spans[i].Fragment = graph.Fragment{Start: starts[span.Start], End: starts[span.End]}
		}
		soft.Relations.Spans[role] = spans
	}
	e.Words, e.SoftTargets = words, &soft
}

func appendCharacters(words []text.Word, s string, w text.Word) []text.Word {
	if w.Kind != text.Unspaced {
		return append(words, w)
	}
	first := len(words)
	words = text.AppendWords(words, s[w.Start:w.End])
	for i := first; i < len(words); i++ {
		words[i].Start, words[i].End = words[i].Start+w.Start, words[i].End+w.Start
	}
	words[first].Breaks = w.Breaks
	return words
}

// splitTags gives a word's first character its tag. The others are Inside, unless
// that tag is Outside.
func splitTags(words []nn.Pairs, starts []int) []nn.Pairs {
	characters := make([]nn.Pairs, 0, starts[len(words)])
	for t, pairs := range words {
		if t > 0 && starts[t]-starts[t-1] > 1 {
			for tag, probability := range pairs[graph.Begin] {
				pairs[graph.Inside][tag] += probability
			}
			clear(pairs[graph.Begin][:])
		}
		for range starts[t+1] - starts[t] {
			characters, pairs = append(characters, pairs), continued(pairs)
		}
	}
	return characters
}

// continued returns the distribution of the next character of the same word.
func continued(pairs nn.Pairs) (next nn.Pairs) {
	for _, row := range pairs {
		next[graph.Outside][graph.Outside] += row[graph.Outside]
		next[graph.Begin][graph.Inside] += row[graph.Begin]
		next[graph.Inside][graph.Inside] += row[graph.Inside]
	}
	return next
}
