package learn

import (
	"fmt"
	"math"
	"strings"
	"sync"

	"github.com/sentigraph/sentigraph/models/lexicon"
)

func (l *Learner) em() (*Model, error) {
	o := l.options
	counts, err := l.corpus.counts(o.MinCount)
	if err != nil {
		return nil, err
	}
	m := &Model{}
	if o.Lambda == 0 {
		m.Curve = counts.curve(o)
	}
	m.Lambdas = chooseLambdas(m.Curve, len(counts.labels), o)
	frequencies, background := counts.all.smooth(o.Smoothing)
	m.mixture = fitMixture(frequencies, background, m.Lambdas, settled)
	lambdas := make([]string, len(m.Lambdas))
	for class, lambda := range m.Lambdas {
		lambdas[class] = fmt.Sprintf("%s=%g", counts.labels[class], lambda)
	}
	m.Lexicon = counts.lexicon(o, m.mixture.row, mixtureBias(counts.all), "lambda: "+strings.Join(lambdas, " "))
	m.numbers = sync.OnceValue(func() map[string]int {
		numbers := make(map[string]int, len(counts.terms))
		for i, term := range counts.terms {
			numbers[term] = i
		}
		return numbers
	})
	return m, nil
}

// mixtureBias returns the classes' log priors on the scale of a row: for a word
// near neutral, a value is about (1 + log(θ/N)) / (k+1).
func mixtureBias(t table) []float64 { return t.logShares(1 / float64(len(t)+1)) }

// LogLikelihood returns the log probability of a document's known terms under a
// class's mixture, and their number. Both are 0 unless the method was EM.
func (m *Model) LogLikelihood(class int, document string) (logLikelihood float64, terms int) {
	if m.mixture == nil {
		return 0, 0
	}
	for _, term := range lexicon.TermsOf(document) {
		if number, ok := m.numbers()[term]; ok {
			logLikelihood += math.Log(m.mixture.probability(class, number))
			terms++
		}
	}
	return logLikelihood, terms
}
