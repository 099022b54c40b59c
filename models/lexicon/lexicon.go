// Package lexicon holds word lists that give each word a valence for each class,
// such as a polarity or an emotion, and turns them into features for a tagger.
// Package learn makes them from documents.
//
// A lexicon's file is tab-separated UTF-8: lines that start with "# ", a header,
// and a row for each term, quoted as in CSV if it holds a quote or starts with #.
//
//	# sentigraph lexicon 1
//	# method: em
//	# bias: -0.7 -0.04
//	word	negative	positive	background
//	good	0.2	0.47	0.33
//	NOT_good	0.55	0.12	0.33
//
// A term is a lower-case word, two of them with a space between, or NOT_ and a
// word for that word after a negator. A term that says nothing about a class has
// the same value for it as for the background. The bias, which is optional, is
// each class's score for a text with no known term.
package lexicon

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/models/internal/negation"
)

// The labels of a lexicon of polarities.
const (
	Negative = "negative"
	Positive = "positive"
)

// A Lexicon is a matrix with a row for each term and a column for each class, then
// one for the background. It does not change, so it is safe for concurrent use.
type Lexicon struct {
	labels, notes, terms []string
	values, bias         []float32
	index                map[string]place
	hasPhrases           bool
	// features has a row of zeros, then one for each term.
	features []float32
}

// A place holds the row numbers, from 1, of a word and its negation; 0 is none.
type place struct{ plain, negated int32 }

func (p place) row(negated bool) int {
	if negated {
		return int(p.negated)
	}
	return int(p.plain)
}

// A Header is what a lexicon holds besides its rows.
type Header struct {
	Labels []string
	// Bias is nil, or has a number for each class that its score starts from.
	Bias []float32
	// Notes become the file's comments.
	Notes []string
}

// New returns a lexicon that owns its arguments. values holds a number for each
// class and the background, for each term. A term that is listed several times
// gets the mean of its rows.
func New(h Header, terms []string, values []float32) *Lexicon {
	width := len(h.Labels) + 1
	l := &Lexicon{
		labels: h.Labels, bias: h.Bias, notes: h.Notes, terms: terms[:0], values: values[:0],
		index: make(map[string]place, len(terms)),
	}
	repeats := map[int]float32{}
	for i, term := range terms {
		row := values[i*width:][:width]
		word, negated := strings.CutPrefix(term, NegationPrefix)
		p := l.index[word]
		if n := p.row(negated); n > 0 {
			repeats[n]++
			share := 1 / (repeats[n] + 1)
			for c, mean := range l.row(n) {
				l.row(n)[c] = mean*(1-share) + row[c]*share
			}
			continue
		}
		l.terms, l.values = append(l.terms, term), append(l.values, row...)
		if negated {
			p.negated = int32(len(l.terms))
		} else {
			p.plain = int32(len(l.terms))
		}
		l.index[word] = p
		l.hasPhrases = l.hasPhrases || strings.IndexByte(word, ' ') >= 0
	}
	l.features = centredRows(l.values, width)
	return l
}

// FromScores returns a lexicon of polarities, in which a term's positive value
// less its negative value is its score.
func FromScores(terms []string, scores []float32, notes ...string) *Lexicon {
	values := make([]float32, 0, 3*len(scores))
	for _, score := range scores {
		values = append(values, max(-score, 0), max(score, 0), 0)
	}
	return New(Header{Labels: []string{Negative, Positive}, Notes: notes}, terms, values)
}

func (l *Lexicon) row(n int) []float32 {
	width := len(l.labels) + 1
	return l.values[(n-1)*width : n*width : n*width]
}

// Labels returns the names of the classes, in the order of the columns.
func (l *Lexicon) Labels() []string { return slices.Clone(l.labels) }

// Class returns the column of a label, in any case.
func (l *Lexicon) Class(label string) (int, error) {
	class := slices.IndexFunc(l.labels, func(own string) bool { return strings.EqualFold(own, label) })
	if class < 0 {
		return 0, fmt.Errorf("the lexicon has no class %q: it has %s", label, strings.Join(l.labels, ", "))
	}
	return class, nil
}

// Terms returns the terms, in the order of the rows.
func (l *Lexicon) Terms() []string { return slices.Clone(l.terms) }

// Row returns a term's value for each class and for the background, or nil if
// it is unknown. But for its NOT_, the term may be in any case.
func (l *Lexicon) Row(term string) []float32 {
	word, negated := strings.CutPrefix(negation.Canonical(term), NegationPrefix)
	if n := l.index[word].row(negated); n > 0 {
		return slices.Clone(l.row(n))
	}
	return nil
}

// Top returns the n terms that favour a class most over the best of the others.
// Equal terms keep their order, which in a learned lexicon is by frequency.
func (l *Lexicon) Top(class, n int) []string {
	leads := make([]float64, len(l.terms))
	var order []int
	for i := range l.terms {
		row, rival := l.row(i+1), math.Inf(-1)
		for c, v := range row[:len(l.labels)] {
			if c != class {
				rival = max(rival, float64(v))
			}
		}
		leads[i] = float64(row[class]) - rival
		if leads[i] > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(leads[b], leads[a]) })
	top := make([]string, min(n, len(order)))
	for i := range top {
		top[i] = l.terms[order[i]]
	}
	return top
}
