package lexicon

import (
	"cmp"
	"math"
	"slices"

	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/internal/negation"
)

// A Verdict ranks the classes for a text.
type Verdict struct {
	// Label is the best class, or "" if there is a tie for that.
	Label   string  `json:"label"`
	Ranking []Score `json:"ranking"`
}

// A Score is how strongly a text leans to a class.
type Score struct {
	Label string  `json:"label"`
	Score float64 `json:"score"`
}

// Classify ranks the classes by their Scores, rounded to four places.
func (l *Lexicon) Classify(document string) Verdict {
	var v Verdict
	for class, score := range l.Scores(document) {
		v.Ranking = append(v.Ranking, Score{l.labels[class], math.Round(score*1e4) / 1e4})
	}
	slices.SortStableFunc(v.Ranking, func(a, b Score) int { return cmp.Compare(b.Score, a.Score) })
	if v.Ranking[0].Score > v.Ranking[1].Score {
		v.Label = v.Ranking[0].Label
	}
	return v
}

// Scores returns, for each class, its bias plus the sum over a text's terms of
// their value for it less their background value.
func (l *Lexicon) Scores(document string) []float64 {
	words := text.Words(document)
	scores := make([]float64, len(l.labels))
	for c, bias := range l.bias {
		scores[c] = float64(bias)
	}
	add := func(n int, weight float64) {
		if n == 0 {
			return
		}
		row := l.row(n)
		for c := range scores {
			scores[c] += weight * float64(row[c]-row[len(scores)])
		}
	}
	var marker negation.Marker
	var phrase []byte
	for i := range words {
		word, negated := marker.Term(words, i)
		if p := l.index[string(word)]; negated && p.negated == 0 {
			add(p.row(false), reversal)
		} else {
			add(p.row(negated), 1)
		}
		if l.hasPhrases {
			phrase = append(phrase, word...)
			if i > 0 {
				add(l.index[string(phrase)].row(false), 1)
			}
			phrase = append(append(phrase[:0], word...), ' ')
		}
	}
	return scores
}
