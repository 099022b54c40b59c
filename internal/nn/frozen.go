package nn

import (
	"math"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// Frozen is a linear layer that does not learn, in fp32 or in int8.
type Frozen struct {
	Bias []float32
	// In int8, the layer multiplies (x - Centre) * Scale by Weights.
	Weights       *kernel.Int8Weights
	Centre, Scale []float32

	transposedWeights  *kernel.Int8Weights
	packed, transposed kernel.Packed
}

// NewFrozen returns the fp32 layer of an outputs x inputs matrix.
func NewFrozen(weight kernel.Matrix, bias []float32) *Frozen {
	f := &Frozen{Bias: bias}
	f.packed.PackTransposed(weight)
	return f
}

// NewQuantized returns the int8 layer of an outputs x inputs matrix. A few input
// channels of a transformer are far larger than the rest and would use up a
// row's range, so each is centred and half of its spread, as seen in sample, is
// moved into the weights (SmoothQuant, Xiao et al. 2023).
func NewQuantized(weight kernel.Matrix, bias []float32, sample kernel.Matrix) *Frozen {
	f := &Frozen{Bias: make([]float32, len(bias)), Centre: make([]float32, weight.Cols), Scale: make([]float32, weight.Cols)}
	for i := range sample.Rows {
		kernel.AddScaled(f.Centre, 1/float32(sample.Rows), sample.Row(i))
	}
	inputSpread, weightSpread := spreads(sample, f.Centre), spreads(weight, make([]float32, weight.Cols))
	moved := make([]float32, weight.Cols)
	for j := range moved {
		moved[j] = float32(math.Sqrt(float64(inputSpread[j] / weightSpread[j])))
		f.Scale[j] = 1 / moved[j]
	}
	smoothed := kernel.NewMatrix(weight.Rows, weight.Cols)
	for i := range weight.Rows {
		kernel.Multiply(smoothed.Row(i), weight.Row(i), moved)
		f.Bias[i] = bias[i] + kernel.Dot(weight.Row(i), f.Centre)
	}
	f.Weights = kernel.QuantizeWeights(smoothed)
	return f
}

// spreads returns each column's greatest distance from centre. None is less than
// half of their mean, since a channel that is quiet in a sample may not be later.
func spreads(m kernel.Matrix, centre []float32) []float32 {
	spread := make([]float32, m.Cols)
	for i := range m.Rows {
		for j, value := range m.Row(i) {
			if distance := math.Float32frombits(math.Float32bits(value-centre[j]) &^ (1 << 31)); distance > spread[j] {
				spread[j] = distance
			}
		}
	}
	floor := float32(1e-6)
	for _, s := range spread {
		floor += s / float32(2*len(spread))
	}
	for j, s := range spread {
		spread[j] = max(s, floor)
	}
	return spread
}

// AllowBackward lets gradients through the layer, given the matrix it was made of.
func (f *Frozen) AllowBackward(weight kernel.Matrix) {
	if f.Weights == nil {
		f.transposed.Pack(weight)
		return
	}
	f.transposedWeights = kernel.QuantizeWeights(transposeOf(weight))
}

// Forward applies the layer, and the adapter unless it is nil, to each row of x.
func (f *Frozen) Forward(p *Pass, x Tensor, adapter *Adapter) Tensor {
	y := p.output(x.Rows, len(f.Bias), x.Tracked() || adapter != nil && p.Training())
	if f.Weights == nil {
		f.packed.Mul(y.Matrix, x.Matrix, f.Bias)
	} else {
		p.quantized.Quantize(x.Matrix, f.Centre, f.Scale)
		f.Weights.Mul(y.Matrix, &p.quantized, f.Bias)
	}
	if x.Tracked() {
		p.record(func() {
			if f.Weights == nil {
				f.transposed.MulAdd(x.Grad, y.Grad)
				return
			}
			p.quantized.Quantize(y.Grad, nil, nil)
			f.transposedWeights.MulAdd(x.Grad, &p.quantized, nil)
		})
	}
	if adapter != nil {
		adapter.addTo(p, y, x)
	}
	return y
}

// AddInt8 adds the int8 layer's map of x, or of GELU(x), to y. It is for inference,
// where it saves the trips to memory of Forward, GELU and AddTo.
func (f *Frozen) AddInt8(p *Pass, y, x Tensor, gelu bool) {
	if gelu {
		p.quantized.QuantizeGELU(x.Matrix, f.Centre, f.Scale)
	} else {
		p.quantized.Quantize(x.Matrix, f.Centre, f.Scale)
	}
	f.Weights.MulAdd(y.Matrix, &p.quantized, f.Bias)
}

// An Adapter is a learned low-rank change to a frozen layer (LoRA, Hu et al. 2022).
type Adapter struct{ down, up *Param }

// NewAdapter adds an adapter's parameters to s. It starts as no change.
func NewAdapter(s *Params, name string, inputs, outputs, rank int) *Adapter {
	return &Adapter{s.addProduct(name+".down", inputs, rank), s.add(name+".up", rank, outputs, product, 0)}
}

func (a *Adapter) addTo(p *Pass, y, x Tensor) {
	low := p.output(x.Rows, a.down.Cols, p.Training())
	a.down.mul(p, low.Matrix, x.Matrix, nil)
	a.up.mulAdd(p, y.Matrix, low.Matrix)
	if low.Tracked() {
		p.record(func() {
			a.up.mulBackward(p, y.Grad, low)
			a.down.mulBackward(p, low.Grad, x)
		})
	}
}

// MergeInto adds the adapter's change to an outputs x inputs matrix.
func (a *Adapter) MergeInto(weight kernel.Matrix) {
	kernel.MulAddTransposed(weight, a.up.Matrix, transposeOf(a.down.Matrix))
}
