package graph

import (
	"cmp"
	"slices"
	"sort"
)

// Tidy orders opinions as their expressions stand in the text and, where two
// overlap in every role, keeps the more confident. It reuses the slice.
func Tidy(opinions []Opinion) []Opinion {
	slices.SortStableFunc(opinions, func(a, b Opinion) int {
		return cmp.Or(
			cmp.Compare(a.Expression.start(), b.Expression.start()),
			cmp.Compare(a.Target.start(), b.Target.start()),
			cmp.Compare(a.Holder.start(), b.Holder.start()),
		)
	})
	repeat := make([]bool, len(opinions))
	for i := range opinions {
		end := opinions[i].Expression.end()
		for j := i + 1; !repeat[i] && j < len(opinions) && opinions[j].Expression.start() < end; j++ {
			if !repeat[j] && opinions[i].Overlaps(&opinions[j]) {
				repeat[i] = opinions[i].Confidence < opinions[j].Confidence
				repeat[j] = !repeat[i]
			}
		}
	}
	kept := opinions[:0]
	for i, o := range opinions {
		if !repeat[i] {
			kept = append(kept, o)
		}
	}
	return kept
}

// WidenToTokens returns the opinions with every fragment grown to cover whole
// space-separated tokens of text, as the task's official scorer needs, and
// without the repeats that this makes.
func WidenToTokens(text string, opinions []Opinion) []Opinion {
	if len(opinions) == 0 {
		return opinions
	}
	spaces := []int{-1}
	for i := range len(text) {
		if text[i] == ' ' {
			spaces = append(spaces, i)
		}
	}
	spaces = append(spaces, len(text))

	widened := slices.Clone(opinions)
	for i := range widened {
		for _, role := range Roles {
			var span Span
			for _, f := range widened[i].Span(role) {
				f.Start = spaces[sort.SearchInts(spaces, f.Start)-1] + 1
				f.End = spaces[sort.SearchInts(spaces, f.End)]
				span = span.Append(f)
			}
			widened[i].SetSpan(role, span)
		}
	}
	return Tidy(widened)
}
