package kernel

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
)

// eachLength reaches every mix of unrolled steps, single steps and tail.
func eachLength(t *testing.T, test func(f *fixture, n int)) {
	eachPath(t, func(f *fixture) {
		for n := range 150 {
			test(f, n)
		}
		test(f, 1000)
	})
}

func naiveGELU(x float64) float64    { return x * math.Erfc(-x/math.Sqrt2) / 2 }
func naiveSigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// slope differentiates f at zero.
func slope(f func(h float64) float64) float64 { return (f(1e-5) - f(-1e-5)) / 2e-5 }

func TestElementwise(t *testing.T) {
	cases := map[string]struct {
		run  func(d, x, y []float32)
		want func(d, x, y float64) float64
	}{
		"Add":           {func(d, x, _ []float32) { Add(d, x) }, func(d, x, _ float64) float64 { return d + x }},
		"AddScaled":     {func(d, x, _ []float32) { AddScaled(d, 0.3, x) }, func(d, x, _ float64) float64 { return d + 0.3*x }},
		"Scale":         {func(d, _, _ []float32) { Scale(d, 0.3) }, func(d, _, _ float64) float64 { return 0.3 * d }},
		"Multiply":      {Multiply, func(_, x, y float64) float64 { return x * y }},
		"MultiplyAdd":   {MultiplyAdd, func(d, x, y float64) float64 { return d + x*y }},
		"Exp":           {func(d, x, _ []float32) { Exp(d, x) }, func(_, x, _ float64) float64 { return math.Exp(x) }},
		"GELU":          {func(d, x, _ []float32) { GELU(d, x) }, func(_, x, _ float64) float64 { return naiveGELU(x) }},
		"GELU in place": {func(d, _, _ []float32) { GELU(d, d) }, func(d, _, _ float64) float64 { return naiveGELU(d) }},
		"GELUBackward": {func(d, x, _ []float32) { GELUBackward(d, d, x) }, func(d, x, _ float64) float64 {
			return d * slope(func(h float64) float64 { return naiveGELU(x + h) })
		}},
	}
	eachLength(t, func(f *fixture, n int) {
		start, x, y := f.vector(n), f.vector(n), f.vector(n)
		Scale(x, 3)
		for name, c := range cases {
			d, alone := f.vector(n), slices.Clone(start)
			copy(d, start)
			c.run(d, x, y)
			f.near(name, d, 1.5e-6, func(i int) float64 { return c.want(float64(start[i]), float64(x[i]), float64(y[i])) })
			for i := range n {
				c.run(alone[i:i+1], x[i:i+1], y[i:i+1])
			}
			f.same(name+" one by one", MatrixOf(1, n, alone), MatrixOf(1, n, d))
		}
	})
}

func TestExtremes(t *testing.T) {
	eachPath(t, func(f *fixture) {
		inf, nan := float32(math.Inf(1)), float32(math.NaN())
		x, got := []float32{-inf, -1e30, -200, 0, 200, 1e30}, make([]float32, 6)
		if Exp(got, x); !slices.Equal(got, []float32{0, 0, 0, 1, inf, inf}) {
			f.Errorf("Exp gave %v", got)
		}
		GELU(got[1:], x[1:])
		f.near("GELU", got[1:], 1e-7, func(i int) float64 { return float64(max(0, x[1+i])) })
		Softmax(x)
		f.near("Softmax", x, 0, func(i int) float64 { return float64(i / 5) })

		gates := []float32{1e4, -1e4, -1e4, 1e4}
		LSTMCell(gates, []float32{5}, got[:1], got[1:2])
		f.near("LSTMCell", got[:2], 1e-6, func(i int) float64 { return []float64{-1, math.Tanh(-1)}[i] })

		// Divergence must show in the loss.
		for name, run := range map[string]func(dst, x []float32){"Exp": Exp, "GELU": GELU} {
			if run(got[:1], []float32{nan}); !math.IsNaN(float64(got[0])) {
				f.Errorf("%s(NaN) = %g", name, got[0])
			}
		}
	})
}

func TestDotAndSoftmax(t *testing.T) {
	eachLength(t, func(f *fixture, n int) {
		x, y := f.vector(n), f.vector(n)
		var dot, sum float64
		for i := range x {
			dot += float64(x[i]) * float64(y[i])
		}
		f.near("Dot", []float32{Dot(x, y)}, 1e-5, func(int) float64 { return dot })

		for i := range x {
			x[i] = 3*x[i] - 200 // far below the zeros that a masked load brings
			sum += math.Exp(float64(x[i]))
		}
		before := wide(x)
		Softmax(x)
		f.near("Softmax", x, 1e-6, func(i int) float64 { return math.Exp(before[i]) / sum })
	})
}

