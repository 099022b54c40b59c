package kernel

// Mul sets c = a·Wᵀ + bias. The bias may be nil.
func (w *Int8Weights) Mul(c Matrix, a *Int8Rows, bias []float32) { w.mul(c, a, bias, false) }

// MulAdd adds a·Wᵀ + bias to c. The bias may be nil.
func (w *Int8Weights) MulAdd(c Matrix, a *Int8Rows, bias []float32) { w.mul(c, a, bias, true) }

func (w *Int8Weights) mul(c Matrix, a *Int8Rows, bias []float32, add bool) {
	c.checkShape(a.rows, w.outputs)
	checkLengths(w.inputs, a.cols)
	checkOptional(w.outputs, bias)
	for i := range c.Rows {
		row, values := c.Row(i), a.values[i*a.stride:]
		for j := range row {
			sum := -a.zeros[i] * w.sums[j]
			for k := 0; k < w.inputs; k += stepInputs {
				for d, weight := range w.step(j, k) {
					sum += int32(weight) * int32(values[k+d])
				}
			}
			y := float32(float32(sum) * w.scales[j] * a.scales[i])
			if bias != nil {
				y += bias[j]
			}
			if add {
				y += row[j]
			}
			row[j] = y
		}
	}
}
