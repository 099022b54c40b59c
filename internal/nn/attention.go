package nn

import (
	"math"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// SelfAttention is multi-head scaled dot-product attention (Vaswani et al. 2017)
// within each packed sentence. A row of qkv is a query, a key and a value.
func SelfAttention(p *Pass, qkv Tensor, lengths []int, heads int) Tensor {
	width := qkv.Cols / 3
	size := width / heads
	y := p.output(qkv.Rows, width, qkv.Tracked())
	start := 0
	for _, n := range lengths {
		mark := p.arena.position
		keys := transpose(p, qkv.ColRange(width, 2*width), start, n)
		for head := range heads {
			part := func(t Tensor, column int) Tensor {
				return t.block(start, start+n, column+head*size, column+(head+1)*size)
			}
			attend(p, part(y, 0), part(qkv, 0), part(qkv, width), part(qkv, 2*width), keys.RowRange(head*size, (head+1)*size))
		}
		if !y.Tracked() {
			p.arena.position = mark
		}
		start += n
	}
	return y
}

// transpose returns the transpose of n rows of m. It takes a few of the next rows along,
// since whole blocks of four are transposed fastest.
func transpose(p *Pass, m kernel.Matrix, start, n int) kernel.Matrix {
	rows := m.RowRange(start, min(start+(n+3)&^3, m.Rows))
	transposed := p.matrix(rows.Cols, rows.Rows)
	kernel.Transpose(transposed, rows)
	return transposed.ColRange(0, n)
}

func (t Tensor) block(top, bottom, left, right int) Tensor {
	view := t.Columns(left, right)
	view.Matrix = view.RowRange(top, bottom)
	if view.Tracked() {
		view.Grad = view.Grad.RowRange(top, bottom)
	}
	return view
}

// attend sets y = softmax(q·kᵀ / √size)·v for one head of one sentence. transposed is kᵀ.
func attend(p *Pass, y, q, k, v Tensor, transposed kernel.Matrix) {
	n, size := q.Rows, q.Cols
	scale := float32(1 / math.Sqrt(float64(size)))
	mark := p.arena.position
	weights := p.matrix(n, n)
	kernel.Mul(weights, q.Matrix, transposed)
	kernel.Scale(weights.Data, scale)
	for i := range n {
		kernel.Softmax(weights.Row(i))
	}
	kernel.Mul(y.Matrix, weights, v.Matrix)
	if !y.Tracked() {
		p.arena.position = mark
		return
	}
	p.recordAttention(y, q, k, v, weights, scale)
}

func (p *Pass) recordAttention(y, q, k, v Tensor, weights kernel.Matrix, scale float32) {
	p.record(func() {
		mark := p.arena.position
		dScores, transposed := p.matrix(q.Rows, q.Rows), p.matrix(q.Cols, q.Rows)
		kernel.MulAddTransposed(v.Grad, weights, y.Grad)
		kernel.Transpose(transposed, v.Matrix)
		kernel.Mul(dScores, y.Grad, transposed)
		for i := range q.Rows {
			d, w := dScores.Row(i), weights.Row(i)
			mean := kernel.Dot(d, w)
			for j := range d {
				d[j] = scale * w[j] * (d[j] - mean)
			}
		}
		kernel.MulAdd(q.Grad, dScores, k.Matrix)
		kernel.MulAddTransposed(k.Grad, dScores, q.Matrix)
		p.arena.position = mark
	})
}
