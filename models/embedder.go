package models

import (
	"context"

	"github.com/sentigraph/sentigraph/models/internal/network"
)

// An Embedder gives words and short phrases a vector each. It is safe for
// concurrent use.
type Embedder struct{ loaded *network.Embedder }

// NewEmbedder returns an embedder on a BERT or XLM-R as it was published. The name
// is one on the Hugging Face hub, or a folder. The revision may be empty.
func NewEmbedder(ctx context.Context, name, revision string, options ...Option) (*Embedder, error) {
	e, err := network.NewEmbedder(ctx, name, revision, options...)
	if err != nil {
		return nil, err
	}
	return &Embedder{e}, nil
}

// Embed returns each phrase's vector, which does not depend on the other phrases,
// working on all cores. A phrase with no words gets zeros, and one longer than any
// sentence is known by its start.
func (e *Embedder) Embed(ctx context.Context, phrases []string) ([][]float32, error) {
	return e.loaded.Embed(ctx, phrases)
}
