package aspect

import (
	"context"

	"github.com/sentigraph/sentigraph/extract/summary/internal/vector"
	"github.com/sentigraph/sentigraph/internal/kernel"
)

func locate(ctx context.Context, list []*term, embedder Embedder) (vector.Points, error) {
	const spellingWidth = 1024
	p := vector.Points{Meanings: kernel.NewMatrix(len(list), 1), Spellings: kernel.NewMatrix(len(list), spellingWidth)}
	for i, t := range list {
		vector.Spell(p.Spellings.Row(i), t.words)
	}
	if embedder == nil || len(list) < 2 {
		return p, nil
	}

	phrases := vector.Nonsense()
	first := len(phrases)
	for _, t := range list {
		for _, w := range t.wordings {
			phrases = append(phrases, w.Text)
		}
	}
	vectors, err := embedder.Embed(ctx, phrases)
	if err != nil {
		return p, err
	}
	origin, vectors := vector.Mean(vectors[:first]), vectors[first:]
	p.Meanings = kernel.NewMatrix(len(list), len(origin))
	for i, t := range list {
		meaning := p.Meanings.Row(i)
		for _, w := range t.wordings {
			kernel.AddScaled(meaning, float32(w.Count), vectors[0])
			kernel.AddScaled(meaning, -float32(w.Count), origin)
			vectors = vectors[1:]
		}
		vector.Normalize(meaning)
	}
	return p, nil
}
