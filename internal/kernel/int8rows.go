package kernel

import "slices"

// minRange is the size below which a row counts as zero, so that no scale
// overflows.
const minRange = 1e-30

// Int8Rows is a reusable buffer of quantised rows. Row i stands for
// scales[i] * (value + minusZeros[i]).
type Int8Rows struct {
	rows, cols, stride int
	values             []uint8
	scales             []float32
	minusZeros         []int32

	smoothed    []float32 // one row, after centring and scaling
	zeros, ones []float32 // stand in for a nil centre and scale
}

// Quantize stores (a[i][j]-centre[j])*scale[j], spreading each row's range
// over 8 bits. Either vector may be nil. Values must be finite.
func (q *Int8Rows) Quantize(a Matrix, centre, scale []float32) { q.quantize(a, centre, scale, false) }

// QuantizeGELU is Quantize of GELU(a), which then never leaves the cache.
func (q *Int8Rows) QuantizeGELU(a Matrix, centre, scale []float32) {
	q.quantize(a, centre, scale, true)
}

func (q *Int8Rows) quantize(a Matrix, centre, scale []float32, gelu bool) {
	a.check()
	checkOptional(a.Cols, centre)
	checkOptional(a.Cols, scale)
	if len(q.ones) < a.Cols {
		q.zeros, q.ones = make([]float32, a.Cols), slices.Repeat([]float32{1}, a.Cols)
	}
	if centre == nil {
		centre = q.zeros
	}
	if scale == nil {
		scale = q.ones
	}
	// An odd number of cache lines a row spreads a tile's rows over the cache.
	q.rows, q.cols, q.stride = a.Rows, a.Cols, roundUp(a.Cols, 64)|64
	q.values = resize(q.values, a.Rows*q.stride)
	q.scales, q.minusZeros = resize(q.scales, a.Rows), resize(q.minusZeros, a.Rows)
	q.smoothed = resize(q.smoothed, roundUp(a.Cols, blockInputs)) // the padding meets weights of zero
	for i := range a.Rows {
		row := a.Row(i)
		if gelu {
			GELU(q.smoothed[:a.Cols], row)
			row = q.smoothed[:a.Cols]
		}
		low, high := smooth(q.smoothed[:a.Cols], row, centre, scale)
		var factor float32
		if high-low >= minRange {
			factor = 255 / (high - low)
		}
		zero := round(-low * factor)
		if active == neon {
			zero -= 128 // its dot product takes signed bytes
		}
		toBytes(q.values[i*q.stride:][:len(q.smoothed)], q.smoothed, factor, zero)
		q.scales[i], q.minusZeros[i] = (high-low)/255, -zero
	}
}

// smooth returns the range of its results and zero.
func smooth(dst, x, centre, scale []float32) (low, high float32) {
	if active != portable {
		return smoothAsm(dst, x, centre, scale)
	}
	for j := range dst {
		dst[j] = (x[j] - centre[j]) * scale[j]
		low, high = min(low, dst[j]), max(high, dst[j])
	}
	return low, high
}

func toBytes(dst []uint8, x []float32, factor float32, zero int32) {
	if active != portable {
		toBytesAsm(dst, x, factor, zero)
		return
	}
	for j := range dst {
		dst[j] = uint8(min(255, round(x[j]*factor)+zero))
	}
}
