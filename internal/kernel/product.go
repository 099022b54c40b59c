package kernel

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// Mul sets c = a·b.
func Mul(c, a, b Matrix) {
	for i := range c.Rows {
		clear(c.Row(i))
	}
	MulAdd(c, a, b)
}

// MulAdd adds a·b to c.
func MulAdd(c, a, b Matrix) {
	a.checkShape(c.Rows, b.Rows)
	sgemm(blas.NoTrans, c, a, b)
}

// MulAddTransposed adds aᵀ·b to c.
func MulAddTransposed(c, a, b Matrix) {
	a.checkShape(b.Rows, c.Rows)
	sgemm(blas.Trans, c, a, b)
}

func sgemm(t blas.Transpose, c, a, b Matrix) {
	c.checkShape(c.Rows, b.Cols)
	if c.Rows == 0 || c.Cols == 0 || b.Rows == 0 {
		return
	}
	gonum.Implementation{}.Sgemm(t, blas.NoTrans, c.Rows, c.Cols, b.Rows, 1, a.Data, a.Stride, b.Data, b.Stride, 1, c.Data, c.Stride)
}

// Transpose sets dst = srcᵀ.
func Transpose(dst, src Matrix) {
	dst.checkShape(src.Cols, src.Rows)
	for i := range src.Rows {
		for j, v := range src.Row(i) {
			dst.Data[j*dst.Stride+i] = v
		}
	}
}

// Packed is a right operand B, laid out for repeated products.
type Packed struct{ b Matrix }

// Pack sets B = b.
func (p *Packed) Pack(b Matrix) {
	p.b = MatrixOf(b.Rows, b.Cols, resize(p.b.Data, b.Rows*b.Cols))
	for i := range b.Rows {
		copy(p.b.Row(i), b.Row(i))
	}
}

// PackTransposed sets B = bᵀ.
func (p *Packed) PackTransposed(b Matrix) {
	p.b = MatrixOf(b.Cols, b.Rows, resize(p.b.Data, b.Rows*b.Cols))
	Transpose(p.b, b)
}

// Mul sets c = a·B + bias. The bias may be nil.
func (p *Packed) Mul(c, a Matrix, bias []float32) {
	checkOptional(c.Cols, bias)
	for i := range c.Rows {
		clear(c.Row(i))
		copy(c.Row(i), bias)
	}
	MulAdd(c, a, p.b)
}

// MulAdd adds a·B to c.
func (p *Packed) MulAdd(c, a Matrix) { MulAdd(c, a, p.b) }

// Path names the code in use.
func Path() string { return "portable" }
