// Package nn has the layers, losses and optimiser of small neural networks.
//
// Sentences are packed: a batch is one matrix with a row for each word and no
// padding, and a list of lengths says where sentences end. A layer's forward
// method records its backward pass on the [Pass], so models write only the way
// forward. No row's result depends on the rest of its batch.
package nn

import (
	"math/rand/v2"
	"slices"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// A Tensor is a matrix and, if a loss depends on parameters through it, room
// for the loss's gradient.
type Tensor struct {
	kernel.Matrix
	Grad kernel.Matrix
}

// Tracked reports whether the tensor has room for a gradient.
func (t Tensor) Tracked() bool { return t.Grad.Data != nil }

// Columns returns a view of the columns [from, to).
func (t Tensor) Columns(from, to int) Tensor {
	view := Tensor{Matrix: t.ColRange(from, to)}
	if t.Tracked() {
		view.Grad = t.Grad.ColRange(from, to)
	}
	return view
}

// A Pass is one goroutine's memory for running a network. The zero value runs
// inference; [Optimizer.Pass] gives ones that train.
type Pass struct {
	arena     arena
	quantized kernel.Int8Rows

	gradients []gradient // by parameter index; nil in inference
	tape      []func()
	random    *rand.Rand
	masks     map[float32][]float32
}

// Training reports whether the pass records gradients.
func (p *Pass) Training() bool { return p.gradients != nil }

// Seed fixes the dropout that follows.
func (p *Pass) Seed(a, b uint64) { p.random = rand.New(rand.NewPCG(a, b)) }

// Random returns a training pass's source of noise.
func (p *Pass) Random() *rand.Rand { return p.random }

// Backward adds the gradients of the losses taken so far to the pass's own, and
// resets the pass.
func (p *Pass) Backward() {
	for _, step := range slices.Backward(p.tape) {
		step()
	}
	p.Reset()
}

// Reset frees every tensor of the pass for reuse.
func (p *Pass) Reset() {
	clear(p.tape)
	p.tape = p.tape[:0]
	p.arena.position = position{}
}

// Scoped returns the result of f, which must be rows x cols, and frees the other
// tensors that f made unless a backward pass will need them.
func (p *Pass) Scoped(rows, cols int, f func() Tensor) Tensor {
	result := p.matrix(rows, cols)
	mark, steps := p.arena.position, len(p.tape)
	y := f()
	if len(p.tape) > steps {
		return y
	}
	copyMatrix(result, y.Matrix)
	p.arena.position = mark
	return Tensor{Matrix: result}
}

// Scratch frees every tensor that f makes. It is for inference.
func (p *Pass) Scratch(f func()) {
	mark := p.arena.position
	f()
	p.arena.position = mark
}

// Input returns a matrix of zeros, for the caller to fill with constants.
func (p *Pass) Input(rows, cols int) Tensor { return Tensor{Matrix: p.zeros(rows, cols)} }

// output returns a tensor with undefined values, and a zero gradient if tracked.
func (p *Pass) output(rows, cols int, tracked bool) Tensor {
	t := Tensor{Matrix: p.matrix(rows, cols)}
	if tracked {
		t.Grad = p.zeros(rows, cols)
	}
	return t
}

func (p *Pass) record(backward func()) { p.tape = append(p.tape, backward) }

func (p *Pass) matrix(rows, cols int) kernel.Matrix {
	return kernel.MatrixOf(rows, cols, p.arena.take(rows*cols))
}

func (p *Pass) zeros(rows, cols int) kernel.Matrix {
	m := p.matrix(rows, cols)
	clear(m.Data)
	return m
}

func copyMatrix(dst, src kernel.Matrix) {
	for i := range src.Rows {
		copy(dst.Row(i), src.Row(i))
	}
}

func addMatrix(dst, src kernel.Matrix) {
	for i := range src.Rows {
		kernel.Add(dst.Row(i), src.Row(i))
	}
}
