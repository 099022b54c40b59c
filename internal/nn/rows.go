package nn

import "github.com/sentigraph/sentigraph/internal/kernel"

// Gather returns the rows of x that index names, in that order.
func Gather(p *Pass, x Tensor, index []int) Tensor {
	y := p.output(len(index), x.Cols, x.Tracked())
	for i, from := range index {
		copy(y.Row(i), x.Row(from))
	}
	if y.Tracked() {
		p.record(func() {
			for i, from := range index {
				kernel.Add(x.Grad.Row(from), y.Grad.Row(i))
			}
		})
	}
	return y
}

// Replace returns x with the rows of other in place of those that index names, none of
// them twice. Both are tracked, or neither is and x is overwritten.
func Replace(p *Pass, x Tensor, index []int, other Tensor) Tensor {
	y := x
	if x.Tracked() {
		y = p.output(x.Rows, x.Cols, true)
		copyMatrix(y.Matrix, x.Matrix)
		p.record(func() {
			for i, row := range index {
				kernel.Add(other.Grad.Row(i), y.Grad.Row(row))
				clear(y.Grad.Row(row))
			}
			addMatrix(x.Grad, y.Grad)
		})
	}
	for i, row := range index {
		copy(y.Row(row), other.Row(i))
	}
	return y
}

// A Range is the rows [Start, End).
type Range struct{ Start, End int }

// Mean returns a row for each range: the mean of those rows of x, or zeros if
// there are none.
func Mean(p *Pass, x Tensor, ranges []Range) Tensor {
	y := p.output(len(ranges), x.Cols, x.Tracked())
	clear(y.Data)
	for i, r := range ranges {
		for from := r.Start; from < r.End; from++ {
			kernel.AddScaled(y.Row(i), 1/float32(r.End-r.Start), x.Row(from))
		}
	}
	if y.Tracked() {
		p.record(func() {
			for i, r := range ranges {
				for from := r.Start; from < r.End; from++ {
					kernel.AddScaled(x.Grad.Row(from), 1/float32(r.End-r.Start), y.Grad.Row(i))
				}
			}
		})
	}
	return y
}

// Concat returns the tensors side by side.
func Concat(p *Pass, parts ...Tensor) Tensor {
	width, tracked := 0, false
	for _, x := range parts {
		width += x.Cols
		tracked = tracked || x.Tracked()
	}
	y := p.output(parts[0].Rows, width, tracked)
	start := 0
	for _, x := range parts {
		place := y.Columns(start, start+x.Cols)
		start += x.Cols
		copyMatrix(place.Matrix, x.Matrix)
		if x.Tracked() {
			p.record(func() { addMatrix(x.Grad, place.Grad) })
		}
	}
	return y
}