func naiveLayerNorm(x, gain, bias []float64) (y []float64, mean, invStd float64) {
	var variance float64
	for _, v := range x {
		mean += v / float64(len(x))
	}
	for _, v := range x {
		variance += (v - mean) * (v - mean) / float64(len(x))
	}
	invStd = 1 / math.Sqrt(variance+0.01)
	for i, v := range x {
		y = append(y, (v-mean)*invStd*gain[i]+bias[i])
	}
	return y, mean, invStd
}

func TestLayerNorm(t *testing.T) {
	eachLength(t, func(f *fixture, n int) {
		if n == 0 {
			return
		}
		y, x, gain, bias, dx := f.vector(n), f.vector(n), f.vector(n), f.vector(n), f.vector(n)
		want, wantMean, wantInvStd := naiveLayerNorm(wide(x), wide(gain), wide(bias))
		mean, invStd := LayerNorm(y, x, gain, bias, 0.01)
		want = append(want, wantMean, wantInvStd)
		f.near("LayerNorm", append(y, mean, invStd), 2e-6, func(i int) float64 { return want[i] })

		dy := wide(dx)
		LayerNormBackward(dx, dx, x, gain, mean, invStd)
		for _, i := range []int{0, f.IntN(n), n - 1} {
			f.near("LayerNormBackward", dx[i:i+1], 1e-5, func(int) float64 {
				return slope(func(h float64) (loss float64) {
					moved := wide(x)
					moved[i] += h
					y, _, _ := naiveLayerNorm(moved, wide(gain), wide(bias))
					for j := range y {
						loss += y[j] * dy[j]
					}
					return loss
				})
			})
		}
	})
}

// naiveLSTM maps (i, f, g, o, cPrev) to (i, f, g, o, c, h).
func naiveLSTM(in [5]float64) [6]float64 {
	i, f, g, o := naiveSigmoid(in[0]), naiveSigmoid(in[1]), math.Tanh(in[2]), naiveSigmoid(in[3])
	c := f*in[4] + i*g
	return [6]float64{i, f, g, o, c, o * math.Tanh(c)}
}

func TestLSTMCell(t *testing.T) {
	eachLength(t, func(f *fixture, n int) {
		gates, cPrev, c, h := f.vector(4*n), f.vector(n), f.vector(n), f.vector(n)
		inputs := wide(slices.Concat(gates, cPrev))
		unit := func(j int) (in [5]float64) {
			for block := range in {
				in[block] = inputs[block*n+j]
			}
			return in
		}
		LSTMCell(gates, cPrev, c, h)
		f.near("LSTMCell", slices.Concat(gates, c, h), 1e-6, func(i int) float64 { return naiveLSTM(unit(i % n))[i/n] })

		dGates, dc, dh := f.vector(4*n), f.vector(n), f.vector(n)
		later := wide(dc)
		LSTMCellBackward(dGates, dc, dh, gates, cPrev, c)
		f.near("LSTMCellBackward", slices.Concat(dGates, dc), 3e-6, func(i int) float64 {
			return slope(func(step float64) float64 {
				in := unit(i % n)
				in[i/n] += step
				out := naiveLSTM(in)
				return out[4]*later[i%n] + out[5]*float64(dh[i%n])
			})
		})
	})
}

func TestAdamW(t *testing.T) {
	step := AdamStep{GradScale: 0.5, Beta1: 0.9, Beta2: 0.99, Rate: 0.1, Epsilon: 0.01, Decay: 0.95}
	eachLength(t, func(f *fixture, n int) {
		w, g, m, v := f.vector(n), f.vector(n), f.vector(n), f.vector(n)
		Multiply(v, v, v)
		want := wide(slices.Concat(w, g, m, v))
		for i := range n {
			w, g, m, v := &want[i], &want[n+i], &want[2*n+i], &want[3*n+i]
			*m, *v = 0.9**m+0.1*(*g/2), 0.99**v+0.01*(*g/2)*(*g/2)
			*w, *g = 0.95**w-0.1**m/(math.Sqrt(*v)+0.01), 0
		}
		AdamW(w, g, m, v, step)
		f.near("AdamW", slices.Concat(w, g, m, v), 1e-5, func(i int) float64 { return want[i] })

		Scale(m, 1e-32)
		Scale(v, 1e-32)
		AdamW(w, g, m, v, step)
		f.near("fading moments", slices.Concat(m, v), 0, func(int) float64 { return 0 })
	})
}

func TestFromFloat16(t *testing.T) {
	eachLength(t, func(f *fixture, n int) {
		var src []byte
		want := make([]float64, n)
		for i := range want {
			sign, exponent, fraction := f.IntN(2), f.IntN(31), f.IntN(1024)
			src = binary.LittleEndian.AppendUint16(src, uint16(sign<<15|exponent<<10|fraction))
			want[i] = math.Ldexp(float64((1-2*sign)*(min(exponent, 1)<<10+fraction)), max(exponent, 1)-25)
		}
		dst := f.vector(n)
		FromFloat16(dst, src)
		f.near("FromFloat16", dst, 0, func(i int) float64 { return want[i] })
	})
}
