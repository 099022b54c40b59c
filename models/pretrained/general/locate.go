package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/text"
)

// quotes has the fragments of each role of an opinion, as they were written.
type quotes [len(graph.Roles)][]string

// What counts against a choice of places, in bytes of distance.
const (
	reusedCost      = 3
	sentenceEndCost = 40
	overlapCost     = 1000
)

// locate finds the places of an opinion's quotes that lie nearest to each other.
// Between equals it takes an expression that the document's opinions do not yet use.
func locate(doc graph.Document, q quotes) (best graph.Opinion, err error) {
	words := text.Words(doc.Text)
	var places [len(graph.Roles)][]graph.Span
	for _, role := range graph.Roles {
		if places[role], err = spansOf(doc.Text, words, q[role]); err != nil {
			return best, err
		}
	}
	var starts []int
	for sentence := range text.Sentences(words) {
		starts = append(starts, sentence[0].Start)
	}
	least := math.MaxInt
	for _, expression := range places[graph.Expression] {
		o, cost := graph.Opinion{Expression: expression}, expression[len(expression)-1].Start-expression[0].Start
		if slices.ContainsFunc(doc.Opinions, func(o graph.Opinion) bool { return o.Expression.Overlaps(expression) }) {
			cost += reusedCost
		}
		for _, role := range []graph.Role{graph.Target, graph.Holder} {
			if len(places[role]) > 0 {
				away := func(s graph.Span) int { return distance(expression, s, starts) }
				nearest := slices.MinFunc(places[role], func(a, b graph.Span) int { return cmp.Compare(away(a), away(b)) })
				o.SetSpan(role, nearest)
				cost += away(nearest)
			}
		}
		if cost < least {
			best, least = o, cost
		}
	}
	return best, nil
}

func distance(a, b graph.Span, sentenceStarts []int) int {
	if a.Overlaps(b) {
		return overlapCost
	}
	from, to := min(a[len(a)-1].End, b[len(b)-1].End), max(a[0].Start, b[0].Start)
	cost := max(to-from, 0)
	for _, start := range sentenceStarts {
		if from <= start && start <= to {
			cost += sentenceEndCost
		}
	}
	return cost
}

// spansOf returns a span for each place of the first fragment, in which each other
// fragment is the next of its kind or, failing that, the last.
func spansOf(s string, words []text.Word, fragments []string) (spans []graph.Span, err error) {
	for i, fragment := range fragments {
		places := placesOf(s, words, fragment)
		if len(places) == 0 {
			return nil, fmt.Errorf("%q is not in the text", fragment)
		}
		if i == 0 {
			spans = make([]graph.Span, len(places))
		}
		for j, span := range spans {
			next := j
			if i > 0 {
				next = slices.IndexFunc(places, func(f graph.Fragment) bool { return f.Start >= span[len(span)-1].End })
				next = (next + len(places)) % len(places)
			}
			if place := (graph.Span{places[next]}); !span.Overlaps(place) {
				spans[j] = append(span, place...)
				spans[j].Sort()
			}
		}
	}
	return spans, nil
}

// placesOf returns where the quote stands as whole words or, if nowhere, at all.
func placesOf(s string, words []text.Word, quote string) []graph.Fragment {
	var all, whole []graph.Fragment
	for from := 0; quote != ""; {
		i := strings.Index(s[from:], quote)
		if i < 0 {
			break
		}
		f := graph.Fragment{Start: from + i, End: from + i + len(quote)}
		all, from = append(all, f), f.End
		if !slices.ContainsFunc(words, func(w text.Word) bool {
			return w.Start < f.Start && f.Start < w.End || w.Start < f.End && f.End < w.End
		}) {
			whole = append(whole, f)
		}
	}
	if len(whole) > 0 {
		return whole
	}
	return all
}
