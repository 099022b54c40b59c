package train

import (
	"math/rand/v2"
	"slices"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

// Corpora have few line breaks. A model that reads passages must tell one inside a
// sentence from one between sentences, so each epoch makes some of both kinds.
const (
	joinedShare, linesPerPassage = 0.18, 3
	wrappedShare                 = 0.15
	narrowest, widest            = 16, 80 // columns
)

// varyLayout returns the examples of one set, some joined and some wrapped. Their
// number does not depend on chance, so every epoch has as many steps.
func varyLayout(examples []*network.Example, random *rand.Rand) (varied []*network.Example) {
	if examples[0].SoftTargets == nil { // soft targets hold only for their own words
		for range int(joinedShare * float64(len(examples)) / linesPerPassage) {
			varied, examples = append(varied, joinLines(examples[:linesPerPassage], random)), examples[linesPerPassage:]
		}
	}
	for _, e := range examples {
		if random.Float64() < wrappedShare {
			e = wrap(e, narrowest+random.IntN(widest-narrowest))
		}
		varied = append(varied, e)
	}
	return varied
}

// joinLines makes one passage of the examples: mostly as lines without full stops,
// and otherwise as running text.
func joinLines(examples []*network.Example, random *rand.Rand) *network.Example {
	joined := &network.Example{Gold: examples[0].Gold, Style: examples[0].Style}
	joined.Opinions = nil
	asLines, offset := random.IntN(5) > 0, 0
	for _, e := range examples {
		words, first := e.Words, len(joined.Words)
		if asLines && endsInSpareStop(e) {
			words = words[:len(words)-1]
		}
		for _, w := range words {
			w.Start, w.End = w.Start+offset, w.End+offset
			joined.Words = append(joined.Words, w)
		}
		offset = joined.Words[len(joined.Words)-1].End + 1
		joined.Words[first].Breaks = 0
		if asLines || words[len(words)-1].Kind != text.Punctuation {
			joined.Words[first].Breaks = 1
		}
		for _, o := range e.Opinions {
			for _, role := range graph.Roles {
				o.SetSpan(role, o.Span(role).Shifted(first))
			}
			joined.Opinions = append(joined.Opinions, o)
		}
	}
	return joined
}

// endsInSpareStop reports whether the last word is a full stop that is in no span.
func endsInSpareStop(e *network.Example) bool {
	last := len(e.Words) - 1
	stop := graph.Span{{Start: last, End: last + 1}}
	return last > 0 && (e.Words[last].Form == "." || e.Words[last].Form == "。") &&
		!slices.ContainsFunc(e.Opinions, func(o graph.Opinion) bool {
			return o.Holder.Overlaps(stop) || o.Target.Overlaps(stop) || o.Expression.Overlaps(stop)
		})
}

// wrap returns the example with its lines broken at spaces, to fit the columns.
func wrap(e *network.Example, columns int) *network.Example {
	wrapped := *e
	wrapped.Words = slices.Clone(e.Words)
	column := 0
	for i, w := range e.Words {
		width, spaced := utf8.RuneCountInString(w.Form), i > 0 && e.Words[i-1].End < w.Start
		if spaced {
			width++
		}
		if column += width; w.Breaks > 0 || spaced && column > columns {
			wrapped.Words[i].Breaks, column = 1, width
		}
	}
	return &wrapped
}
