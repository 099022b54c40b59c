// Package stats tests changes in shares, and estimates effects on ratings.
package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"
)

// A Share is the Count of a Total.
type Share struct{ Count, Total int }

// Plus pools two shares.
func (s Share) Plus(t Share) Share { return Share{s.Count + t.Count, s.Total + t.Total} }

// Value is 0 for a share of nothing.
func (s Share) Value() float64 { return float64(s.Count) / float64(max(s.Total, 1)) }

// LogFisher returns the logarithm of the two-sided p of Fisher's exact test: the chance,
// given the margins, of a table that is no likelier than this one.
func LogFisher(a, b Share) float64 {
	choose := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	all := a.Plus(b)
	tables := choose(all.Total, all.Count)
	logChance := func(k int) float64 { return choose(a.Total, k) + choose(b.Total, all.Count-k) - tables }
	const rounding = 1e-7
	limit := logChance(a.Count) + rounding
	var terms []float64
	for k := max(0, all.Count-b.Total); k <= min(a.Total, all.Count); k++ {
		if term := logChance(k); term <= limit {
			terms = append(terms, term)
		}
	}
	return min(floats.LogSumExp(terms), 0)
}

// LeastLogFisher returns the lowest LogFisher of any table with the margins of this one.
func LeastLogFisher(a, b Share) float64 {
	count := a.Count + b.Count
	filling := func(a, b Share) float64 {
		a.Count = min(count, a.Total)
		b.Count = count - a.Count
		return LogFisher(a, b)
	}
	return min(filling(a, b), filling(b, a))
}

// WorthTesting returns how many tests to make, of those with the lowest possible p, so that
// each could pass a correction for them all (after Tarone 1990). It takes logarithms, in order.
func WorthTesting(leastLogP []float64, level float64) (n int) {
	for n < len(leastLogP) && math.Exp(leastLogP[n])*float64(n+1) < level {
		n++
	}
	return n
}

// Holm corrects the p of each test for their number (Holm 1979). It takes logarithms.
func Holm(logP []float64) []float64 {
	order := make([]int, len(logP))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(logP[a], logP[b]) })
	corrected, highest := make([]float64, len(logP)), 0.0
	for rank, i := range order {
		highest = max(highest, math.Exp(logP[i])*float64(len(logP)-rank))
		corrected[i] = min(highest, 1)
	}
	return corrected
}

// Onset returns the place, from 1 to last, at which one step up or down fits a series
// best. A step before last must fit clearly better than one at last.
func Onset(series []Share, last int, rose bool) int {
	const clearly = 2 // in log likelihood
	logLikelihood := func(s Share) (sum float64) {
		for _, n := range [...]int{s.Count, s.Total - s.Count} {
			if n > 0 {
				sum += float64(n) * math.Log(float64(n)/float64(s.Total))
			}
		}
		return sum
	}
	var all, before Share
	for _, s := range series {
		all = all.Plus(s)
	}
	onset, best := last, math.Inf(-1)
	for i := 1; i <= last; i++ {
		before = before.Plus(series[i-1])
		after := Share{all.Count - before.Count, all.Total - before.Total}
		fit := logLikelihood(before) + logLikelihood(after)
		if i == last {
			fit += clearly
		}
		if fit >= best && (after.Value() > before.Value()) == rose {
			onset, best = i, fit
		}
	}
	return onset
}
