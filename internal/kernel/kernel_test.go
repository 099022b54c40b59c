package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// eachPath runs a test on every path that this CPU has.
func eachPath(t *testing.T, test func(*fixture)) {
	defer func(p path) { active = p }(active)
	for _, active = range supportedPaths() {
		t.Run(Path(), func(t *testing.T) {
			f := &fixture{T: t, Rand: rand.New(rand.NewPCG(1, 2))}
			test(f)
			f.checkGuards()
		})
	}
}

// A fixture hands out random operands with guard values around every row.
type fixture struct {
	*testing.T
	*rand.Rand
	guards [][]float32
}

// guard is a NaN, so reading it spoils a result too.
const guard = 0x7fc0beef

func (f *fixture) matrix(rows, cols int) Matrix {
	before, stride := 1+f.IntN(16), cols+f.IntN(3)*f.IntN(40)
	data := slices.Repeat([]float32{math.Float32frombits(guard)}, before+rows*stride+64)
	m := Matrix{rows, cols, stride, data[before:]}
	f.guards = append(f.guards, data[:before], m.Data[rows*stride:])
	for i := range rows {
		for j := range cols {
			m.Row(i)[j] = float32(f.NormFloat64())
		}
		f.guards = append(f.guards, m.Data[i*stride+cols:(i+1)*stride])
	}
	return m.RowRange(0, rows)
}

func (f *fixture) vector(n int) []float32 { return f.matrix(1, n).Row(0) }

func (f *fixture) checkGuards() {
	f.Helper()
	for _, g := range f.guards {
		if slices.ContainsFunc(g, func(x float32) bool { return math.Float32bits(x) != guard }) {
			f.Fatal("a guard value was overwritten")
		}
	}
	f.guards = nil
}

// near allows an absolute error up to 1 and a relative one beyond.
func (f *fixture) near(name string, got []float32, tolerance float64, want func(i int) float64) {
	f.Helper()
	for i, x := range got {
		if w := want(i); !(math.Abs(float64(x)-w) <= tolerance*max(1, math.Abs(w))) {
			f.Fatalf("%s: element %d of %d is %g, want %g", name, i, len(got), x, w)
		}
	}
}

func (f *fixture) same(name string, got, want Matrix) {
	f.Helper()
	for i := range want.Rows {
		if !slices.Equal(got.Row(i), want.Row(i)) {
			f.Fatalf("%s: row %d of %dx%d is %v, want %v", name, i, want.Rows, want.Cols, got.Row(i), want.Row(i))
		}
	}
}

func clone(m Matrix) Matrix {
	c := NewMatrix(m.Rows, m.Cols)
	for i := range m.Rows {
		copy(c.Row(i), m.Row(i))
	}
	return c
}

func wide(x []float32) []float64 {
	w := make([]float64, len(x))
	for i := range x {
		w[i] = float64(x[i])
	}
	return w
}

func TestChoosePath(t *testing.T) {
	for limit, want := range map[string]path{"": avx2, "portable": portable, "avx2": avx2, "avx512": avx2} {
		if got := choosePath([]path{portable, avx2}, limit); got != want {
			t.Errorf("limit %q chose %s", limit, paths[got].name)
		}
	}
}

func TestMisfitsPanic(t *testing.T) {
	eachPath(t, func(f *fixture) {
		m, x := NewMatrix, make([]float32, 8)
		var rows Int8Rows
		rows.Quantize(m(2, 3), nil, nil)
		for name, misfit := range map[string]func(){
			"depth":      func() { Mul(m(2, 2), m(2, 3), m(4, 2)) },
			"result":     func() { MulAdd(m(2, 3), m(2, 3), m(3, 2)) },
			"short data": func() { Mul(m(2, 2), Matrix{2, 3, 8, x}, m(3, 2)) },
			"transpose":  func() { Transpose(m(2, 3), m(2, 3)) },
			"unpacked":   func() { new(Packed).Mul(m(2, 2), m(2, 3), nil) },
			"inputs":     func() { QuantizeWeights(m(2, 4)).Mul(m(2, 2), &rows, nil) },
			"bias":       func() { QuantizeWeights(m(2, 3)).Mul(m(2, 2), &rows, x[:1]) },
			"vector":     func() { Add(x, x[:7]) },
			"gates":      func() { LSTMCell(x[:7], x[:2], x[:2], x[:2]) },
			"range":      func() { m(2, 3).ColRange(1, 4) },
		} {
			func() {
				defer func() {
					if recover() == nil {
						f.Errorf("%s: no panic", name)
					}
				}()
				misfit()
			}()
		}
	})
}

// everyKernel calls each kernel on n by n operands from newMatrix.
func everyKernel(n int, newMatrix func(rows, cols int) Matrix) func() {
	a, b, c := newMatrix(n, n), newMatrix(n, n), newMatrix(n, n)
	vector := func(n int) []float32 { return newMatrix(1, n).Data }
	w, x, y, z, gates := vector(n), vector(n), vector(n), vector(n), vector(4*n)
	var packed Packed
	var rows Int8Rows
	weights, halves := QuantizeWeights(b), make([]byte, 2*n)
	return func() {
		Mul(c, a, b)
		MulAddTransposed(c, a, b)
		Transpose(c, a)
		packed.Pack(b)
		packed.PackTransposed(b)
		packed.Mul(c, a, x)
		rows.Quantize(a, x, y)
		weights.MulAdd(c, &rows, x)
		Add(x, y)
		Scale(x, Dot(x, y))
		Multiply(x, y, z)
		MultiplyAdd(x, y, z)
		Exp(x, y)
		Softmax(x)
		GELU(x, y)
		GELUBackward(x, y, z)
		LayerNorm(w, x, y, z, 1)
		LayerNormBackward(w, x, y, z, 0, 1)
		LSTMCell(gates, x, y, z)
		LSTMCellBackward(gates, w, x, gates, y, z)
		AdamW(w, x, y, z, AdamStep{Epsilon: 1})
		FromFloat16(x, halves)
	}
}

func TestAssemblyDoesNotAllocate(t *testing.T) {
	eachPath(t, func(f *fixture) {
		if active == portable {
			f.Skip("gonum allocates")
		}
		if n := testing.AllocsPerRun(3, everyKernel(70, NewMatrix)); n > 0 {
			f.Errorf("%v allocations", n)
		}
	})
}
