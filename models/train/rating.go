package train

import (
	"context"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/models/internal/network"
	"github.com/sentigraph/sentigraph/models/lexicon"
	"github.com/sentigraph/sentigraph/models/lexicon/labelled"
)

// ratings have, for each rated text, the polarity that its rating speaks against.
type ratings map[string]graph.Polarity

func readRatings(ctx context.Context, set Set) (ratings, error) {
	if set.RatingOdds == 0 {
		return nil, nil
	}
	opposites := map[string]graph.Polarity{lexicon.Positive: graph.Negative, lexicon.Negative: graph.Positive}
	r := ratings{}
	reader, err := labelled.NewReader(ctx, labelled.Options{})
	for i := 0; i < len(set.Unlabelled) && err == nil; i++ {
		err = reader.Read(ctx, set.Unlabelled[i], func(d labelled.Document) error {
			if opposite, ok := opposites[strings.ToLower(d.Labels[0])]; ok {
				r[d.Text] = opposite
			}
			return nil
		})
	}
	return r, err
}

// weigh doubts the teacher's opinions that contradict their text's rating.
func (r ratings) weigh(examples []network.Example, odds float64) {
	for i, e := range examples {
		if polarity, ok := r[e.Text]; ok {
			examples[i].SoftTargets = e.SoftTargets.Doubting(polarity, float32(odds))
		}
	}
}
