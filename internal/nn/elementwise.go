package nn

import (
	"math"
	"math/rand/v2"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// GELU applies the Gaussian error linear unit to each element. It may overwrite x.
func GELU(p *Pass, x Tensor) Tensor {
	y := x
	if x.Tracked() {
		y = p.output(x.Rows, x.Cols, true)
	}
	for i := range x.Rows {
		kernel.GELU(y.Row(i), x.Row(i))
	}
	if y.Tracked() {
		p.record(func() {
			for i := range x.Rows {
				dy := y.Grad.Row(i)
				kernel.GELUBackward(dy, dy, x.Row(i))
				kernel.Add(x.Grad.Row(i), dy)
			}
		})
	}
	return y
}

// Multiply returns the product of a and b, element by element. Both or neither
// must depend on parameters.
func Multiply(p *Pass, a, b Tensor) Tensor {
	y := p.output(a.Rows, a.Cols, a.Tracked())
	for i := range y.Rows {
		kernel.Multiply(y.Row(i), a.Row(i), b.Row(i))
	}
	if y.Tracked() {
		p.record(func() {
			for i := range y.Rows {
				kernel.MultiplyAdd(a.Grad.Row(i), y.Grad.Row(i), b.Row(i))
				kernel.MultiplyAdd(b.Grad.Row(i), y.Grad.Row(i), a.Row(i))
			}
		})
	}
	return y
}

// AddTo adds x to y in place. Nothing may have read y yet, and y must depend on
// parameters if x does.
func AddTo(p *Pass, y, x Tensor) {
	addMatrix(y.Matrix, x.Matrix)
	if x.Tracked() {
		p.record(func() { addMatrix(x.Grad, y.Grad) })
	}
}

// Dropout zeroes a share rate of the elements in training, and scales up the rest.
func Dropout(p *Pass, x Tensor, rate float32) Tensor {
	if !p.Training() || rate == 0 {
		return x
	}
	y := p.output(x.Rows, x.Cols, x.Tracked())
	masks := make([][]float32, x.Rows)
	for i := range masks {
		masks[i] = p.mask(x.Cols, rate)
		kernel.Multiply(y.Row(i), x.Row(i), masks[i])
	}
	if y.Tracked() {
		p.record(func() {
			for i, mask := range masks {
				kernel.MultiplyAdd(x.Grad.Row(i), y.Grad.Row(i), mask)
			}
		})
	}
	return y
}

// mask returns a random window of one long mask, which costs one random number
// a row instead of one an element.
func (p *Pass) mask(n int, rate float32) []float32 {
	const windows = 1 << 16
	long := p.masks[rate]
	if len(long) < windows+n {
		long = make([]float32, windows+n)
		random := rand.New(rand.NewPCG(0, uint64(math.Float32bits(rate))))
		for i := range long {
			if random.Float32() >= rate {
				long[i] = 1 / (1 - rate)
			}
		}
		p.masks[rate] = long
	}
	return long[p.random.IntN(windows):][:n]
}
