package kernel

import (
	"math"
	"slices"
)

// Exp sets dst = exp(x). It may give 0 below -87.7 and infinity above 88.3.
func Exp(dst, x []float32) {
	checkLengths(len(dst), len(x))
	if active != portable {
		expAsm(dst, x)
		return
	}
	for i := range dst {
		dst[i] = exp(x[i])
	}
}

// Softmax replaces x by exp(x) divided by its sum.
func Softmax(x []float32) {
	if active != portable {
		softmaxAsm(x)
		return
	}
	if len(x) == 0 {
		return
	}
	top, sum := slices.Max(x), float32(0)
	for i := range x {
		x[i] = exp(x[i] - top)
		sum += x[i]
	}
	Scale(x, 1/sum)
}

// GELU sets dst = x*Φ(x), where Φ is the normal distribution function.
func GELU(dst, x []float32) {
	checkLengths(len(dst), len(x))
	if active != portable {
		geluAsm(dst, x)
		return
	}
	for i := range dst {
		dst[i] = x[i] * normalCDF(x[i])
	}
}

// GELUBackward sets dx = dy*GELU'(x).
func GELUBackward(dx, dy, x []float32) {
	checkLengths(len(dx), len(dy), len(x))
	if active != portable {
		geluBackwardAsm(dx, dy, x)
		return
	}
	for i, v := range x {
		dx[i] = dy[i] * (normalCDF(v) + v*exp(-v*v/2)/(math.Sqrt2*math.SqrtPi))
	}
}

func exp(x float32) float32       { return float32(math.Exp(float64(x))) }
func sigmoid(x float32) float32   { return 1 / (1 + exp(-x)) }
func tanh(x float32) float32      { return float32(math.Tanh(float64(x))) }
func normalCDF(x float32) float32 { return float32(1+math.Erf(float64(x)/math.Sqrt2)) / 2 }
