package kernel

import (
	"unsafe"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// Mul sets c = a·b. In no product may c overlap an operand.
func Mul(c, a, b Matrix) { (&product{c: c, a: a, b: b}).run() }

// MulAdd adds a·b to c.
func MulAdd(c, a, b Matrix) { (&product{c: c, a: a, b: b, add: true}).run() }

// MulAddTransposed adds aᵀ·b to c.
func MulAddTransposed(c, a, b Matrix) {
	(&product{c: c, a: a, b: b, add: true, transposed: true}).run()
}

type product struct {
	c, a, b    Matrix
	bias       []float32
	add        bool // to c, rather than to the bias
	transposed bool // a is
	packed     bool // b is in panels, as in Packed
}

func (p *product) run() {
	p.b.check()
	p.c.checkShape(p.c.Rows, p.b.Cols)
	checkOptional(p.c.Cols, p.bias)
	if p.transposed {
		p.a.checkShape(p.b.Rows, p.c.Rows)
	} else {
		p.a.checkShape(p.c.Rows, p.b.Rows)
	}
	switch {
	case p.c.Rows == 0 || p.c.Cols == 0:
	case active == portable || p.b.Rows == 0:
		p.runPortable()
	default:
		p.runStrips()
	}
}

func (p *product) runPortable() {
	c, a, b := p.c, p.a, p.b
	for i := 0; i < c.Rows && !p.add; i++ {
		clear(c.Row(i))
		copy(c.Row(i), p.bias)
	}
	if b.Rows == 0 {
		return
	}
	form := blas.NoTrans
	if p.transposed {
		form = blas.Trans
	}
	gonum.Implementation{}.Sgemm(form, blas.NoTrans, c.Rows, c.Cols, b.Rows, 1, a.Data, a.Stride, b.Data, b.Stride, 1, c.Data, c.Stride)
}

// runStrips goes through blocks that stay in cache. An element is one chain of
// fused multiply-adds in the order of the inputs, however the blocks fall.
func (p *product) runStrips() {
	rowStep, inputStep := p.a.Stride, 1
	if p.transposed {
		rowStep, inputStep = inputStep, rowStep
	}
	blockRows, blockDepth := 8*tileRows, 1024
	if !p.packed {
		blockDepth = 256 // long strides reach few of a cache's sets
	}
	if p.b.Rows <= 32 {
		blockRows = tileRows // the time goes to c, which is quickest along its rows
	}
	s := strip{aStride: 4 * rowStep, aStep: 4 * inputStep}
	for k := 0; k < p.b.Rows; k += blockDepth {
		s.depth = min(blockDepth, p.b.Rows-k)
		for i := 0; i < p.c.Rows; i += blockRows {
			s.rows, s.a = min(blockRows, p.c.Rows-i), unsafe.Pointer(&p.a.Data[i*rowStep+k*inputStep])
			for j := 0; j < p.c.Cols; j += s.cols {
				s.aim(p.c, i, j, p.add || k > 0)
				if p.bias != nil && k == 0 {
					s.addend = &p.bias[j]
				}
				from, stride := j, p.b.Stride
				if p.packed {
					from, stride = j*p.b.Rows, s.cols
				}
				s.b, s.bStride = unsafe.Pointer(&p.b.Data[from+k*stride]), 4*stride
				floatStripAsm(&s)
			}
		}
	}
}
