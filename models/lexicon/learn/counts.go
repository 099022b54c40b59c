package learn

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sentigraph/sentigraph/models/lexicon"
)

// counts is a corpus in its final order: classes by name, terms by frequency.
type counts struct {
	labels, terms   []string
	occurrences     []int
	all, kept, held table
	sample          []heldDocument
}

func (c *corpus) counts(minCount int) (*counts, error) {
	switch len(c.labels) {
	case 0:
		return nil, errors.New("no labelled documents to learn from")
	case 1:
		return nil, fmt.Errorf("every document is of the single class %q: a lexicon needs two or more", c.labels[0])
	}
	out := &counts{labels: slices.Sorted(slices.Values(c.labels))}
	var order []int
	for term, n := range c.occurrences {
		if n > 0 {
			order = append(order, term)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(c.occurrences[b]-c.occurrences[a], a-b) })
	rank := make([]int32, len(c.occurrences))
	for i, term := range order {
		rank[term] = int32(i)
		out.terms, out.occurrences = append(out.terms, c.name(term)), append(out.occurrences, c.occurrences[term])
	}
	gather := func(rows ...[]float64) []float64 {
		total := make([]float64, len(order))
		for _, row := range rows {
			for term, count := range row {
				if count > 0 {
					total[rank[term]] += count
				}
			}
		}
		return total
	}
	for _, label := range out.labels {
		class := slices.Index(c.labels, label)
		rows := [][]float64{c.kept[class], c.balancedKept[class], c.held[class], c.balancedHeld[class]}
		all := gather(rows...)
		if sum(all) == 0 {
			return nil, fmt.Errorf("the class %q is empty: no document of it has a word", label)
		}
		out.all, out.kept, out.held = append(out.all, all), append(out.kept, gather(rows[:2]...)), append(out.held, gather(rows[2:]...))
	}
	if out.occurrences[0] < minCount {
		return nil, fmt.Errorf("no word occurs %d times: lower the least count", minCount)
	}
	for _, document := range c.sample {
		held := heldDocument{terms: make([]int32, len(document.terms))}
		for i, term := range document.terms {
			held.terms[i] = rank[term]
		}
		for _, class := range document.classes {
			held.classes = append(held.classes, slices.Index(out.labels, c.labels[class]))
		}
		out.sample = append(out.sample, held)
	}
	return out, nil
}

// smooth returns each class's distribution over the terms, and the whole
// corpus's. Each term gains extra occurrences, shared among the classes by their
// size; adding the same to each class would push rare words to the smallest.
func (t table) smooth(extra float64) (classes table, background []float64) {
	var size float64
	for _, row := range t {
		size += sum(row)
	}
	smoothedSize := size + extra*float64(len(t[0]))
	background = make([]float64, len(t[0]))
	for _, row := range t {
		share := sum(row) / size
		distribution := make([]float64, len(row))
		for term, count := range row {
			distribution[term] = (count/share + extra) / smoothedSize
			background[term] += share * distribution[term]
		}
		classes = append(classes, distribution)
	}
	return classes, background
}

// logShares returns scale times the logarithm of each class's share of the words.
func (t table) logShares(scale float64) []float64 {
	shares := make([]float64, len(t))
	for class, row := range t {
		shares[class] = sum(row)
	}
	size := sum(shares)
	for class, share := range shares {
		shares[class] = scale * math.Log(share/size)
	}
	return shares
}

// lexicon returns the terms that occur often enough, with the rows that fill sets.
func (c *counts) lexicon(o Options, fill func(row []float64, term int), bias []float64, notes ...string) *lexicon.Lexicon {
	size := len(c.terms)
	for c.occurrences[size-1] < o.MinCount {
		size--
	}
	row := make([]float64, len(c.labels)+1)
	values := make([]float32, 0, size*len(row))
	for term := range size {
		fill(row, term)
		values = o.appendRounded(values, row...)
	}
	header := lexicon.Header{Labels: c.labels, Bias: o.appendRounded(nil, bias...), Notes: append(o.notes(), notes...)}
	return lexicon.New(header, slices.Clone(c.terms[:size]), values)
}
