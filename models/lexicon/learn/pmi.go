package learn

import (
	"errors"
	"math"

	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

func (l *Learner) pmi() (*Model, error) {
	counts, err := l.corpus.counts(l.options.MinCount)
	if err != nil {
		return nil, err
	}
	return counts.pmi(l.options, counts.all.logShares(math.Log2E)), nil
}

// pmi leaves the background 0, which is a term's PMI with the whole corpus.
func (c *counts) pmi(o Options, bias []float64, notes ...string) *Model {
	frequencies, background := c.all.smooth(o.Smoothing)
	fill := func(row []float64, term int) {
		for class, f := range frequencies {
			row[class] = math.Log2(f[term] / background[term])
		}
	}
	return &Model{Lexicon: c.lexicon(o, fill, bias, notes...)}
}

// turney follows Turney, "Thumbs up or thumbs down?" (2002): a term's orientation
// is its PMI with the positive seeds less that with the negative ones, within ten
// words. With no part-of-speech tagger, any two adjacent words are a phrase.
type turney struct {
	*corpus
	options Options
	seeds   map[int32]int
	window  []int32
	phrase  []byte
}

func newTurney(c *corpus, o Options) *turney {
	for _, label := range []string{lexicon.Negative, lexicon.Positive} {
		_, _ = c.class(label) // both are valid names
	}
	return &turney{corpus: c, options: o, seeds: c.signs(o.Positive, o.Negative)}
}

func (t *turney) add(words []text.Word, _ []string) error {
	const near = 10
	terms := t.terms(words)
	for i, term := range terms {
		word, sign := plain(term)
		if sign *= t.seeds[word]; sign == 0 {
			continue
		}
		t.window = t.window[:0]
		start, end := max(i-near, 0), min(i+near+1, len(terms))
		for j := start; j < end; j++ {
			t.window = append(t.window, terms[j])
			if j > start && isLexical(words[j-1]) && isLexical(words[j]) {
				t.phrase = append(append(t.phrase[:0], t.words[terms[j-1]/2]...), ' ')
				t.phrase = append(t.phrase, t.words[terms[j]/2]...)
				t.window = append(t.window, t.id(t.phrase))
			}
		}
		t.count(t.kept, t.window, (sign+1)/2)
	}
	return nil
}

var errNoSeeds = errors.New("the documents need to hold a positive and a negative seed word: give seeds in their language")

func (t *turney) learn() (*Model, error) {
	if len(t.kept[0]) == 0 || len(t.kept[1]) == 0 {
		return nil, errNoSeeds
	}
	counts, err := t.counts(t.options.MinCount)
	if err != nil {
		return nil, err
	}
	return counts.pmi(t.options, nil, t.options.seedNotes()...), nil
}
