package learn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/internal/terminal"
)

const (
	// fallbackLambda serves where there is too little to choose by.
	fallbackLambda = 0.9
	leastHeldOut   = 30
)

// lambdaGrid runs downwards so that a tie goes to the λ that discards least.
var lambdaGrid = []float64{1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1}

// A Point says how one λ does on the held-out documents.
type Point struct {
	Lambda float64
	// Perplexities has each class's, or NaN if none of its documents is held out.
	Perplexities []float64
	// Ranking is the reciprocal rank of a document's class, averaged within each
	// class and then over the classes.
	Ranking float64
}

func (c *counts) curve(o Options) []Point {
	if len(c.sample) < leastHeldOut || slices.ContainsFunc(c.kept, func(row []float64) bool { return sum(row) == 0 }) {
		return nil
	}
	frequencies, background := c.kept.smooth(o.Smoothing)
	bias := mixtureBias(c.kept)
	rows := make([]float64, len(c.terms)*(len(c.labels)+1))
	var curve []Point
	for _, lambda := range lambdaGrid {
		m := fitMixture(frequencies, background, slices.Repeat([]float64{lambda}, len(c.labels)), roughlySettled)
		point := Point{Lambda: lambda, Ranking: c.ranking(m, rows, bias, o.MinCount)}
		for class, held := range c.held {
			point.Perplexities = append(point.Perplexities, m.perplexity(class, held))
		}
		curve = append(curve, point)
	}
	return curve
}

// ranking uses rows as space for the lexicon.
func (c *counts) ranking(m *mixture, rows, bias []float64, minCount int) float64 {
	k := len(c.labels)
	for term, n := range c.occurrences {
		if n >= minCount {
			m.row(rows[term*(k+1):][:k+1], term)
		}
	}
	reciprocals, documents, scores := make([]float64, k), make([]float64, k), make([]float64, k)
	for _, document := range c.sample {
		copy(scores, bias)
		for _, term := range document.terms {
			for class, v := range rows[int(term)*(k+1):][:k] {
				scores[class] += v
			}
		}
		for _, class := range document.classes {
			rank := 1.0
			for other, score := range scores {
				if score >= scores[class] && !slices.Contains(document.classes, other) {
					rank++
				}
			}
			reciprocals[class] += 1 / rank
			documents[class]++
		}
	}
	var total, present float64
	for class, n := range documents {
		if n > 0 {
			total += reciprocals[class] / n
			present++
		}
	}
	return total / present
}

func chooseLambdas(curve []Point, classes int, o Options) []float64 {
	lambdas := slices.Repeat([]float64{fallbackLambda}, classes)
	for class := range lambdas {
		if o.Lambda > 0 {
			lambdas[class] = o.Lambda
		}
		best := 0.0
		for _, point := range curve {
			merit := point.Ranking
			if o.ByPerplexity {
				merit = 1 / point.Perplexities[class]
			} else if point.Lambda == 1 {
				continue // no mixture: the curve has it for comparison
			}
			if merit > best {
				best, lambdas[class] = merit, point.Lambda
			}
		}
	}
	return lambdas
}

// CurveTable returns the curve for people, with a star at each class's λ.
func (m *Model) CurveTable() string {
	if m.Curve == nil {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, "λ\tranking\t%s\n", strings.Join(m.Lexicon.Labels(), "\t"))
	for _, point := range m.Curve {
		fmt.Fprintf(&b, "%g\t%.4f", point.Lambda, point.Ranking)
		for class, perplexity := range point.Perplexities {
			fmt.Fprintf(&b, "\t%.1f", perplexity)
			if point.Lambda == m.Lambdas[class] {
				b.WriteByte('*')
			}
		}
		b.WriteByte('\n')
	}
	return "Held-out ranking, and perplexity by class (* chosen):\n" + terminal.AlignTabs(b.String())
}
