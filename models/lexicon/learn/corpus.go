// Package learn makes lexicons from documents, in one pass over them and in
// memory that grows with the vocabulary alone.
package learn

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

const (
	// MaxClasses is the most classes that a corpus may have.
	MaxClasses = 256
	// One document in holdOutEvery is held out while λ is chosen.
	holdOutEvery = 10
	// Ranking is measured on the first sampleTerms terms of sampleSize of those.
	sampleSize, sampleTerms = 5000, 400
)

// A table holds a number for each class and term. Rows may be short of zeros.
type table [][]float64

// A Corpus counts the terms of labelled documents. Its zero value is empty.
type Corpus struct {
	// Term 2i is words[i], and term 2i+1 is its negation.
	words       []string
	ids         map[string]int32
	occurrences []int

	labels    []string
	documents []int
	added     int
	// kept and held count the documents that are not held out and those that are,
	// since the last Balance; balancedKept and balancedHeld, those before it.
	kept, held, balancedKept, balancedHeld table

	sample  []heldDocument
	offered int
	random  rand.PCG

	wordBuffer []text.Word
	termBuffer []int32
}

type heldDocument struct {
	terms   []int32
	classes []int
}

// Add counts a document towards each of its labels.
func (c *Corpus) Add(document string, labels []string) error {
	classes := make([]int, len(labels))
	for i, label := range labels {
		var err error
		if classes[i], err = c.class(label); err != nil {
			return err
		}
	}
	terms := c.terms(document)
	c.added++
	// A hash of the position, since files often cycle through their classes.
	isHeld := (uint64(c.added)*0x9e3779b97f4a7c15>>32)*holdOutEvery>>32 == 0
	counts := c.kept
	if isHeld {
		counts = c.held
		c.offer(terms, classes)
	}
	for _, class := range classes {
		c.documents[class]++
		row := lengthen(counts[class], len(c.occurrences))
		for _, term := range terms {
			row[term]++
		}
		counts[class] = row
	}
	return nil
}

func lengthen(row []float64, n int) []float64 { return append(row, make([]float64, n-len(row))...) }

func (c *Corpus) class(label string) (int, error) {
	if class := slices.Index(c.labels, label); class >= 0 {
		return class, nil
	}
	switch {
	case label == "" || strings.EqualFold(label, lexicon.Background) || strings.ContainsFunc(label, unicode.IsControl):
		return 0, fmt.Errorf("a class cannot be named %.40q: map it to another name", label)
	case len(c.labels) == MaxClasses:
		return 0, fmt.Errorf("more than %d classes, such as %.40q: is that the right column?", MaxClasses, label)
	}
	c.labels, c.documents = append(c.labels, strings.Clone(label)), append(c.documents, 0)
	for _, t := range []*table{&c.kept, &c.held, &c.balancedKept, &c.balancedHeld} {
		*t = append(*t, nil)
	}
	return len(c.labels) - 1, nil
}

// terms returns the numbers of a document's terms, valid until the next call.
func (c *Corpus) terms(document string) []int32 {
	if c.ids == nil {
		c.ids = map[string]int32{}
	}
	c.wordBuffer, c.termBuffer = text.AppendWords(c.wordBuffer[:0], document), c.termBuffer[:0]
	var marker lexicon.Marker
	for i := range c.wordBuffer {
		word, negated := marker.Term(c.wordBuffer, i)
		term, ok := c.ids[string(word)]
		if !ok {
			term = int32(len(c.occurrences))
			c.words, c.occurrences = append(c.words, string(word)), append(c.occurrences, 0, 0)
			c.ids[c.words[term/2]] = term
		}
		if negated {
			term++
		}
		c.occurrences[term]++
		c.termBuffer = append(c.termBuffer, term)
	}
	return c.termBuffer
}

// offer keeps a uniform sample of the held-out documents, by reservoir sampling.
func (c *Corpus) offer(terms []int32, classes []int) {
	c.offered++
	slot := len(c.sample)
	if slot < sampleSize {
		c.sample = append(c.sample, heldDocument{})
	} else if slot = int(c.random.Uint64() % uint64(c.offered)); slot >= sampleSize {
		return
	}
	c.sample[slot] = heldDocument{slices.Clone(terms[:min(len(terms), sampleTerms)]), classes}
}

// Balance weights the documents added since its last call so that each of their
// classes has the same number of words. Called after each source, it keeps a
// language or a topic from taking on the valence of its commonest class.
//
// That number is the harmonic mean of the classes' own, as in Mantel and
// Haenszel's weights: a source counts for little if one of its classes is tiny.
func (c *Corpus) Balance() {
	sizes := make([]float64, len(c.labels))
	var present, reciprocals float64
	for class := range sizes {
		if sizes[class] = sum(c.kept[class]) + sum(c.held[class]); sizes[class] > 0 {
			present++
			reciprocals += 1 / sizes[class]
		}
	}
	move := func(to, from table, class int) {
		to[class] = lengthen(to[class], len(c.occurrences))
		weight := present / reciprocals / sizes[class]
		for term, count := range from[class] {
			to[class][term] += weight * count
		}
		clear(from[class])
	}
	for class, size := range sizes {
		if size > 0 {
			move(c.balancedKept, c.kept, class)
			move(c.balancedHeld, c.held, class)
		}
	}
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

// counts is a corpus in its final order: classes by name, terms by frequency.
type counts struct {
	labels, terms   []string
	occurrences     []int
	all, kept, held table
	sample          []heldDocument
}

func (c *Corpus) counts() (*counts, error) {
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
		name := c.words[term/2]
		if term%2 == 1 {
			name = lexicon.NegationPrefix + name
		}
		rank[term] = int32(i)
		out.terms, out.occurrences = append(out.terms, name), append(out.occurrences, c.occurrences[term])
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
