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

func (l *layer) forward(p *nn.Pass, x nn.Tensor, lengths []int) nn.Tensor {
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
