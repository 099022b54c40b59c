package nn

import (
	"cmp"
	"slices"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// BiLSTM is a pair of long short-term memories (Hochreiter and Schmidhuber 1997)
// that read each sentence from either end.
type BiLSTM struct{ forward, backward lstm }

type lstm struct {
	input     Linear
	recurrent *Param
}

// NewBiLSTM adds a BiLSTM's parameters to s. Its output is 2*hidden wide.
func NewBiLSTM(s *Params, name string, inputs, hidden int) BiLSTM {
	direction := func(name string) lstm {
		return lstm{NewLinear(s, name+".input", inputs, 4*hidden), s.addProduct(name+".recurrent", hidden, 4*hidden)}
	}
	return BiLSTM{direction(name + ".forward"), direction(name + ".backward")}
}

// Forward reads the packed sentences in x.
func (l BiLSTM) Forward(p *Pass, x Tensor, lengths []int) Tensor {
	steps, forwardOrder, backwardOrder := schedule(lengths)
	return Concat(p, l.forward.read(p, x, steps, forwardOrder), l.backward.read(p, x, steps, backwardOrder))
}

// schedule orders the rows by time step and, within a step, longest sentence
// first. A step is then one block of rows, and the sentences still running are
// the first rows of the block before.
func schedule(lengths []int) (steps []Range, forward, backward []int) {
	sentences := make([]Range, len(lengths))
	rows := 0
	for i, n := range lengths {
		sentences[i] = Range{rows, rows + n}
		rows += n
	}
	slices.SortStableFunc(sentences, func(a, b Range) int { return cmp.Compare(b.End-b.Start, a.End-a.Start) })
	forward, backward = make([]int, 0, rows), make([]int, 0, rows)
	for t := 0; len(forward) < rows; t++ {
		start := len(forward)
		for _, s := range sentences {
			if s.Start+t >= s.End {
				break
			}
			forward, backward = append(forward, s.Start+t), append(backward, s.End-1-t)
		}
		steps = append(steps, Range{start, len(forward)})
	}
	return steps, forward, backward
}

func (l lstm) read(p *Pass, x Tensor, steps []Range, order []int) Tensor {
	inverse := make([]int, len(order))
	for i, row := range order {
		inverse[row] = i
	}
	return p.Scoped(x.Rows, l.recurrent.Rows, func() Tensor {
		return Gather(p, l.recur(p, l.input.Forward(p, Gather(p, x, order)), steps), inverse)
	})
}

// recur runs the recurrence, turning gates from the input's share of their
// pre-activations into their activations.
func (l lstm) recur(p *Pass, gates Tensor, steps []Range) Tensor {
	hidden := l.recurrent.Rows
	h, cells := p.output(gates.Rows, hidden, gates.Tracked()), p.matrix(gates.Rows, hidden)
	none := p.zeros(1, hidden).Data
	// before returns the rows of m, one step earlier, of the sentences in step t.
	before := func(m kernel.Matrix, t int) kernel.Matrix {
		return m.RowRange(steps[t-1].Start, steps[t-1].Start+steps[t].End-steps[t].Start)
	}
	cellBefore := func(t, row int) []float32 {
		if t == 0 {
			return none
		}
		return cells.Row(steps[t-1].Start + row - steps[t].Start)
	}

	for t, step := range steps {
		if t > 0 {
			l.recurrent.mulAdd(p, gates.RowRange(step.Start, step.End), before(h.Matrix, t))
		}
		for row := step.Start; row < step.End; row++ {
			kernel.LSTMCell(gates.Row(row), cellBefore(t, row), cells.Row(row), h.Row(row))
		}
	}
	if !h.Tracked() || len(steps) == 0 {
		return h
	}
	p.record(func() {
		dCells, hBefore := p.zeros(steps[0].End, hidden), p.zeros(h.Rows, hidden)
		for t, step := range slices.Backward(steps) {
			for row := step.Start; row < step.End; row++ {
				kernel.LSTMCellBackward(gates.Grad.Row(row), dCells.Row(row-step.Start), h.Grad.Row(row),
					gates.Row(row), cellBefore(t, row), cells.Row(row))
			}
			if t > 0 {
				l.recurrent.transposed.MulAdd(before(h.Grad, t), gates.Grad.RowRange(step.Start, step.End))
				copyMatrix(hBefore.RowRange(step.Start, step.End), before(h.Matrix, t))
			}
		}
		l.recurrent.mulBackward(p, gates.Grad, Tensor{Matrix: hBefore})
	})
	return h
}
