package kernel

// Packed is a right operand B, laid out for repeated products. Packing again
// reuses its storage.
type Packed struct {
	b Matrix // Data holds a panel for each strip of columns, one after another
}

// Pack sets B = b.
func (p *Packed) Pack(b Matrix) {
	b.check()
	p.fill(b.Rows, b.Cols, func(panel Matrix, j int) {
		for k := range panel.Rows {
			copy(panel.Row(k), b.Data[k*b.Stride+j:])
		}
	})
}

// PackTransposed sets B = bᵀ.
func (p *Packed) PackTransposed(b Matrix) {
	b.check()
	p.fill(b.Cols, b.Rows, func(panel Matrix, j int) { Transpose(panel, b.RowRange(j, j+panel.Cols)) })
}

func (p *Packed) fill(rows, cols int, fillPanel func(panel Matrix, firstColumn int)) {
	p.b = MatrixOf(rows, cols, resize(p.b.Data, rows*cols))
	for j, width := 0, cols; j < cols; j += width {
		if active != portable {
			width = stripWidth(cols - j)
		}
		fillPanel(MatrixOf(rows, width, p.b.Data[j*rows:]), j)
	}
}

// Mul sets c = a·B + bias. The bias may be nil.
func (p *Packed) Mul(c, a Matrix, bias []float32) {
	(&product{c: c, a: a, b: p.b, packed: true, bias: bias}).run()
}

// MulAdd adds a·B to c.
func (p *Packed) MulAdd(c, a Matrix) { (&product{c: c, a: a, b: p.b, packed: true, add: true}).run() }
