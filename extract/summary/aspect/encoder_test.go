package aspect_test

import (
	"slices"
	"testing"

	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

// cachedEmbedder skips the test unless the default encoder is on disk.
func cachedEmbedder(t *testing.T) aspect.Embedder {
	embedder, err := pretrained.LoadEmbedder(t.Context(), pretrained.DefaultEmbedder, models.WithDownloads(models.Downloads{Offline: true}))
	if err != nil {
		t.Skip("needs the sentence encoder in the cache: ", err)
	}
	return embedder
}

func TestEncoderGroupsAcrossLanguages(t *testing.T) {
	var targets []aspect.Target
	for _, text := range []string{"the room", "the staff", "rooms", "las habitaciones", "el personal", "le petit déjeuner", "breakfast", "房间"} {
		targets = append(targets, aspect.Target{Text: text, Count: 1})
	}
	aspects, _, err := aspect.Group(t.Context(), targets, aspect.Options{Embedder: cachedEmbedder(t)})
	if got, want := clustersOf(aspects, len(targets)), []int{1, 2, 1, 1, 2, 3, 3, 1}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v (%v)", got, want, err)
	}
}

func clustersOf(aspects []aspect.Aspect, targets int) []int {
	clusters := make([]int, targets)
	for i, a := range aspects {
		for _, target := range a.Targets {
			clusters[target] = i + 1
		}
	}
	return clusters
}
