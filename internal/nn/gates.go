package nn

import "github.com/sentigraph/sentigraph/internal/kernel"

// Gates multiply equal groups of columns, each by a learned factor that starts at 1.
// A gate at 0 is shut: it learns no more, and its group need not be computed.
type Gates struct{ *Param }

// NewGates adds n gates to s.
func NewGates(s *Params, name string, n int) Gates {
	factors := s.add(name, 1, n, plain, 0)
	factors.mean = 1
	return Gates{factors}
}

// Forward applies the gates to each row of x. The zero value of Gates returns x.
func (g Gates) Forward(p *Pass, x Tensor) Tensor {
	if g.Param == nil {
		return x
	}
	y, factors, size := p.output(x.Rows, x.Cols, p.Training()), p.arena.take(x.Cols), x.Cols/g.Cols
	for j := range factors {
		factors[j] = g.Data[j/size]
	}
	for i := range x.Rows {
		kernel.Multiply(y.Row(i), x.Row(i), factors)
	}
	if y.Tracked() {
		p.record(func() {
			dFactors := p.zeros(1, x.Cols).Data
			for i := range x.Rows {
				kernel.MultiplyAdd(dFactors, y.Grad.Row(i), x.Row(i))
				if x.Tracked() {
					kernel.MultiplyAdd(x.Grad.Row(i), y.Grad.Row(i), factors)
				}
			}
			for j, d := range dFactors {
				if factors[j] != 0 {
					p.gradients[g.index].Data[j/size] += d
				}
			}
		})
	}
	return y
}

// Worth estimates how much the loss would rise if a gate were shut, from the recent
// squares of its gradient: its Fisher information (Kwon et al. 2022).
func (o *Optimizer) Worth(g Gates, gate int) float32 {
	return g.Data[gate] * g.Data[gate] * o.Moments[g.index].Row(1)[gate]
}

// Shut closes a gate for good.
func (o *Optimizer) Shut(g Gates, gate int) {
	g.Data[gate], o.Moments[g.index].Row(0)[gate] = 0, 0
}
