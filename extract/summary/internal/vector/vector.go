// Package vector holds the arithmetic that aspects, issues and clusters share.
package vector

import (
	"math"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// Normalize gives x a length of 1, or of 0 if it is no more than rounding error.
func Normalize(x []float32) {
	const noise = 1e-10
	if square := kernel.Dot(x, x); square > noise {
		kernel.Scale(x, float32(1/math.Sqrt(float64(square))))
	} else {
		clear(x)
	}
}

// Mean returns the mean of some rows, of which there is at least one.
func Mean(rows [][]float32) []float32 {
	sums := make([]float64, len(rows[0]))
	for _, row := range rows {
		for i, x := range row {
			sums[i] += float64(x)
		}
	}
	mean := make([]float32, len(sums))
	for i, sum := range sums {
		mean[i] = float32(sum / float64(len(rows)))
	}
	return mean
}
