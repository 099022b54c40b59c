package kernel

import (
	"encoding/binary"
	"math"

	"github.com/x448/float16"
)

// Add adds x to dst.
func Add(dst, x []float32) { AddScaled(dst, 1, x) }

// AddScaled adds alpha*x to dst.
func AddScaled(dst []float32, alpha float32, x []float32) {
	checkLengths(len(dst), len(x))
	if active != portable {
		addScaledAsm(dst, alpha, x)
		return
	}
	for i := range dst {
		dst[i] += alpha * x[i]
	}
}

// Scale multiplies dst by alpha.
func Scale(dst []float32, alpha float32) {
	if active != portable {
		scaleAsm(dst, alpha)
		return
	}
	for i := range dst {
		dst[i] *= alpha
	}
}

// Multiply sets dst = x*y.
func Multiply(dst, x, y []float32) {
	checkLengths(len(dst), len(x), len(y))
	if active != portable {
		multiplyAsm(dst, x, y)
		return
	}
	for i := range dst {
		dst[i] = x[i] * y[i]
	}
}

// MultiplyAdd adds x*y to dst.
func MultiplyAdd(dst, x, y []float32) {
	checkLengths(len(dst), len(x), len(y))
	if active != portable {
		multiplyAddAsm(dst, x, y)
		return
	}
	for i := range dst {
		dst[i] += x[i] * y[i]
	}
}

// Dot returns the sum of x*y.
func Dot(x, y []float32) float32 {
	checkLengths(len(x), len(y))
	if active != portable {
		return dotAsm(x, y)
	}
	var sum float64
	for i := range x {
		sum += float64(x[i] * y[i])
	}
	return float32(sum)
}

// FromFloat16 sets dst to the little-endian half-precision numbers in src.
func FromFloat16(dst []float32, src []byte) {
	checkLengths(2*len(dst), len(src))
	if active != portable {
		whole := len(dst) &^ (paths[active].lanes - 1)
		fromFloat16Asm(dst[:whole], src)
		dst, src = dst[whole:], src[2*whole:]
	}
	for i := range dst {
		dst[i] = float16.Frombits(binary.LittleEndian.Uint16(src[2*i:])).Float32()
	}
}

// AdamStep holds the constants of one [AdamW] step. The caller folds bias
// correction into Rate and Epsilon; Decay is the share of a weight that stays.
type AdamStep struct{ GradScale, Beta1, Beta2, Rate, Epsilon, Decay float32 }

// minMoment is where a fading moment becomes zero: denormal numbers are slow.
const minMoment = 1e-30

// AdamW updates the weights w and their moments m and v from the gradients g,
// and clears g.
func AdamW(w, g, m, v []float32, s AdamStep) {
	checkLengths(len(w), len(g), len(m), len(v))
	if active != portable {
		adamWAsm(w, g, m, v, s.GradScale, s.Beta1, s.Beta2, s.Rate, s.Epsilon, s.Decay, minMoment)
		return
	}
	for i := range w {
		grad := g[i] * s.GradScale
		m[i] = flush(s.Beta1*m[i] + (1-s.Beta1)*grad)
		v[i] = flush(s.Beta2*v[i] + (1-s.Beta2)*grad*grad)
		w[i] = w[i]*s.Decay - s.Rate*m[i]/(float32(math.Sqrt(float64(v[i])))+s.Epsilon)
		g[i] = 0
	}
}

func flush(x float32) float32 {
	if abs(x) < minMoment {
		return 0
	}
	return x
}
