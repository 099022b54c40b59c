package nn

import "github.com/sentigraph/sentigraph/internal/kernel"

// LayerNorm gives each row mean 0 and variance 1, then a gain and a bias.
type LayerNorm struct {
	Gain, Bias []float32
	Epsilon    float32

	gain, bias *Param // nil if the layer is frozen
}

// NewLayerNorm adds a layer norm's parameters to s. A LayerNorm made as a
// literal is frozen.
func NewLayerNorm(s *Params, name string, width int) LayerNorm {
	gain, bias := s.add(name+".gain", 1, width, plain, 0), s.add(name+".bias", 1, width, plain, 0)
	gain.mean = 1
	return LayerNorm{Gain: gain.Data, Bias: bias.Data, Epsilon: 1e-5, gain: gain, bias: bias}
}

// InPlace is Forward for inference, and overwrites x.
func (l LayerNorm) InPlace(x Tensor) {
	for i := range x.Rows {
		kernel.LayerNorm(x.Row(i), x.Row(i), l.Gain, l.Bias, l.Epsilon)
	}
}

// Forward applies the layer to each row of x.
func (l LayerNorm) Forward(p *Pass, x Tensor) Tensor {
	learns := p.Training() && l.gain != nil
	y := p.output(x.Rows, x.Cols, learns || x.Tracked())
	means, inverseDeviations := p.arena.take(x.Rows), p.arena.take(x.Rows)
	for i := range x.Rows {
		means[i], inverseDeviations[i] = kernel.LayerNorm(y.Row(i), x.Row(i), l.Gain, l.Bias, l.Epsilon)
	}
	if !y.Tracked() {
		return y
	}
	p.record(func() {
		dx := p.arena.take(x.Cols)
		for i := range x.Rows {
			dy := y.Grad.Row(i)
			if x.Tracked() {
				kernel.LayerNormBackward(dx, dy, x.Row(i), l.Gain, means[i], inverseDeviations[i])
				kernel.Add(x.Grad.Row(i), dx)
			}
			if learns {
				kernel.Add(p.gradients[l.bias.index].Data, dy)
				dGain := p.gradients[l.gain.index].Data
				for j, value := range x.Row(i) {
					dGain[j] += dy[j] * (value - means[i]) * inverseDeviations[i]
				}
			}
		}
	})
	return y
}
