package learn

import (
	"math"
	"slices"
)

// The unigram mixture model of Bandhakavi, Wiratunga, Massie and Padmanabhan,
// "Lexicon generation for emotion detection from text" (2017): a class's words are
// drawn from λθ + (1-λ)N, where θ is its own model and N the whole corpus's.
// A step of EM costs one pass over the vocabulary.

const (
	// θ has settled when a step moves less than this much of its mass. Roughly
	// is enough to compare one λ with another.
	settled, roughlySettled = 1e-4, 2e-3
	maxSteps                = 1000
)

// A mixture has a θ and a λ for each class.
type mixture struct {
	theta      table
	lambdas    []float64
	background []float64
}

func fitMixture(frequencies table, background, lambdas []float64, tolerance float64) *mixture {
	m := &mixture{lambdas: lambdas, background: background}
	next := make([]float64, len(background))
	for class, f := range frequencies {
		theta := slices.Clone(f)
		for range maxSteps {
			moved := step(next, theta, f, background, lambdas[class])
			theta, next = next, theta
			if moved < tolerance {
				break
			}
		}
		m.theta = append(m.theta, theta)
	}
	return m
}

// step sets next to θ after one step of EM, and returns how far that is from θ.
func step(next, theta, frequencies, background []float64, lambda float64) (moved float64) {
	// Arithmetic on subnormal numbers is slow, and a word's θ can shrink without end.
	const floor = 1e-100
	var total float64
	for w, t := range theta {
		own := lambda*t + floor
		z := own / (own + (1-lambda)*background[w])
		next[w] = frequencies[w] * z
		total += next[w]
	}
	scale := 1 / total
	for w, t := range theta {
		next[w] *= scale
		moved += math.Abs(next[w] - t)
	}
	return moved
}

// probability returns the chance that a word of a class's documents is the term.
func (m *mixture) probability(class, term int) float64 {
	return m.lambdas[class]*m.theta[class][term] + (1-m.lambdas[class])*m.background[term]
}

// perplexity is that of a class's model on counts of terms, and NaN on none.
func (m *mixture) perplexity(class int, counts []float64) float64 {
	var logLikelihood float64
	for term, count := range counts {
		if count > 0 {
			logLikelihood += count * math.Log(m.probability(class, term))
		}
	}
	return math.Exp(-logLikelihood / sum(counts))
}

// row sets dst to a term's (θ1, …, θk, N), scaled to sum to one.
func (m *mixture) row(dst []float64, term int) {
	for class, theta := range m.theta {
		dst[class] = theta[term]
	}
	dst[len(m.theta)] = m.background[term]
	scale := 1 / sum(dst)
	for i := range dst {
		dst[i] *= scale
	}
}
