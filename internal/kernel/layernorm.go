package kernel

import "math"

// LayerNorm sets dst = (x-mean)*invStd*gain + bias.
func LayerNorm(dst, x, gain, bias []float32, epsilon float32) (mean, invStd float32) {
	checkLengths(len(dst), len(x), len(gain), len(bias))
	if active != portable {
		return layerNormAsm(dst, x, gain, bias, float32(len(x)), epsilon)
	}
	var sum, squares float64
	for _, v := range x {
		sum += float64(v)
	}
	mean = float32(sum) / float32(len(x))
	for _, v := range x {
		squares += float64((v - mean) * (v - mean))
	}
	invStd = float32(1 / math.Sqrt(squares/float64(len(x))+float64(epsilon)))
	for i, v := range x {
		dst[i] = (v-mean)*invStd*gain[i] + bias[i]
	}
	return mean, invStd
}

// LayerNormBackward sets dx from dy and the input and results of [LayerNorm].
func LayerNormBackward(dx, dy, x, gain []float32, mean, invStd float32) {
	checkLengths(len(dx), len(dy), len(x), len(gain))
	if active != portable {
		layerNormBackwardAsm(dx, dy, x, gain, float32(len(x)), mean, invStd)
		return
	}
	var sum, along float64
	for i, v := range x {
		sum += float64(dy[i] * gain[i])
		along += float64(dy[i] * gain[i] * (v - mean) * invStd)
	}
	shift, slope := float32(sum)/float32(len(x)), float32(along)/float32(len(x))
	for i, v := range x {
		dx[i] = (dy[i]*gain[i] - shift - (v-mean)*invStd*slope) * invStd
	}
}
