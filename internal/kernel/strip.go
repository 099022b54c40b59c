package kernel

import "unsafe"

const tileRows = 6

// A strip tells the assembly to compute some columns of a product: a tile's
// width of them, or at most a vector's. Strides and steps are in bytes; rows,
// cols and depth are at least 1.
type strip struct {
	rows, cols int
	depth      int // inputs, or blocks of them for int8

	c, addend             *float32
	cStride, addendStride int
	a, b                  unsafe.Pointer
	aStride, aStep        int // to the next row and, for float32, the next input
	bStride               int // to the next input, or the next panel for int8

	// For int8 only.
	scales, bias, rowScales *float32
	sums, minusZeros        *int32
	ahead, aheadStep        uintptr // what to prefetch, and how much of it with each block
}

// noAddend is a strip's row of zeros.
var noAddend [64]float32

// stripWidth returns how many of the columns that are left the next strip takes.
func stripWidth(left int) int {
	if p := &paths[active]; left < p.tile {
		return min(left, p.lanes)
	}
	return paths[active].tile
}

// aim points the strip at c from (i, j), which is to be added to or replaced.
func (s *strip) aim(c Matrix, i, j int, add bool) {
	s.cols = stripWidth(c.Cols - j)
	s.c, s.cStride = &c.Data[i*c.Stride+j], 4*c.Stride
	s.addend, s.addendStride = &noAddend[0], 0
	if add {
		s.addend, s.addendStride = s.c, s.cStride
	}
}
