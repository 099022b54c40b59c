package eval

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

// A sum of n draws with replacement has n times the mean and the variance of one.
func TestUrnDrawsWithReplacement(t *testing.T) {
	const samples = 20_000
	var distinct []float64
	for i := range 50 {
		distinct = append(distinct, float64(i)/10)
	}
	common := slices.Concat(slices.Repeat([]float64{0}, 3000), slices.Repeat([]float64{1}, 70), slices.Repeat([]float64{0.25}, 900))
	for name, totals := range map[string][]float64{"rare": distinct, "common": common, "both": slices.Concat(common, distinct)} {
		var documents []contest
		for _, total := range totals {
			documents = append(documents, contest{b: tally{gold: earnings{total, 1}}})
		}
		n, urn, random := float64(len(totals)), newUrn(documents), rand.New(rand.NewPCG(1, 2))
		sums := make([]float64, samples)
		for i := range sums {
			drawn := urn.draw(random).b.gold
			if sums[i] = drawn.total; drawn.count != n {
				t.Fatalf("%s: drew %g documents of %g", name, drawn.count, n)
			}
		}
		mean, variance := stat.PopMeanVariance(totals, nil)
		gotMean, gotVariance := stat.MeanVariance(sums, nil)
		if math.Abs(gotMean-n*mean) > 4*math.Sqrt(n*variance/samples) || math.Abs(gotVariance/(n*variance)-1) > 0.04 {
			t.Errorf("%s: mean %g and variance %g, want %g and %g", name, gotMean, gotVariance, n*mean, n*variance)
		}
	}
}
