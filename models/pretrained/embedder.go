package pretrained

import (
	"context"

	"github.com/sentigraph/sentigraph/models"
)

// DefaultEmbedder is a sentence encoder for some 50 languages, which is downloaded once.
const DefaultEmbedder = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

// LoadEmbedder returns a sentence encoder by its name on the Hugging Face hub, or by
// its folder. The default one is pinned to the revision that was measured.
func LoadEmbedder(ctx context.Context, name string, options ...models.Option) (*models.Embedder, error) {
	revision := ""
	if name == DefaultEmbedder {
		revision = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
	}
	return models.NewEmbedder(ctx, name, revision, options...)
}
