package encoder

import "github.com/sentigraph/sentigraph/internal/nn"

// A layer's linear maps.
const (
	queryKeyValue = iota
	attentionOutput
	expansion
	contraction
	linearsPerLayer
)

var linearNames = [linearsPerLayer]string{"qkv", "attention", "expansion", "contraction"}

// A layer is one block of BERT (Devlin et al. 2019).
type layer struct {
	heads                     int
	linears                   [linearsPerLayer]*nn.Frozen
	attentionNorm, outputNorm nn.LayerNorm
	// adapters are nil in a frozen layer, and once they are merged into linears.
	adapters [linearsPerLayer]*nn.Adapter
	dropout  float32
	// mergesWords says that pieces become words between the two halves, where the
	// second layer norm restores the length that a mean loses.
	mergesWords bool
	// observe, if set, sees the input of each linear map.
	observe func(linear int, x nn.Tensor)
}

// forward returns the layer's states, and the batch that they are the rows of.
func (l *layer) forward(p *nn.Pass, in packed, x nn.Tensor) (packed, nn.Tensor) {
	if x = l.attend(p, x, in.lengths); l.mergesWords {
		in, x = in.mergeWords(p, x)
	}
	return in, l.feed(p, x)
}

// attend is the half of the layer in which a sentence's rows meet. It may overwrite x.
func (l *layer) attend(p *nn.Pass, x nn.Tensor, lengths []int) nn.Tensor {
	attended := func() nn.Tensor { return nn.SelfAttention(p, l.linear(p, queryKeyValue, x), lengths, l.heads) }
	return l.residual(p, x, attended, attentionOutput, l.attentionNorm)
}

// feed is the half that takes each row alone. It may overwrite x.
func (l *layer) feed(p *nn.Pass, x nn.Tensor) nn.Tensor {
	return l.residual(p, x, func() nn.Tensor { return l.linear(p, expansion, x) }, contraction, l.outputNorm)
}

func (l *layer) linear(p *nn.Pass, i int, x nn.Tensor) nn.Tensor {
	if l.observe != nil {
		l.observe(i, x)
	}
	return l.linears[i].Forward(p, x, l.adapters[i])
}

// residual returns norm(x + last(hidden)), with GELU before a contraction. An int8
// layer through which nothing learns gives the same bits in place, so that a batch
// stays in the processor's cache.
func (l *layer) residual(p *nn.Pass, x nn.Tensor, hidden func() nn.Tensor, last int, norm nn.LayerNorm) nn.Tensor {
	if l.linears[last].Weights != nil && l.adapters[last] == nil && l.observe == nil && !x.Tracked() {
		p.Scratch(func() { l.linears[last].AddInt8(p, x, hidden(), last == contraction) })
		norm.InPlace(x)
		return x
	}
	return p.Scoped(x.Rows, x.Cols, func() nn.Tensor {
		h := hidden()
		if last == contraction {
			h = nn.GELU(p, h)
		}
		change := nn.Dropout(p, l.linear(p, last, h), l.dropout)
		nn.AddTo(p, change, x)
		return norm.Forward(p, change)
	})
}
