package nn

import (
	"math"

	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/parallel"
)

const beta1, beta2, adamEpsilon = 0.9, 0.99, 1e-8

// An Optimizer is AdamW (Loshchilov and Hutter 2019) over the summed gradients
// of several passes. Tables are updated lazily, only in the rows that were used.
type Optimizer struct {
	// Steps counts the steps taken. With Moments, it is all the state to save.
	Steps int
	// Moments holds each parameter's mean gradient above its mean squared gradient.
	Moments []kernel.Matrix

	params []*Param
	passes []*Pass
}

// NewOptimizer returns an optimiser of s with a pass for each worker.
func NewOptimizer(s *Params, workers int) *Optimizer {
	o := &Optimizer{params: s.list}
	for _, w := range s.list {
		o.Moments = append(o.Moments, kernel.NewMatrix(2*w.Rows, w.Cols))
	}
	for range workers {
		p := &Pass{gradients: make([]gradient, len(s.list)), masks: map[float32][]float32{}}
		p.Seed(0, 0)
		for i, w := range s.list {
			p.gradients[i].Matrix = kernel.NewMatrix(w.Rows, w.Cols)
			if w.kind == table {
				p.gradients[i].touched = make([]bool, w.Rows)
			}
		}
		o.passes = append(o.passes, p)
	}
	return o
}

// Pass returns a worker's training pass.
func (o *Optimizer) Pass(worker int) *Pass { return o.passes[worker] }

// A Step says how to turn gradients into an update.
type Step struct {
	// Scale multiplies the summed gradients, whose norm is then cut to MaxNorm.
	Scale, MaxNorm float64
	WeightDecay    float64
	Rate           func(*Param) float64
}

// Step updates the parameters, clears the gradients and returns their norm
// before clipping.
func (o *Optimizer) Step(step Step) float64 {
	squares := make([]float64, len(o.params))
	parallel.For(len(o.passes), len(o.params), func(i int) { squares[i] = o.sum(i) })
	total := 0.0
	for _, square := range squares {
		total += square
	}
	norm := step.Scale * math.Sqrt(total)

	o.Steps++
	t := float64(o.Steps)
	unbias := math.Sqrt(1-math.Pow(beta2, t)) / (1 - math.Pow(beta1, t))
	parallel.For(len(o.passes), len(o.params), func(i int) {
		rate := step.Rate(o.params[i])
		adam := kernel.AdamStep{
			GradScale: float32(step.Scale * min(1, step.MaxNorm/norm)),
			Beta1:     beta1, Beta2: beta2, Epsilon: adamEpsilon,
			Rate: float32(rate * unbias), Decay: 1,
		}
		if o.params[i].kind != plain {
			adam.Decay = float32(1 - rate*step.WeightDecay)
		}
		o.update(i, adam)
	})
	return norm
}

// sum moves every pass's gradient of parameter i to the first pass, and returns
// its squared norm.
func (o *Optimizer) sum(i int) (square float64) {
	total := &o.passes[0].gradients[i]
	for _, p := range o.passes[1:] {
		g := &p.gradients[i]
		if g.touched == nil {
			kernel.Add(total.Data, g.Data)
			clear(g.Data)
		}
		for _, row := range g.rows {
			kernel.Add(total.tableRow(row), g.Row(int(row)))
			clear(g.Row(int(row)))
		}
		g.forgetRows()
	}
	if total.touched == nil {
		return float64(kernel.Dot(total.Data, total.Data))
	}
	for _, row := range total.rows {
		square += float64(kernel.Dot(total.Row(int(row)), total.Row(int(row))))
	}
	return square
}

func (o *Optimizer) update(i int, adam kernel.AdamStep) {
	w, g, moments := o.params[i], &o.passes[0].gradients[i], o.Moments[i]
	if w.kind != table {
		kernel.AdamW(w.Data, g.Data, moments.Data[:len(w.Data)], moments.Data[len(w.Data):], adam)
		w.pack()
		return
	}
	for _, id := range g.rows {
		row := int(id)
		kernel.AdamW(w.Row(row), g.Row(row), moments.Row(row), moments.Row(w.Rows+row), adam)
	}
	g.forgetRows()
}
