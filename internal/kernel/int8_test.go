package kernel

import (
	"math"
	"slices"
	"testing"
)

func int8Product(a, w Matrix, centre, scale, bias []float32) Matrix {
	var rows Int8Rows
	rows.Quantize(a, centre, scale)
	c := NewMatrix(a.Rows, w.Rows)
	QuantizeWeights(w).Mul(c, &rows, bias)
	return c
}

func TestInt8Products(t *testing.T) {
	eachPath(t, func(f *fixture) {
		var buffer Int8Rows
		quantized := func(a Matrix) *Int8Rows {
			buffer.Quantize(a, nil, nil)
			return &buffer
		}
		f.eachShape(func(shape string, rows, depth, cols int) {
			a, b, bias := f.matrix(rows, depth), f.matrix(depth, cols), f.vector(cols)
			made := QuantizeWeights(f.transposed(b))
			w, err := Int8WeightsFrom(slices.Clone(made.Bytes()), cols, depth)
			if err != nil || len(w.Bytes())%64 != 0 {
				f.Fatalf("%s: %d bytes, error %v", shape, len(made.Bytes()), err)
			}
			f.checkForms(shape, a, b, bias, 0.1, []form{
				{"Mul", false, true, func(c, a Matrix) { w.Mul(c, quantized(a), bias) }},
				{"MulAdd", true, false, func(c, a Matrix) { w.MulAdd(c, quantized(a), nil) }},
			})
		})
	})
}

func TestInt8IsTheSameOnEveryPath(t *testing.T) {
	eachPath(t, func(f *fixture) {
		tested := active
		f.eachShape(func(shape string, rows, depth, cols int) {
			a, w, centre, scale, bias := f.matrix(rows, depth), f.matrix(cols, depth), f.vector(depth), f.vector(depth), f.vector(cols)
			active = portable
			want := int8Product(a, w, centre, scale, bias)
			active = tested
			f.same(shape, int8Product(a, w, centre, scale, bias), want)
		})
	})
}

func TestInt8Error(t *testing.T) {
	eachPath(t, func(f *fixture) {
		const depth = 768
		for _, size := range []float32{1e-20, 1, 1e20} {
			a, w, centre, scale := f.matrix(8, depth), f.matrix(32, depth), f.vector(depth), f.vector(depth)
			smoothed := clone(a)
			for j := range depth {
				scale[j] = size * (1 + f.Float32())
				for i := range a.Rows {
					smoothed.Row(i)[j] *= scale[j]
					a.Row(i)[j] += centre[j]
				}
			}
			got := int8Product(a, w, centre, scale, nil)
			var noise, signal float64
			for i, row := range naiveProduct(smoothed, f.transposed(w)) {
				for j, want := range row {
					noise, signal = math.Hypot(noise, float64(got.Row(i)[j])-want), math.Hypot(signal, want)
				}
			}
			if !(noise < 0.025*signal) {
				f.Errorf("size %g: relative error %g", size, noise/signal)
			}
		}
	})
}

// Rows of one value take the extreme bytes, and equal weights fill every lane.
func TestInt8CannotOverflow(t *testing.T) {
	eachPath(t, func(f *fixture) {
		const depth = 4096
		values := []float32{1, -1, 0, 1e-38}
		m := NewMatrix(len(values), depth)
		for i := range m.Data {
			m.Data[i] = values[i/depth]
		}
		f.near("product", int8Product(m, m, nil, nil, nil).Data, 0.04, func(i int) float64 {
			return depth * float64(values[i/len(values)]*values[i%len(values)])
		})
	})
}

func TestInt8WeightsFromRefusesMisfits(t *testing.T) {
	size := len(QuantizeWeights(NewMatrix(20, 30)).Bytes())
	b := make([]byte, size+1)
	for name, b := range map[string][]byte{"short": b[:size-64], "long": b, "misaligned": b[1:], "empty": nil} {
		if _, err := Int8WeightsFrom(b, 20, 30); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
