package vector

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// linkSlowly joins the most alike pair of groups, by the definition, until none is left.
func linkSlowly(s kernel.Matrix, weights []float32, threshold float32) []int {
	groups := make([]int, s.Rows)
	for i := range groups {
		groups[i] = i
	}
	for {
		sums, totals := map[[2]int]float32{}, map[[2]int]float32{}
		for i, a := range groups {
			for j, b := range groups {
				sums[[2]int{a, b}] += weights[i] * weights[j] * s.Row(i)[j]
				totals[[2]int{a, b}] += weights[i] * weights[j]
			}
		}
		best, most := [2]int{}, threshold
		for pair, sum := range sums {
			if pair[0] < pair[1] && sum/totals[pair] >= most {
				best, most = pair, sum/totals[pair]
			}
		}
		if best[1] == 0 {
			return groups
		}
		for i := range groups {
			if groups[i] == best[1] {
				groups[i] = best[0]
			}
		}
	}
}

func TestLinkIsAverageLinkage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 30 {
		s, weights, threshold := kernel.NewMatrix(n, n), make([]float32, n), random.Float32()
		for i := range n {
			weights[i] = 1 + 9*random.Float32()
			for j := range i {
				s.Row(i)[j] = random.Float32()
				s.Row(j)[i] = s.Row(i)[j]
			}
		}
		want := linkSlowly(s, weights, threshold)
		if got := Link(s, weights, threshold); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
