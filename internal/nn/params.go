package nn

import (
	"math"
	"math/rand/v2"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// A Param is a matrix that training changes.
type Param struct {
	Name string
	kernel.Matrix

	index        int
	kind         paramKind
	mean, spread float32 // of the uniform distribution that values start from

	packed, transposed kernel.Packed
	quantized          *kernel.Int8Weights
}

type paramKind uint8

const (
	plain   paramKind = iota
	product           // the right operand of matrix products: kept packed, and decayed
	table             // rows that are looked up: a step updates only those used
)

// Params is the list of a network's parameters. Layers add theirs to it, as
// zeros, when they are made.
type Params struct{ list []*Param }

// All returns the parameters in the order that they were added.
func (s *Params) All() []*Param { return s.list }

func (s *Params) add(name string, rows, cols int, kind paramKind, spread float32) *Param {
	w := &Param{Name: name, Matrix: kernel.NewMatrix(rows, cols), index: len(s.list), kind: kind, spread: spread}
	s.list = append(s.list, w)
	return w
}

// addProduct adds an inputs x outputs matrix with Glorot's starting spread.
func (s *Params) addProduct(name string, inputs, outputs int) *Param {
	return s.add(name, inputs, outputs, product, float32(math.Sqrt(6/float64(inputs+outputs))))
}

// Randomize gives every parameter its starting values.
func (s *Params) Randomize(seed uint64) {
	for _, w := range s.list {
		w.Randomize(seed)
	}
}

// Randomize gives the parameter its starting values.
func (w *Param) Randomize(seed uint64) {
	random := rand.New(rand.NewPCG(seed, uint64(w.index)))
	for i := range w.Data {
		w.Data[i] = w.mean + w.spread*(2*random.Float32()-1)
	}
}

// Pack readies the parameters for training or fp32 inference, after their
// values were set.
func (s *Params) Pack() {
	for _, w := range s.list {
		w.pack()
	}
}

// Quantize readies the parameters for inference alone, with the larger products
// in int8.
func (s *Params) Quantize() {
	const smallestWorthQuantizing = 1 << 15
	for _, w := range s.list {
		switch {
		case w.kind != product:
		case len(w.Data) < smallestWorthQuantizing:
			w.packed.Pack(w.Matrix)
		default:
			w.quantized = kernel.QuantizeWeights(transposeOf(w.Matrix))
		}
	}
}

func (w *Param) pack() {
	if w.kind == product {
		w.packed.Pack(w.Matrix)
		w.transposed.PackTransposed(w.Matrix)
		w.quantized = nil
	}
}

// mul sets y = x·w + bias.
func (w *Param) mul(p *Pass, y, x kernel.Matrix, bias []float32) {
	if w.quantized == nil {
		w.packed.Mul(y, x, bias)
		return
	}
	p.quantized.Quantize(x, nil, nil)
	w.quantized.Mul(y, &p.quantized, bias)
}

// mulAdd adds x·w to y.
func (w *Param) mulAdd(p *Pass, y, x kernel.Matrix) {
	if w.quantized == nil {
		w.packed.MulAdd(y, x)
		return
	}
	p.quantized.Quantize(x, nil, nil)
	w.quantized.MulAdd(y, &p.quantized, nil)
}

// mulBackward takes dy, the gradient of x·w, back to w and x.
func (w *Param) mulBackward(p *Pass, dy kernel.Matrix, x Tensor) {
	kernel.MulAddTransposed(p.gradients[w.index].Matrix, x.Matrix, dy)
	if x.Tracked() {
		w.transposed.MulAdd(x.Grad, dy)
	}
}

func transposeOf(m kernel.Matrix) kernel.Matrix {
	t := kernel.NewMatrix(m.Cols, m.Rows)
	kernel.Transpose(t, m)
	return t
}

// A gradient is one pass's gradient of one parameter.
type gradient struct {
	kernel.Matrix
	// For a table, the rows that are not zero, as a list and as a set.
	rows    []int32
	touched []bool
}

// tableRow returns a row of a table's gradient, to add to.
func (g *gradient) tableRow(i int32) []float32 {
	if !g.touched[i] {
		g.touched[i] = true
		g.rows = append(g.rows, i)
	}
	return g.Row(int(i))
}

func (g *gradient) forgetRows() {
	for _, row := range g.rows {
		g.touched[row] = false
	}
	g.rows = g.rows[:0]
}
