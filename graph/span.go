package graph

import (
	"cmp"
	"slices"
	"strings"
)

// A Fragment is the half-open range [Start, End) of a text's bytes.
type Fragment struct{ Start, End int }

// Overlaps reports whether the fragments share a position.
func (f Fragment) Overlaps(g Fragment) bool { return f.Start < g.End && g.Start < f.End }

// A Span is the fragments that make up a holder, target or expression, ordered
// by start. Most have one; "not ... at all" has two; an absent span has none.
type Span []Fragment

// Sort orders the fragments by start, then by end.
func (s Span) Sort() {
	slices.SortFunc(s, func(a, b Fragment) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
}

// Overlaps reports whether the spans share a position.
func (s Span) Overlaps(t Span) bool {
	for len(s) > 0 && len(t) > 0 {
		switch {
		case s[0].Overlaps(t[0]):
			return true
		case s[0].End <= t[0].End:
			s = s[1:]
		default:
			t = t[1:]
		}
	}
	return false
}

// Text returns the span's fragments of text, joined by spaces.
func (s Span) Text(text string) string {
	parts := make([]string, len(s))
	for i, f := range s {
		parts[i] = text[f.Start:f.End]
	}
	return strings.Join(parts, " ")
}

// Append adds f, which starts no earlier than the last fragment, joining the
// two if they touch.
func (s Span) Append(f Fragment) Span {
	if last := len(s) - 1; last >= 0 && f.Start <= s[last].End {
		s[last].End = max(s[last].End, f.End)
		return s
	}
	return append(s, f)
}

func (s Span) start() int {
	if len(s) == 0 {
		return -1
	}
	return s[0].Start
}

func (s Span) end() int {
	if len(s) == 0 {
		return -1
	}
	return s[len(s)-1].End
}

// Shifted returns a copy of the span, moved by an offset.
func (s Span) Shifted(by int) (moved Span) {
	for _, f := range s {
		moved = append(moved, Fragment{Start: f.Start + by, End: f.End + by})
	}
	return moved
}
