package extract

import (
	"iter"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/text"
)

// split cuts s between passages into pieces of about size bytes, and yields each
// with its offset. Models read no more at a time, so the pieces have the
// opinions of the whole. An empty text is one piece.
func split(s string, size int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := 0; ; {
			end := start + firstPiece(s[start:], size)
			if !yield(start, s[start:end]) || end == len(s) {
				return
			}
			start = end
		}
	}
}

// firstPiece returns the start of the last passage in the first size bytes of s,
// looking further if there is none, or len(s) if s is short or has no such place.
func firstPiece(s string, size int) int {
	const (
		// Whether a sentence ends depends on the next words, and the last ones may be cut short.
		settledAfter = 4
		// Past this, the search would cost more memory than the model needs.
		maxSearch = 1 << 20
	)
	for ; size < len(s) && size <= maxSearch; size *= 2 {
		head := s[:size]
		if open := strings.LastIndexByte(head, '<'); open > strings.LastIndexByte(head, '>') && size-open < text.MaxTagBytes {
			head = head[:open] // half a tag would be read as words
		}
		words := text.Words(head)
		cut, next := 0, 0
		for passage := range text.Passages(words) {
			next += len(passage)
			if next+settledAfter < len(words) {
				cut = words[next].Start
			}
		}
		if cut > 0 {
			return cut
		}
	}
	return len(s)
}

// join returns the pieces' opinions, with offsets into the text that they were cut from.
func join(pieces []*piece) ([]graph.Opinion, error) {
	if len(pieces) == 1 {
		return pieces[0].opinions, pieces[0].err
	}
	var opinions []graph.Opinion
	for _, c := range pieces {
		if c.err != nil {
			return nil, c.err
		}
		for _, o := range c.opinions {
			for _, role := range graph.Roles {
				o.SetSpan(role, o.Span(role).Shifted(c.start))
			}
			opinions = append(opinions, o)
		}
	}
	return opinions, nil
}
