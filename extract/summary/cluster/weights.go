package cluster

import (
	"math"
	"slices"

	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

// Weights are the shares, α, β and γ, of the three parts of a word's weight. Each
// part adds up to 1 over a text.
type Weights struct {
	// Kind is the word's IDF, doubled in a target or an expression.
	Kind float64
	// Position is its IDF, rising to double from the middle of the text to either end.
	Position float64
	// Emotion is its IDF times the strength of its emotion.
	Emotion float64
}

// weigh returns each text's heaviest known words, with weights that add up to 1.
func (c *corpus) weigh(w Weights, keep int, known []bool, strengths []float32) []bag {
	bags, sums := make([]bag, len(c.texts)), newSums(len(c.words))
	for i, words := range c.texts {
		parts := func(at int) (kind, position, emotion float64) {
			word := words[at]
			if !known[word] {
				return 0, 0, 0
			}
			idf := float64(c.idf[word])
			kind = idf
			if c.tagged[i][at] {
				kind *= 2
			}
			return kind, idf * (1 + math.Abs(2*float64(at)/float64(max(len(words)-1, 1))-1)), idf * float64(strengths[word])
		}
		var total Weights
		for at := range words {
			kind, position, emotion := parts(at)
			total = Weights{total.Kind + kind, total.Position + position, total.Emotion + emotion}
		}
		if total.Kind == 0 {
			continue
		}
		shares := w
		if total.Emotion == 0 {
			shares, total.Emotion = Weights{Kind: 0.6, Position: 0.4}, 1
		}
		for at, word := range words {
			kind, position, emotion := parts(at)
			sums.add(word, float32(shares.Kind*kind/total.Kind+shares.Position*position/total.Position+shares.Emotion*emotion/total.Emotion))
		}
		bags[i] = sums.take().top(keep, func(e entry) float32 { return e.weight })
		bags[i].share()
	}
	return bags
}

// emotions is what a lexicon says of each word.
type emotions struct {
	// leanings has a word's value for each class less their mean, at most 1 long.
	leanings kernel.Matrix
	// strengths is the square of that length, so that faint leanings count for little.
	strengths []float32
}

func newEmotions(words []string, l *lexicon.Lexicon) emotions {
	e := emotions{kernel.NewMatrix(len(words), 0), make([]float32, len(words))}
	if l == nil {
		return e
	}
	classes := len(l.Labels())
	e.leanings = kernel.NewMatrix(len(words), classes)
	for i, word := range words {
		leaning := e.leanings.Row(i)
		copy(leaning, l.Row(word))
		var mean float32
		for _, value := range leaning {
			mean += value / float32(classes)
		}
		for class := range leaning {
			leaning[class] -= mean
		}
		e.strengths[i] = kernel.Dot(leaning, leaning)
	}
	if strongest := slices.Max(e.strengths); strongest > 0 {
		kernel.Scale(e.strengths, 1/strongest)
		kernel.Scale(e.leanings.Data, float32(1/math.Sqrt(float64(strongest))))
	}
	return e
}
