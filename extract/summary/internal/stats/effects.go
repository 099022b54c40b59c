package stats

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// An Observation is a value, and the features that it has, each once.
type Observation struct {
	Value    float64
	Features []int
}

// An Effect is what a feature adds to the value, with the other features held equal.
// Its 95% interval is Margin to each side.
type Effect struct{ Size, Margin float64 }

// Effects fits a constant and an effect for each feature by least squares, in time
// linear in the observations and cubic in the features. An effect that the data cannot
// tell from the others is nil.
//
// Ratings pile up at the ends of their scale, so their variance is not constant, and the
// interval is from the HC2 sandwich (MacKinnon and White 1985), with the degrees of freedom
// of the feature's own observations. A few of those may agree by chance, so its
// variance is never below the classical one.
func Effects(observations []Observation, features int) []*Effect {
	// The ridge moves no effect that can be told, and gives the others a vast variance.
	const ridge, vast = 1e-5, 100
	effects := make([]*Effect, features)
	n, size := len(observations), features+1
	if n <= size {
		return effects
	}
	var buffer []int
	columns := func(o Observation) []int { // the constant is last
		buffer = append(append(buffer[:0], o.Features...), features)
		return buffer
	}
	gram, sums := mat.NewSymDense(size, nil), make([]float64, size)
	for _, o := range observations {
		addOuter(gram, columns(o), 1)
		for _, i := range columns(o) {
			sums[i] += o.Value
		}
	}
	counts := make([]float64, features)
	for i := range counts {
		counts[i] = gram.At(i, i)
		gram.SetSym(i, i, counts[i]+ridge)
	}
	var factors mat.Cholesky
	var inverse mat.SymDense
	var sizes mat.VecDense
	if !factors.Factorize(gram) || factors.InverseTo(&inverse) != nil || factors.SolveVecTo(&sizes, mat.NewVecDense(size, sums)) != nil {
		return effects
	}

	meat, squares := mat.NewSymDense(size, nil), 0.0
	for _, o := range observations {
		residual, leverage, row := o.Value, 0.0, columns(o)
		for _, i := range row {
			residual -= sizes.AtVec(i)
			for _, j := range row {
				leverage += inverse.At(i, j)
			}
		}
		squares += residual * residual
		addOuter(meat, row, residual*residual/max(1-leverage, 1e-3))
	}
	for i, count := range counts {
		freedom := min(count, float64(n)-count) - 1
		if inverse.At(i, i) > vast || freedom < 1 {
			continue
		}
		row := mat.NewVecDense(size, mat.Row(nil, i, &inverse))
		robust, classical := mat.Inner(row, meat, row), inverse.At(i, i)*squares/float64(n-size)
		quantile := distuv.StudentsT{Sigma: 1, Nu: min(freedom, float64(n-size))}.Quantile(0.975)
		effects[i] = &Effect{sizes.AtVec(i), quantile * math.Sqrt(max(robust, classical))}
	}
	return effects
}

// addOuter adds the weighted outer product of a row that has ones in some columns.
func addOuter(m *mat.SymDense, columns []int, weight float64) {
	for at, i := range columns {
		for _, j := range columns[at:] {
			m.SetSym(i, j, m.At(i, j)+weight)
		}
	}
}
