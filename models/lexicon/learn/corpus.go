package learn

import (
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
	// MaxClasses bounds the memory that a column of ids, taken for labels, can cost.
	MaxClasses = 256
	// One document in holdOutEvery is held out while λ is chosen.
	holdOutEvery = 10
	// Ranking is measured on the first sampleTerms terms of sampleSize of those.
	sampleSize, sampleTerms = 5000, 400
)

// ErrManyClasses is the cause of an error about a class past MaxClasses.
var ErrManyClasses = errors.New("the labels are in the wrong column, or there are more than 256 classes")

// A table holds a number for each class and term. Rows may be short of zeros.
type table [][]float64

// A corpus counts the terms of labelled documents. Its zero value is empty.
type corpus struct {
	vocabulary

	labels []string
	added  int
	// kept and held count the documents that are not held out and those that are,
	// since the last balance; balancedKept and balancedHeld, those before it.
	kept, held, balancedKept, balancedHeld table

	sample  []heldDocument
	offered int
	random  rand.PCG
}

type heldDocument struct {
	terms   []int32
	classes []int
}

// add counts a document towards each of its labels.
func (c *corpus) add(words []text.Word, labels []string) error {
	classes := make([]int, len(labels))
	for i, label := range labels {
		var err error
		if classes[i], err = c.class(label); err != nil {
			return err
		}
	}
	terms := c.terms(words)
	c.added++
	// A hash of the position, since files often cycle through their classes.
	isHeld := (uint64(c.added)*0x9e3779b97f4a7c15>>32)*holdOutEvery>>32 == 0
	counts := c.kept
	if isHeld {
		counts = c.held
		c.offer(terms, classes)
	}
	c.count(counts, terms, classes...)
	return nil
}

func (c *corpus) count(counts table, terms []int32, classes ...int) {
	for _, term := range terms {
		c.occurrences[term]++
	}
	for _, class := range classes {
		row := lengthen(counts[class], len(c.occurrences))
		for _, term := range terms {
			row[term]++
		}
		counts[class] = row
	}
}

func lengthen(row []float64, n int) []float64 { return append(row, make([]float64, n-len(row))...) }

func (c *corpus) class(label string) (int, error) {
	if class := slices.Index(c.labels, label); class >= 0 {
		return class, nil
	}
	switch {
	case label == "" || strings.EqualFold(label, lexicon.Background) || strings.ContainsFunc(label, unicode.IsControl):
		return 0, fmt.Errorf("a class cannot be named %.40q: map it to another name", label)
	case len(c.labels) == MaxClasses:
		return 0, fmt.Errorf("%w, such as %.40q", ErrManyClasses, label)
	}
	c.labels = append(c.labels, strings.Clone(label))
	for _, t := range []*table{&c.kept, &c.held, &c.balancedKept, &c.balancedHeld} {
		*t = append(*t, nil)
	}
	return len(c.labels) - 1, nil
}

// offer keeps a uniform sample of the held-out documents, by reservoir sampling.
func (c *corpus) offer(terms []int32, classes []int) {
	c.offered++
	slot := len(c.sample)
	if slot < sampleSize {
		c.sample = append(c.sample, heldDocument{})
	} else if slot = int(c.random.Uint64() % uint64(c.offered)); slot >= sampleSize {
		return
	}
	c.sample[slot] = heldDocument{slices.Clone(terms[:min(len(terms), sampleTerms)]), classes}
}

// balance gives each class the harmonic mean of the classes' sizes, as Mantel and
// Haenszel's weights do: a source counts for little if one of its classes is tiny.
func (c *corpus) balance() {
	sizes := make([]float64, len(c.labels))
	var present, reciprocals float64
	for class := range sizes {
		sizes[class] = sum(c.kept[class]) + sum(c.held[class])
		if sizes[class] > 0 {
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
