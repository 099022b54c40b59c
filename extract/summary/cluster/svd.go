package cluster

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// leftSingular returns UΣ of the truncated SVD of a sparse matrix, of at most some
// rank. It is subspace iteration from a random start (Halko et al. 2011), so it costs
// the rank times the entries, and gonum factorises only small, square matrices.
func leftSingular(ctx context.Context, rows []bag, columns, rank int, seed uint64) (kernel.Matrix, error) {
	const spare, rounds, maxRank = 10, 6, 200
	rank = min(rank, maxRank)
	random := rand.New(rand.NewPCG(seed, 1))
	right := kernel.NewMatrix(columns, rank+spare)
	for i := range right.Data {
		right.Data[i] = float32(random.NormFloat64())
	}
	for round := 0; ; round++ {
		left := kernel.NewMatrix(len(rows), right.Cols)
		for i, row := range rows {
			for _, e := range row {
				kernel.AddScaled(left.Row(i), e.weight, right.Row(int(e.word)))
			}
		}
		left, err := orthogonalize(left, round < rounds)
		if err = cmp.Or(err, ctx.Err()); err != nil || round == rounds {
			return left.ColRange(0, min(rank, left.Cols)), err
		}
		right = kernel.NewMatrix(columns, left.Cols)
		for i, row := range rows {
			for _, e := range row {
				kernel.AddScaled(right.Row(int(e.word)), e.weight, left.Row(i))
			}
		}
		if right, err = orthogonalize(right, true); err != nil {
			return right, err
		}
	}
}

// orthogonalize returns UΣ of a tall matrix or, for unit columns, U. Directions that
// are only rounding error are dropped.
func orthogonalize(a kernel.Matrix, unit bool) (kernel.Matrix, error) {
	const block, noise = 256, 1e-6
	gram, part := mat.NewDense(a.Cols, a.Cols, nil), kernel.NewMatrix(a.Cols, a.Cols)
	for from := 0; from < a.Rows; from += block {
		rows := a.RowRange(from, min(from+block, a.Rows))
		clear(part.Data)
		kernel.MulAddTransposed(part, rows, rows)
		for i, x := range part.Data {
			gram.RawMatrix().Data[i] += float64(x)
		}
	}
	var svd mat.SVD
	if !svd.Factorize(gram, mat.SVDThinU) {
		return a, errors.New("the singular value decomposition did not converge")
	}
	var axes mat.Dense
	svd.UTo(&axes)
	squares, rotation := svd.Values(nil), kernel.NewMatrix(a.Cols, svd.Rank(noise))
	for j := range rotation.Cols {
		scale := 1.0
		if unit {
			scale /= math.Sqrt(squares[j])
		}
		for i := range rotation.Rows {
			rotation.Row(i)[j] = float32(axes.At(i, j) * scale)
		}
	}
	rotated := kernel.NewMatrix(a.Rows, rotation.Cols)
	kernel.Mul(rotated, a, rotation)
	return rotated, nil
}
