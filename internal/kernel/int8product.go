package kernel

import "unsafe"

// Mul sets c = a·Wᵀ + bias. The bias may be nil.
func (w *Int8Weights) Mul(c Matrix, a *Int8Rows, bias []float32) { w.mul(c, a, bias, false) }

// MulAdd adds a·Wᵀ + bias to c. The bias may be nil.
func (w *Int8Weights) MulAdd(c Matrix, a *Int8Rows, bias []float32) { w.mul(c, a, bias, true) }

func (w *Int8Weights) mul(c Matrix, a *Int8Rows, bias []float32, add bool) {
	c.checkShape(a.rows, w.outputs)
	checkLengths(w.inputs, a.cols)
	checkOptional(w.outputs, bias)
	switch {
	case c.Rows == 0:
	case active == portable || w.inputs == 0:
		w.mulPortable(c, a, bias, add)
	default:
		w.mulStrips(c, a, bias, add)
	}
}

func (w *Int8Weights) mulPortable(c Matrix, a *Int8Rows, bias []float32, add bool) {
	for first := 0; first < c.Cols; first += panelOutputs {
		for i := range c.Rows {
			dots, row := panelDots(w.panel(first), a.values[i*a.stride:]), c.Row(i)
			for j := first; j < min(first+panelOutputs, c.Cols); j++ {
				// The conversion keeps the compiler from fusing the sums below.
				y := float32(float32(dots[j-first]+a.minusZeros[i]*w.sums[j]) * w.scales[j] * a.scales[i])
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
}

func panelDots(panel []int8, row []uint8) (dots [panelOutputs]int32) {
	for ; len(panel) >= stepBytes; panel, row = panel[stepBytes:], row[stepInputs:] {
		a, b, c, d := int32(row[0]), int32(row[1]), int32(row[2]), int32(row[3])
		step := (*[stepBytes]int8)(panel)
		for j := range dots {
			dots[j] += a*int32(step[4*j]) + b*int32(step[4*j+1]) + c*int32(step[4*j+2]) + d*int32(step[4*j+3])
		}
	}
	return dots
}

// rowBlockBytes is half of a small second-level cache.
const rowBlockBytes = 256 << 10

// mulStrips streams all the weights past each block of rows, which stays in cache.
func (w *Int8Weights) mulStrips(c Matrix, a *Int8Rows, bias []float32, add bool) {
	inputs := roundUp(w.inputs, blockInputs)
	blocks := (c.Rows*inputs + rowBlockBytes - 1) / rowBlockBytes
	blockRows := roundUp((c.Rows+blocks-1)/blocks, tileRows)
	s := strip{depth: inputs / blockInputs, aStride: a.stride, bStride: inputs * panelOutputs, bias: &noAddend[0]}
	for i := 0; i < c.Rows; i += blockRows {
		s.rows, s.a = min(blockRows, c.Rows-i), unsafe.Pointer(&a.values[i*a.stride])
		s.rowScales, s.minusZeros = &a.scales[i], &a.minusZeros[i]
		// The tiles of a strip share the prefetching of the next, two at least.
		tile, tiles := paths[active].tile, max(2, (s.rows+tileRows-1)/tileRows)
		s.aheadStep = uintptr((tile*blockInputs + tiles - 1) / tiles)
		for j := 0; j < c.Cols; j += s.cols {
			s.aim(c, i, j, add)
			s.b, s.scales, s.sums = unsafe.Pointer(&w.panel(j)[j%panelOutputs*stepInputs]), &w.scales[j], &w.sums[j]
			s.ahead = uintptr(s.b) + uintptr(tile*inputs)
			if bias != nil {
				s.bias = &bias[j]
			}
			int8StripAsm(&s)
		}
	}
}
