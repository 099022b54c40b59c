package encoder

import (
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/internal/nn"
)

// The middle layers can often tell that a sentence has no opinion. Before each upper layer,
// an exit gives every piece its probability of being in one. A sentence with no likely piece
// keeps the states that it has, and skips the layers above, in training too. Letting single
// words leave saves more work, but costs accuracy: the others need them as context.

const (
	exitName   = "exit."
	exitHidden = 32
	// exitWeight keeps the exits' gradient from counting towards the limit on the model's.
	exitWeight = 0.01
)

// IsExit reports whether the named parameter belongs to an exit.
func IsExit(param string) bool { return LayerOf(param) >= 0 && strings.Contains(param, "."+exitName) }

type exit struct{ hidden, logit nn.Linear }

func newExit(s *nn.Params, layer string, width int) *exit {
	return &exit{nn.NewLinear(s, layer+exitName+"hidden", width, exitHidden), nn.NewLinear(s, layer+exitName+"logit", exitHidden, 1)}
}

// A flow is the sequences that go on to the next layer, end to end.
type flow struct {
	nn.Tensor
	lengths []int
	wordOf  []int
}

// pieces yields the rows of each sequence, without the marks at its ends.
func (f flow) pieces(yield func(nn.Range) bool) {
	start := 0
	for _, length := range f.lengths {
		if !yield(nn.Range{Start: start + 1, End: start + length - 1}) {
			return
		}
		start += length
	}
}

// A fork is the flow that came to an exit, its logits there, and the rows that went on.
type fork struct {
	flow
	logits nn.Tensor
	onward []int
}

// split lets a sequence leave if none of its pieces has a probability of least.
func (e *exit) split(p *nn.Pass, in flow, least float32) (f fork, out flow) {
	// The exit's gradient stops here, so that the layers learn what they would without it.
	f = fork{flow: in, logits: e.logit.Forward(p, nn.GELU(p, e.hidden.Forward(p, nn.Tensor{Matrix: in.Matrix})))}
	for r := range in.pieces {
		if nn.Sigmoid(slices.Max(f.logits.Data[r.Start:r.End])) < least {
			continue
		}
		for row := r.Start - 1; row <= r.End; row++ {
			f.onward, out.wordOf = append(f.onward, row), append(out.wordOf, in.wordOf[row])
		}
		out.lengths = append(out.lengths, r.End-r.Start+2)
	}
	out.Tensor = nn.Gather(p, in.Tensor, f.onward)
	return f, out
}

// TeachExits adds the exits' gradient, given each word's probability of being in an opinion.
func (e Encoding) TeachExits(needed []float32) {
	for _, f := range e.forks {
		for r := range f.pieces {
			for row := r.Start; row < r.End; row++ {
				nn.SoftBinaryCrossEntropy(f.logits, row, needed[f.wordOf[row]], exitWeight)
			}
		}
	}
}
