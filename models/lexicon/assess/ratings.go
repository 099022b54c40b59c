package assess

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

// A Correlation compares a lexicon's polarities with people's.
type Correlation struct {
	Spearman float64 `json:"spearman"`
	Words    int     `json:"words"`
}

func (r *run) correlate(documents []document) (*Correlation, error) {
	model, err := r.model(documents)
	if err != nil {
		return nil, err
	}
	own, ownErr := polarityIn(model.Lexicon)
	rated, ratedErr := polarityIn(r.Ratings)
	if err := cmp.Or(ownErr, ratedErr); err != nil {
		return nil, fmt.Errorf("ratings are compared by positive less negative, but %w", err)
	}
	occurrences := map[string]int{}
	for _, d := range documents {
		for _, term := range lexicon.TermsOf(d.Text) {
			occurrences[strings.TrimPrefix(term, lexicon.NegationPrefix)]++
		}
	}
	var x, y []float64
	for _, term := range r.Ratings.Terms() {
		if row := model.Lexicon.Row(term); row != nil && (documents == nil || occurrences[term] >= r.RatedCount) {
			x, y = append(x, own(row)), append(y, rated(r.Ratings.Row(term)))
		}
	}
	c := &Correlation{Spearman: eval.Spearman(x, y), Words: len(x)}
	if math.IsNaN(c.Spearman) {
		return nil, option.Errorf("RatedCount", "too few rated words (%d) are in the lexicon, often enough, with different values", c.Words)
	}
	return c, nil
}

func polarityIn(l *lexicon.Lexicon) (func(row []float32) float64, error) {
	positive, positiveErr := l.Class(lexicon.Positive)
	negative, negativeErr := l.Class(lexicon.Negative)
	return func(row []float32) float64 { return float64(row[positive] - row[negative]) }, cmp.Or(positiveErr, negativeErr)
}
