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
	headSize                  int
	linears                   [linearsPerLayer]*nn.Frozen
	attentionNorm, outputNorm nn.LayerNorm
	// adapters are nil in a frozen layer, and once they are merged into linears.
	adapters [linearsPerLayer]*nn.Adapter
	// gates are on the inputs of a pruned layer's two last maps, until they are merged too.
	gates   [linearsPerLayer]nn.Gates
	dropout float32
	// exit, if there is one, comes before the layer.
	exit *exit
	// observe, if set, sees the input of each linear map.
	observe func(linear int, x nn.Tensor)
}

// forward may overwrite x.
func (l *layer) forward(p *nn.Pass, x nn.Tensor, lengths []int) nn.Tensor {
	attend := func(x nn.Tensor) nn.Tensor {
		qkv := l.linear(p, queryKeyValue, x)
		return nn.SelfAttention(p, qkv, lengths, qkv.Cols/3/l.headSize)
	}
	expand := func(x nn.Tensor) nn.Tensor { return l.linear(p, expansion, x) }
	x = l.residual(p, x, attend, attentionOutput, l.attentionNorm)
	return l.residual(p, x, expand, contraction, l.outputNorm)
}

func (l *layer) linear(p *nn.Pass, i int, x nn.Tensor) nn.Tensor {
	if l.observe != nil {
		l.observe(i, x)
	}
	return l.linears[i].Forward(p, l.gates[i].Forward(p, x), l.adapters[i])
}

// dropLearned leaves the layer its linear maps alone.
func (l *layer) dropLearned() {
	clear(l.adapters[:])
	clear(l.gates[:])
}

// residual returns norm(x + last(hidden(x))), with GELU before a contraction. An int8
// layer through which nothing learns gives the same bits in place, so that a batch
// stays in the processor's cache.
func (l *layer) residual(p *nn.Pass, x nn.Tensor, hidden func(nn.Tensor) nn.Tensor, last int, norm nn.LayerNorm) nn.Tensor {
	if l.linears[last].Weights != nil && l.adapters[last] == nil && l.observe == nil && !x.Tracked() {
		p.Scratch(func() { l.linears[last].AddInt8(p, x, hidden(x), last == contraction) })
		norm.InPlace(x)
		return x
	}
	return p.Scoped(x.Rows, x.Cols, func() nn.Tensor {
		h := hidden(x)
		if last == contraction {
			h = nn.GELU(p, h)
		}
		change := nn.Dropout(p, l.linear(p, last, h), l.dropout)
		nn.AddTo(p, change, x)
		return norm.Forward(p, change)
	})
}
