package network

import (
	"context"
	"runtime"
	"sync"

	"github.com/sentigraph/sentigraph/internal/encoder"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/parallel"
	"github.com/sentigraph/sentigraph/internal/text"
)

// An Embedder gives words and short phrases a vector each. It is safe for
// concurrent use.
type Embedder struct{ encoder *encoder.Pooler }

// NewEmbedder returns an embedder on a BERT or XLM-R as it was published. The name
// is one on the Hugging Face hub, or a folder. The revision may be empty.
func NewEmbedder(ctx context.Context, name, revision string, list ...Option) (*Embedder, error) {
	e, err := encoder.NewPooler(ctx, name, revision, applyOptions(list).hub)
	if err != nil {
		return nil, err
	}
	return &Embedder{e}, nil
}

// Embed returns each phrase's vector, which does not depend on the other phrases,
// working on all cores. A phrase with no words gets zeros, and one longer than any
// sentence is known by its start.
func (e *Embedder) Embed(ctx context.Context, phrases []string) ([][]float32, error) {
	const batch = 64
	vectors := make([][]float32, len(phrases))
	passes := sync.Pool{New: func() any { return new(nn.Pass) }}
	err := parallel.Try(runtime.GOMAXPROCS(0), (len(phrases)+batch-1)/batch, func(i int) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		p := passes.Get().(*nn.Pass)
		defer passes.Put(p)
		return e.embed(p, vectors[i*batch:], phrases[i*batch:min((i+1)*batch, len(phrases))])
	})
	return vectors, err
}

func (e *Embedder) embed(p *nn.Pass, vectors [][]float32, phrases []string) error {
	defer p.Reset()
	var sentences [][]text.Word
	var places []int
	for i, phrase := range phrases {
		vectors[i] = make([]float32, e.encoder.Width())
		if words := text.Words(phrase); len(words) > 0 {
			sentences, places = append(sentences, words[:min(len(words), maxWindowWords)]), append(places, i)
		}
	}
	if len(sentences) == 0 {
		return nil
	}
	pooled, err := e.encoder.Pool(p, sentences)
	if err != nil {
		return err
	}
	for row, i := range places {
		copy(vectors[i], pooled.Row(row))
	}
	return nil
}
