package encoder

import (
	"strings"

	"github.com/sentigraph/sentigraph/internal/nn"
)

// Most of a text's words are in no opinion, and the lower layers can often tell. Before
// each upper layer, an exit gives every piece its probability of being needed. One that
// is unlikely enough keeps the state that it has, and the layers above do not see it.
// Training does the same, so those layers learn to do without.

const (
	exitName   = "exit."
	exitHidden = 32
	// exitWeight is small, so that the layers serve the task before the exits.
	exitWeight = 0.1
)

// IsExit reports whether the named parameter belongs to an exit.
func IsExit(param string) bool { return LayerOf(param) >= 0 && strings.Contains(param, "."+exitName) }

type exit struct{ hidden, logit nn.Linear }

func newExit(s *nn.Params, layer string, width int) *exit {
	return &exit{nn.NewLinear(s, layer+exitName+"hidden", width, exitHidden), nn.NewLinear(s, layer+exitName+"logit", exitHidden, 1)}
}

// A flow is the pieces that go on to the next layer, as sequences end to end.
type flow struct {
	nn.Tensor
	lengths []int
	wordOf  []int
}

// A fork is the flow that came to an exit, its logits there, and the rows that went on.
type fork struct {
	flow
	logits nn.Tensor
	onward []int
}

// split lets the pieces whose probability is below least leave. The marks around a
// sequence draw the attention that no word does, so they stay while any piece does.
func (e *exit) split(p *nn.Pass, in flow, least float32) (f fork, out flow) {
	f = fork{flow: in, logits: e.logit.Forward(p, nn.GELU(p, e.hidden.Forward(p, in.Tensor)))}
	start := 0
	for _, length := range in.lengths {
		onward := append(f.onward, start)
		for row := start + 1; row < start+length-1; row++ {
			if nn.Sigmoid(f.logits.Row(row)[0]) >= least {
				onward = append(onward, row)
			}
		}
		start += length
		if kept := len(onward) - len(f.onward) + 1; kept > 2 {
			f.onward, out.lengths = append(onward, start-1), append(out.lengths, kept)
		}
	}
	out.Tensor, out.wordOf = nn.Gather(p, in.Tensor, f.onward), make([]int, len(f.onward))
	for i, row := range f.onward {
		out.wordOf[i] = in.wordOf[row]
	}
	return f, out
}

// ExitLoss teaches the exits, from each word's probability of being in an opinion. It
// returns their loss, and adds its gradient.
func (e Encoding) ExitLoss(needed []float32) (loss float64) {
	for _, f := range e.forks {
		start := 0
		for _, length := range f.lengths {
			for row := start + 1; row < start+length-1; row++ {
				loss += nn.SoftBinaryCrossEntropy(f.logits, row, needed[f.wordOf[row]], exitWeight)
			}
			start += length
		}
	}
	return loss
}
