package nn

import "github.com/sentigraph/sentigraph/internal/kernel"

// Biaffine scores pairs of rows (Dozat and Manning 2017): class k of the pair
// (a, b) is [a 1]·U[k]·[b 1]ᵀ.
type Biaffine struct {
	transform Linear // b to U[k]·[b 1]ᵀ, for each class in turn
	classes   int
}

// NewBiaffine adds the parameters of a scorer of rows that are width wide to s.
func NewBiaffine(s *Params, name string, width, classes int) Biaffine {
	return Biaffine{NewLinear(s, name, width, classes*(width+1)), classes}
}

// Forward returns a row of classes for each pair within each packed sentence. A
// sentence of n words has n·n rows, of which row i·n+j pairs a's row i with b's row j.
func (l Biaffine) Forward(p *Pass, a, b Tensor, lengths []int) Tensor {
	ones := p.Input(a.Rows, 1)
	for i := range ones.Data {
		ones.Data[i] = 1
	}
	a, b = Concat(p, a, ones), l.transform.Forward(p, b)
	pairs := 0
	for _, n := range lengths {
		pairs += n * n
	}
	y := p.output(pairs, l.classes, b.Tracked())
	row, pair := 0, 0
	for _, n := range lengths {
		mulTransposed(p, y.reshaped(pair, n, n*l.classes), a.reshaped(row, n, a.Cols), b.reshaped(row, n*l.classes, a.Cols))
		row, pair = row+n, pair+n*n
	}
	return y
}

// reshaped views the values from a row on as another shape. t's rows must lie end to end.
func (t Tensor) reshaped(row, rows, cols int) Tensor {
	view := Tensor{Matrix: kernel.MatrixOf(rows, cols, t.Data[row*t.Cols:])}
	if t.Tracked() {
		view.Grad = kernel.MatrixOf(rows, cols, t.Grad.Data[row*t.Cols:])
	}
	return view
}

// mulTransposed sets y = a·bᵀ.
func mulTransposed(p *Pass, y, a, b Tensor) {
	mark := p.arena.position
	transposed := p.matrix(b.Cols, b.Rows)
	kernel.Transpose(transposed, b.Matrix)
	kernel.Mul(y.Matrix, a.Matrix, transposed)
	p.arena.position = mark
	if y.Tracked() {
		p.record(func() {
			if a.Tracked() {
				kernel.MulAdd(a.Grad, y.Grad, b.Matrix)
			}
			kernel.MulAddTransposed(b.Grad, y.Grad, a.Matrix)
		})
	}
}
