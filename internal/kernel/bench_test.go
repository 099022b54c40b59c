package kernel

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// now is CPU time where the system has it, which other processes disturb less.
var now = func() time.Duration { return time.Duration(time.Now().UnixNano()) }

func random(rows, cols int) Matrix {
	m := NewMatrix(rows, cols)
	for i := range m.Data {
		m.Data[i] = rand.Float32() - 0.5
	}
	return m
}

// measure reports billions of units a second, for a run that does so many.
func measure(b *testing.B, name, unit string, units int, run func()) {
	b.Run(name, func(b *testing.B) {
		start := now()
		for b.Loop() {
			run()
		}
		b.ReportMetric(float64(units)*float64(b.N)/float64(now()-start), unit)
	})
}

// A shape is rows x inputs x outputs.
type shape [3]int

func (s shape) measure(b *testing.B, name string, run func()) {
	measure(b, fmt.Sprintf("%dx%dx%d/%s", s[0], s[1], s[2], name), "Gop/s", 2*s[0]*s[1]*s[2], run)
}

func BenchmarkPacked(b *testing.B) {
	for _, s := range []shape{{1, 128, 512}, {16, 128, 512}, {64, 128, 512}, {1000, 256, 1024}, {200, 768, 768}, {200, 3072, 768}} {
		c, x, w := NewMatrix(s[0], s[2]), random(s[0], s[1]), random(s[1], s[2])
		var packed Packed
		packed.Pack(w)
		s.measure(b, "kernel", func() { packed.Mul(c, x, nil) })
		s.measure(b, "gonum", func() {
			gonum.Implementation{}.Sgemm(blas.NoTrans, blas.NoTrans, s[0], s[2], s[1], 1, x.Data, s[1], w.Data, s[2], 0, c.Data, s[2])
		})
	}
}

func BenchmarkUnpacked(b *testing.B) {
	for _, s := range []shape{{25, 64, 25}, {25, 25, 64}, {200, 1024, 16}, {200, 16, 1024}, {200, 16, 3072}, {300, 512, 256}} {
		c, x, w := NewMatrix(s[0], s[2]), random(s[0], s[1]), random(s[1], s[2])
		s.measure(b, "MulAdd", func() { MulAdd(c, x, w) })
	}
	for _, s := range []shape{{1024, 200, 16}, {3072, 200, 16}, {16, 200, 1024}, {16, 200, 3072}, {128, 400, 512}, {1024, 400, 256}} {
		c, x, w := NewMatrix(s[0], s[2]), random(s[1], s[0]), random(s[1], s[2])
		s.measure(b, "MulAddTransposed", func() { MulAddTransposed(c, x, w) })
	}
}

// An encoder's weights do not fit in cache, so its shapes take turns over many copies.
// The rate includes scaling back to fp32 and the bias, but not quantising the rows.
func BenchmarkInt8(b *testing.B) {
	for _, s := range []shape{
		{12, 768, 3072}, {30, 768, 3072}, {200, 768, 768}, {200, 768, 3072}, {200, 3072, 768}, {200, 1024, 4096}, {200, 4096, 1024},
		{1000, 768, 3072}, {1000, 3072, 768}, {1, 128, 512}, {16, 128, 512}, {64, 96, 384}, {1000, 200, 1024},
	} {
		c, bias := NewMatrix(s[0], s[2]), random(1, s[2]).Data
		weights := []*Int8Weights{QuantizeWeights(random(s[2], s[1]))}
		for bytes := weights[0].Bytes(); s[1] >= 768 && len(weights)*len(bytes) < 100<<20; {
			weights = append(weights, viewInt8Weights(append([]byte(nil), bytes...), s[2], s[1]))
		}
		var rows Int8Rows
		rows.Quantize(random(s[0], s[1]), nil, nil)
		turn := 0
		s.measure(b, "Mul", func() {
			weights[turn%len(weights)].Mul(c, &rows, bias)
			turn++
		})
	}
}

func BenchmarkPrepare(b *testing.B) {
	const rows, cols = 256, 1024
	m, turned := random(rows, cols), NewMatrix(cols, rows)
	var packed Packed
	var quantized Int8Rows
	each := func(name string, run func()) { measure(b, name, "Gvalue/s", rows*cols, run) }
	each("Transpose", func() { Transpose(turned, m) })
	each("Pack", func() { packed.Pack(m) })
	each("PackTransposed", func() { packed.PackTransposed(m) })
	each("Quantize", func() { quantized.Quantize(m, m.Row(0), m.Row(1)) })
	each("QuantizeWeights", func() { QuantizeWeights(m) })
}

func BenchmarkVector(b *testing.B) {
	const n = 768
	m, gates, dGates := random(6, n), random(4, n).Data, make([]float32, 4*n)
	dst, x, y, z := m.Row(0), m.Row(1), m.Row(2), m.Row(3)
	each := func(name string, run func()) { measure(b, name, "Gvalue/s", n, run) }
	each("Add", func() { Add(dst, x) })
	each("Exp", func() { Exp(dst, x) })
	each("GELU", func() { GELU(dst, x) })
	each("GELUBackward", func() { GELUBackward(dst, x, y) })
	each("LayerNorm", func() { LayerNorm(dst, x, y, z, 1e-5) })
	each("LayerNormBackward", func() { LayerNormBackward(dst, x, y, z, 0, 1) })
	each("LSTMCell", func() { LSTMCell(gates, x, dst, m.Row(4)) })
	each("LSTMCellBackward", func() { copy(dst, x); LSTMCellBackward(dGates, dst, x, gates, y, z) })
	each("AdamW", func() { copy(y, x); AdamW(dst, y, m.Row(4), m.Row(5), AdamStep{1, 0.9, 0.999, 1e-3, 1e-8, 0.99}) })
	measure(b, "Softmax25", "Gvalue/s", 25, func() { Softmax(z[:25]) })
}
