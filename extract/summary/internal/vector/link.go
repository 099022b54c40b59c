package vector

import (
	"math"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// Link joins groups for as long as the weighted mean similarity between two reaches
// the threshold, and returns the first member of each item's group. It follows
// chains of nearest neighbours (Murtagh 1983), in quadratic time, and overwrites s.
func Link(s kernel.Matrix, itemWeights []float32, threshold float32) []int {
	never := float32(math.Inf(-1))
	groups, weights := make([]int, s.Rows), make([]float32, s.Rows)
	for i := range groups {
		groups[i], weights[i], s.Row(i)[i] = i, itemWeights[i], never
	}
	var chain []int
	for start := 0; start < s.Rows; {
		if len(chain) == 0 {
			chain = append(chain, start)
		}
		a := chain[len(chain)-1]
		row := s.Row(a)
		b := Largest(row)
		switch {
		case groups[a] != a || row[b] < threshold:
			// Similarities rise along a chain, so this is its start.
			chain, start = chain[:0], start+1
		case len(chain) == 1 || row[b] > row[chain[len(chain)-2]]:
			chain = append(chain, b)
		default:
			b, chain = chain[len(chain)-2], chain[:len(chain)-2]
			a, b = min(a, b), max(a, b)
			share := weights[b] / (weights[a] + weights[b])
			for i := range s.Rows {
				mean := (1-share)*s.Row(a)[i] + share*s.Row(b)[i]
				s.Row(a)[i], s.Row(i)[a], s.Row(i)[b] = mean, mean, never
			}
			groups[b], weights[a] = a, weights[a]+weights[b]
		}
	}
	for i := range groups {
		groups[i] = groups[groups[i]]
	}
	return groups
}

// Largest returns the place of the first of the largest values.
func Largest(values []float32) (best int) {
	for i, v := range values {
		if v > values[best] {
			best = i
		}
	}
	return best
}
