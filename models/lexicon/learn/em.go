package learn

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/models/lexicon"
)

// Options are the settings of the learners. Start from DefaultOptions.
type Options struct {
	// Lambda is the weight, in (0, 1], of each class's own model in its mixture.
	// If it is 0, it is chosen on held-out documents.
	Lambda float64
	// ByPerplexity chooses a λ for each class by its perplexity, and not one for
	// all by how well the lexicon ranks the classes of a document.
	ByPerplexity bool
	// Smoothing is the number of neutral occurrences added to each term's own.
	Smoothing float64
	// MinCount is how often a term must occur to get a row.
	MinCount int
	// Digits is the number of decimal places that values keep.
	Digits int
}

// DefaultOptions returns the settings of "sentigraph lexicon learn".
func DefaultOptions() Options { return Options{Smoothing: 4, MinCount: 1, Digits: 6} }

// Check returns an error that names a setting out of its range.
func (o Options) Check() error {
	switch {
	case !(o.Lambda >= 0 && o.Lambda <= 1):
		return fmt.Errorf("λ is %g: it must be above 0 and at most 1", o.Lambda)
	case !(o.Smoothing >= 1e-9 && o.Smoothing <= 1e9):
		return fmt.Errorf("the smoothing is %g: it must be above 0", o.Smoothing)
	case o.MinCount < 1:
		return fmt.Errorf("the least count is %d: it must be 1 or more", o.MinCount)
	case o.Digits < 1 || o.Digits > 9:
		return fmt.Errorf("%d digits: use 1 to 9", o.Digits)
	}
	return nil
}

func (o Options) round(v float64) float32 {
	unit := math.Pow10(o.Digits)
	return float32(math.Round(v*unit)/unit + 0) // + 0 turns -0 into 0
}

// A Model is a lexicon that EM learned, with how it was chosen.
type Model struct {
	Lexicon *lexicon.Lexicon
	// Lambdas has the λ of each class, in the order of the lexicon's labels.
	Lambdas []float64
	// Curve has a point for each λ that was tried: none if λ was given, or if too
	// few documents were held out to choose it.
	Curve []Point

	counts  *counts
	mixture *mixture
}

// EM learns a lexicon by fitting a unigram mixture to each class.
func (c *Corpus) EM(o Options) (*Model, error) {
	counts, err := c.checkedCounts(o)
	if err != nil {
		return nil, err
	}
	m := &Model{counts: counts}
	if o.Lambda == 0 {
		m.Curve = counts.curve(o)
	}
	m.Lambdas = chooseLambdas(m.Curve, len(counts.labels), o)
	frequencies, background := counts.all.smooth(o.Smoothing)
	m.mixture = fitMixture(frequencies, background, m.Lambdas)
	lambdas := make([]string, len(m.Lambdas))
	for class, lambda := range m.Lambdas {
		lambdas[class] = fmt.Sprintf("%s=%g", counts.labels[class], lambda)
	}
	m.Lexicon = counts.lexicon(o, m.mixture.row, "method: em", "lambda: "+strings.Join(lambdas, " "))
	return m, nil
}

// PMI learns a lexicon of each term's pointwise mutual information with each
// class, in bits. That with the whole corpus, the background, is 0.
func (c *Corpus) PMI(o Options) (*lexicon.Lexicon, error) {
	counts, err := c.checkedCounts(o)
	if err != nil {
		return nil, err
	}
	frequencies, background := counts.all.smooth(o.Smoothing)
	return counts.lexicon(o, func(row []float64, term int) {
		for class, f := range frequencies {
			row[class] = math.Log2(f[term] / background[term])
		}
	}, "method: pmi"), nil
}

func (c *Corpus) checkedCounts(o Options) (*counts, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	counts, err := c.counts()
	if err == nil && counts.occurrences[0] < o.MinCount {
		return nil, fmt.Errorf("no word occurs %d times: lower the least count", o.MinCount)
	}
	return counts, err
}

func (c *counts) lexicon(o Options, fill func(row []float64, term int), notes ...string) *lexicon.Lexicon {
	size := len(c.terms)
	for c.occurrences[size-1] < o.MinCount {
		size--
	}
	row := make([]float64, len(c.labels)+1)
	values := make([]float32, 0, size*len(row))
	for term := range size {
		fill(row, term)
		for _, v := range row {
			values = append(values, o.round(v))
		}
	}
	notes = append(notes, fmt.Sprintf("smoothing: %g", o.Smoothing))
	return lexicon.New(c.labels, slices.Clone(c.terms[:size]), values, notes)
}
