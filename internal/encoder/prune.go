package encoder

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/nn"
)

// A pruned transformer has a gate on each attention head and feed-forward unit of its
// adapted layers. Training runs them all, and shuts gates. Inference leaves out what
// lies behind those, so a model's file still holds none of the pretrained weights.

const gatesSuffix = ".gates"

// IsGates reports whether the named parameter is one that pruning adds.
func IsGates(param string) bool { return strings.HasSuffix(param, gatesSuffix) }

func (l *layer) addGates(s *nn.Params, name string, a architecture) {
	for linear, n := range [...]int{attentionOutput: a.Heads, contraction: a.Inner} {
		if n > 0 {
			l.gates[linear] = nn.NewGates(s, name+linearNames[linear]+gatesSuffix, n)
		}
	}
}

// A part is an open head or unit.
type part struct {
	gates nn.Gates
	gate  int
	cost  int // its rows and columns of weights, each as long as the transformer is wide
	worth float32
}

// openParts also returns their cost, and what the cost would be with every gate open.
func (t *transformer) openParts() (parts []part, open, whole int) {
	costs := [...]int{attentionOutput: 4 * t.architecture.headSize(), contraction: 2}
	for _, l := range t.layers {
		for linear, gates := range l.gates {
			if gates.Param == nil {
				continue
			}
			whole += costs[linear] * gates.Cols
			for gate, factor := range gates.Data {
				if factor != 0 {
					parts, open = append(parts, part{gates: gates, gate: gate, cost: costs[linear]}), open+costs[linear]
				}
			}
		}
	}
	return parts, open, whole
}

// Kept returns the share of the gated layers' weights that is in use, or 0 with no gates.
func Kept(e Encoder) float64 {
	t, ok := e.(*transformer)
	if !ok {
		return 0
	}
	_, open, whole := t.openParts()
	return float64(open) / float64(max(whole, 1))
}

// Prune shuts the parts that are worth least for their cost, until Kept is at most
// share. Every layer keeps its best head and unit.
func Prune(e Encoder, o *nn.Optimizer, share float64) {
	if Kept(e) <= share {
		return
	}
	parts, open, whole := e.(*transformer).openParts()
	left := map[nn.Gates]int{}
	for i, p := range parts {
		parts[i].worth = o.Worth(p.gates, p.gate) / float32(p.cost)
		left[p.gates]++
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(a.worth, b.worth) })
	for _, p := range parts {
		if float64(open)/float64(whole) > share && left[p.gates] > 1 {
			o.Shut(p.gates, p.gate)
			open -= p.cost
			left[p.gates]--
		}
	}
}

// A selection lists the inputs of a linear map that are behind open gates.
type selection struct {
	columns []int
	factors []float32
}

func selectInputs(gates nn.Gates, inputs int) (s selection) {
	for j := range inputs {
		if factor := gates.Data[j/(inputs/gates.Cols)]; factor != 0 {
			s.columns, s.factors = append(s.columns, j), append(s.factors, factor)
		}
	}
	return s
}

// prunedShape is the size of a linear map in inference.
func (l *layer) prunedShape(a architecture, linear int) (inputs, outputs int) {
	if l.gates[contraction].Param == nil {
		return a.shape(linear)
	}
	attended, inner := len(selectInputs(l.gates[attentionOutput], a.Width).columns), len(selectInputs(l.gates[contraction], a.Inner).columns)
	return a.shapeWith(linear, attended, inner)
}

// cut returns a linear map without the shut parts, and with the other gates' factors.
func (l *layer) cut(a architecture, linear int, weight kernel.Matrix, bias []float32) (kernel.Matrix, []float32) {
	if l.gates[contraction].Param == nil {
		return weight, bias
	}
	gates, width := l.gates[attentionOutput], a.Width
	if linear >= expansion {
		gates, width = l.gates[contraction], a.Inner
	}
	kept := selectInputs(gates, width)
	inputs, outputs := l.prunedShape(a, linear)
	smaller := kernel.NewMatrix(outputs, inputs)
	if l.gates[linear].Param != nil { // the parts are its inputs
		for i := range outputs {
			for j, column := range kept.columns {
				smaller.Row(i)[j] = weight.Row(i)[column] * kept.factors[j]
			}
		}
		return smaller, bias
	}
	smallerBias := make([]float32, outputs)
	for i := range outputs {
		// Queries, keys and values are stacked, and lose the same heads.
		row := i/len(kept.columns)*width + kept.columns[i%len(kept.columns)]
		copy(smaller.Row(i), weight.Row(row))
		smallerBias[i] = bias[row]
	}
	return smaller, smallerBias
}
