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
	// observe, if set, sees the input of each linear map.
	observe func(linear int, x nn.Tensor)
}

// forward may overwrite x.
func (l *layer) forward(p *nn.Pass, x nn.Tensor, lengths []int) nn.Tensor {
	if l.linears[0].Weights != nil && l.adapters[0] == nil && l.observe == nil && !x.Tracked() {
		l.update(p, x, lengths)
		return x
	}
	linear := func(i int, x nn.Tensor) nn.Tensor {
		if l.observe != nil {
			l.observe(i, x)
		}
		return l.linears[i].Forward(p, x, l.adapters[i])
	}
	residual := func(norm nn.LayerNorm, x, change nn.Tensor) nn.Tensor {
		change = nn.Dropout(p, change, l.dropout)
		nn.AddTo(p, change, x)
		return norm.Forward(p, change)
	}
	x = p.Scoped(x.Rows, x.Cols, func() nn.Tensor {
		return residual(l.attentionNorm, x, linear(attentionOutput, nn.SelfAttention(p, linear(queryKeyValue, x), lengths, l.heads)))
	})
	return p.Scoped(x.Rows, x.Cols, func() nn.Tensor {
		return residual(l.outputNorm, x, linear(contraction, nn.GELU(p, linear(expansion, x))))
	})
}

// update is forward for an int8 layer through which nothing learns. It gives the
// same bits, but works in place, so that a batch stays in the processor's cache.
func (l *layer) update(p *nn.Pass, x nn.Tensor, lengths []int) {
	p.Scratch(func() {
		attended := nn.SelfAttention(p, l.linears[queryKeyValue].Forward(p, x, nil), lengths, l.heads)
		l.linears[attentionOutput].AddInt8(p, x, attended, false)
	})
	l.attentionNorm.InPlace(x)
	p.Scratch(func() { l.linears[contraction].AddInt8(p, x, l.linears[expansion].Forward(p, x, nil), true) })
	l.outputNorm.InPlace(x)
}
