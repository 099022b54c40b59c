package network

import (
	"iter"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/text"
)

const (
	maxWindowWords = 200 // the longest sentences of the training data
	coreWords      = 80
	contextWords   = 24
)

// A window is the words that the model reads at once: a sentence or a passage, or a
// part of a very long one. Parts overlap, but their cores do not, and an opinion belongs
// to the window in whose core its expression starts.
type window struct {
	words []text.Word
	core  graph.Fragment // in bytes of the text
}

func (c Config) windows(s string) iter.Seq[window] {
	split := text.Sentences
	if c.Passages {
		split = text.Passages
	}
	return func(yield func(window) bool) {
		for sentence := range split(text.Words(s)) {
			step := len(sentence)
			if step > maxWindowWords {
				step = coreWords
			}
			for start := 0; start < len(sentence); start += step {
				from, to := max(start-contextWords, 0), min(start+step+contextWords, len(sentence))
				core := graph.Fragment{Start: sentence[start].Start, End: sentence[min(start+step, to)-1].End}
				if !yield(window{sentence[from:to], core}) {
					return
				}
			}
		}
	}
}

func (w window) owns(o graph.Opinion) bool {
	start := w.words[o.Expression[0].Start].Start
	return w.core.Start <= start && start < w.core.End
}

// bytes is roughly the work of reading the window.
func (w window) bytes() (n int) {
	for _, word := range w.words {
		n += len(word.Form) + 1
	}
	return n
}

// toBytes converts a span from the window's words to the text's bytes.
func (w window) toBytes(words graph.Span) (span graph.Span) {
	for _, f := range words {
		span = append(span, graph.Fragment{Start: w.words[f.Start].Start, End: w.words[f.End-1].End})
	}
	return span
}

// toWords returns the words of the window that a span of the text's bytes touches.
func (w window) toWords(bytes graph.Span) (span graph.Span) {
	for i, word := range w.words {
		if bytes.Overlaps(graph.Span{{Start: word.Start, End: word.End}}) {
			span = span.Append(graph.Fragment{Start: i, End: i + 1})
		}
	}
	return span
}
