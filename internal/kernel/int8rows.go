package kernel

// minRange is the size below which a row counts as zero, so that no scale
// overflows.
const minRange = 1e-30

// Int8Rows is a reusable buffer of quantised rows. Row i stands for
// scales[i] * (value - zeros[i]).
type Int8Rows struct {
	rows, cols, stride int
	values             []uint8
	scales             []float32
	zeros              []int32
	smoothed           []float32 // one row, after centring and scaling
}

// Quantize stores (a[i][j]-centre[j])*scale[j], spreading each row's range
// over 8 bits. Either vector may be nil.
func (q *Int8Rows) Quantize(a Matrix, centre, scale []float32) {
	a.check()
	checkOptional(a.Cols, centre)
	checkOptional(a.Cols, scale)
	q.rows, q.cols, q.stride = a.Rows, a.Cols, roundUp(a.Cols, blockInputs)
	q.values = resize(q.values, a.Rows*q.stride)
	q.scales, q.zeros = resize(q.scales, a.Rows), resize(q.zeros, a.Rows)
	q.smoothed = resize(q.smoothed, a.Cols)
	for i := range a.Rows {
		var low, high float32
		for j, x := range a.Row(i) {
			if centre != nil {
				x -= centre[j]
			}
			if scale != nil {
				x *= scale[j]
			}
			q.smoothed[j], low, high = x, min(low, x), max(high, x)
		}
		var factor float32
		if high-low >= minRange {
			factor = 255 / (high - low)
		}
		q.scales[i], q.zeros[i] = (high-low)/255, round(-low*factor)
		for j, x := range q.smoothed {
			q.values[i*q.stride+j] = uint8(min(255, max(0, round(x*factor)+q.zeros[i])))
		}
	}
}
