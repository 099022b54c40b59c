package nn

import (
	"math"
	"slices"
	"testing"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

func near(t *testing.T, what string, got float32, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Fatalf("%s is %g, want %g", what, got, want)
	}
}

// naiveLSTM is the textbook recurrence over the rows of x in the given order.
func naiveLSTM(l lstm, x kernel.Matrix, order []int) map[int][]float64 {
	n := l.recurrent.Rows
	h, c, states := make([]float64, n), make([]float64, n), map[int][]float64{}
	sigmoid := func(v float64) float64 { return 1 / (1 + math.Exp(-v)) }
	for _, row := range order {
		gate := func(j int) float64 {
			sum := float64(l.input.bias.Data[j])
			for i, value := range x.Row(row) {
				sum += float64(value * l.input.weight.Row(i)[j])
			}
			for i, value := range h {
				sum += value * float64(l.recurrent.Row(i)[j])
			}
			return sum
		}
		next := make([]float64, n)
		for j := range n {
			c[j] = sigmoid(gate(n+j))*c[j] + sigmoid(gate(j))*math.Tanh(gate(2*n+j))
			next[j] = sigmoid(gate(3*n+j)) * math.Tanh(c[j])
		}
		h, states[row] = next, next
	}
	return states
}

func TestBiLSTMReadsEachSentenceAlone(t *testing.T) {
	const hidden = 5
	var s Params
	l, x := NewBiLSTM(&s, "l", testWidth, hidden), randomMatrix(testRows, testWidth, 1)
	s.Randomize(1)
	s.Pack()
	y := l.Forward(new(Pass), Tensor{Matrix: x}, testLengths)
	for _, order := range [][]int{{0, 1, 2}, {3}, {4, 5, 6, 7}, {8, 9}} {
		forward := naiveLSTM(l.forward, x, order)
		slices.Reverse(order)
		for row, backward := range naiveLSTM(l.backward, x, order) {
			for j, want := range slices.Concat(forward[row], backward) {
				near(t, "a state", y.Row(row)[j], want, 1e-5)
			}
		}
	}
}

func TestCRFMarginalsMatchEnumeration(t *testing.T) {
	const words = 4
	var s Params
	crf, scores := NewCRF(&s, "c"), randomMatrix(words, CRFTags, 1)
	copy(crf.transitions.Data, randomMatrix(CRFTags, CRFTags, 2).Data)
	var mass [words][CRFTags]float64
	total := 0.0
	for code := range 81 {
		tags, score := [words]int{code % 3, code / 3 % 3, code / 9 % 3, code / 27}, float32(0)
		for i, tag := range tags {
			if score += scores.Row(i)[tag]; i > 0 {
				score += crf.transitions.Row(tags[i-1])[tag]
			}
		}
		total += math.Exp(float64(score))
		for i, tag := range tags {
			mass[i][tag] += math.Exp(float64(score))
		}
	}
	chain := crf.Forward(Tensor{Matrix: scores}, []int{words})
	for i := range mass {
		for tag, m := range mass[i] {
			near(t, "a marginal", chain.Marginal(i, tag), m/total, 1e-6)
		}
	}
}

// Adam's first step moves each weight by the rate, against its gradient's sign.
func TestOptimizerSumsPassesAndLeavesUnusedRows(t *testing.T) {
	var s Params
	e := NewEmbedding(&s, "e", 3, 1)
	copy(e.table.Data, []float32{1, 1, 1})
	o := NewOptimizer(&s, 2)
	for worker, gradients := range [][]float32{{1, 4}, {-4, 0}} {
		p := o.Pass(worker)
		copy(e.Forward(p, []int32{0, 1}, []int{1, 2}).Grad.Data, gradients)
		p.Backward()
	}
	step := Step{Scale: 1, MaxNorm: 1, WeightDecay: 0.5, Rate: func(*Param) float64 { return 0.1 }}
	near(t, "the norm", float32(o.Step(step)), 5, 1e-6)
	for i, want := range []float64{0.95 + 0.1, 0.95 - 0.1, 1} {
		near(t, "a weight", e.table.Data[i], want, 1e-5)
	}
	near(t, "the norm of cleared gradients", float32(o.Step(step)), 0, 0)
}

func TestQuantizedLayerSurvivesOutliersAndMergesItsAdapter(t *testing.T) {
	const inputs, outputs = 64, 32
	weight, bias, x := randomMatrix(outputs, inputs, 1), randomMatrix(1, outputs, 2).Data, randomMatrix(20, inputs, 3)
	for i := range x.Rows {
		x.Row(i)[7] += 200
	}
	var s Params
	adapter := NewAdapter(&s, "a", inputs, outputs, 2)
	s.Randomize(1)
	copy(adapter.up.Data, randomMatrix(2, outputs, 4).Data)
	s.Pack()
	p := new(Pass)
	exact := NewFrozen(weight, bias).Forward(p, Tensor{Matrix: x}, adapter)
	adapter.MergeInto(weight)
	rounded := NewQuantized(weight, bias, x).Forward(p, Tensor{Matrix: x}, nil)
	for i, want := range exact.Data {
		// The outputs vary by 2; one scale for the unsmoothed row would be off by 1.
		near(t, "an output", rounded.Data[i], float64(want), 0.15)
	}
}
