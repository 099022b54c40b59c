package kernel

// transposeBlock is the side of the squares that the assembly turns over.
const transposeBlock = 4

// Transpose sets dst = srcᵀ. They must not overlap.
func Transpose(dst, src Matrix) {
	src.check()
	dst.checkShape(src.Cols, src.Rows)
	var rows, cols int // done in assembly
	if active != portable && src.Cols >= transposeBlock {
		rows, cols = src.Rows&^(transposeBlock-1), src.Cols&^(transposeBlock-1)
	}
	const band = 16 // rows that fill a cache line of dst
	for i := 0; i < rows; i += band {
		transposeAsm(&dst.Data[i], 4*dst.Stride, &src.Data[i*src.Stride], 4*src.Stride, min(band, rows-i)/transposeBlock, cols/transposeBlock)
	}
	for i := range src.Rows {
		if i == rows {
			cols = 0
		}
		for j := cols; j < src.Cols; j++ {
			dst.Data[j*dst.Stride+i] = src.Data[i*src.Stride+j]
		}
	}
}
