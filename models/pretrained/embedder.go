package pretrained

import (
	"context"

	"github.com/sentigraph/sentigraph/models"
)

// DefaultEmbedder is a sentence encoder for 109 languages (Feng et al. 2022), which is downloaded once.
const DefaultEmbedder = "sentence-transformers/LaBSE"

// LoadEmbedder returns a sentence encoder by its name on the Hugging Face hub, or by
// its folder. The default one is pinned to the revision that was measured.
func LoadEmbedder(ctx context.Context, name string, options ...models.Option) (*models.Embedder, error) {
	revision := ""
	if name == DefaultEmbedder {
		revision = "836121a0533e5664b21c7aacc5d22951f2b8b25b"
	}
	return models.NewEmbedder(ctx, name, revision, options...)
}
