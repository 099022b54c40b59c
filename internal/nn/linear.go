package nn

import "github.com/sentigraph/sentigraph/internal/kernel"

// Linear is the layer x·weight + bias.
type Linear struct{ weight, bias *Param }

// NewLinear adds a linear layer's parameters to s.
func NewLinear(s *Params, name string, inputs, outputs int) Linear {
	return Linear{s.addProduct(name+".weight", inputs, outputs), s.add(name+".bias", 1, outputs, plain, 0)}
}

// Forward applies the layer to each row of x.
func (l Linear) Forward(p *Pass, x Tensor) Tensor {
	y := p.output(x.Rows, l.weight.Cols, p.Training())
	l.weight.mul(p, y.Matrix, x.Matrix, l.bias.Data)
	if y.Tracked() {
		p.record(func() {
			l.weight.mulBackward(p, y.Grad, x)
			for i := range y.Rows {
				kernel.Add(p.gradients[l.bias.index].Data, y.Grad.Row(i))
			}
		})
	}
	return y
}
