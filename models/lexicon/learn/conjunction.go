package learn

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

// conjunctions follows Hatzivassiloglou and McKeown, "Predicting the semantic
// orientation of adjectives" (1997): "and" joins words of one polarity, and "but"
// words of two. Polarity spreads from the seeds over that signed graph; a round
// costs one pass over its edges.
type conjunctions struct {
	vocabulary
	options       Options
	seeds, joiner map[int32]int
	// links counts, for a left and a right word, agreements less disagreements.
	links map[[2]int32]int
}

func newConjunctions(o Options) *conjunctions {
	c := &conjunctions{options: o, links: map[[2]int32]int{}}
	c.seeds, c.joiner = c.signs(o.Positive, o.Negative), c.signs(o.And, o.But)
	return c
}

func (c *conjunctions) add(words []text.Word, _ []string) error {
	terms := c.terms(words)
	for i := 1; i+1 < len(terms); i++ {
		conjunction, _ := plain(terms[i])
		sign := c.joiner[conjunction]
		if sign == 0 {
			continue
		}
		left, right := i-1, i+1
		if left > 0 && words[left].Form == "," {
			left--
		}
		x, leftSign := plain(terms[left])
		if leftSign < 0 && sign < 0 {
			continue // "not cheap but good" and "not cheap but dear" look alike
		}
		// A negator is not itself marked, but the word after it is.
		if right+1 < len(terms) && terms[right]%2 < terms[right+1]%2 {
			right, sign = right+1, -sign
		}
		// One negation covers both words of "not clean and tidy".
		if terms[i]%2 == 0 || right > i+1 {
			sign *= leftSign
		}
		if y, _ := plain(terms[right]); x != y && isLexical(words[left]) && isLexical(words[right]) {
			c.links[[2]int32{x, y}] += sign
			c.occurrences[x]++
			c.occurrences[y]++
		}
	}
	return nil
}

type edge struct {
	x, y   int32
	weight float64
}

// edges weights each link by how evenly its words fall on both sides of a
// conjunction. That stands in for a part-of-speech tagger: adjectives do, and the
// "the" of "and the" does not.
func (c *conjunctions) edges() []edge {
	sides := make([][2]float64, len(c.occurrences))
	for pair, n := range c.links {
		sides[pair[0]][0] += math.Abs(float64(n))
		sides[pair[1]][1] += math.Abs(float64(n))
	}
	evenness := func(word int32) float64 {
		left, right := sides[word][0]+1, sides[word][1]+1
		return min(left, right) / max(left, right)
	}
	var edges []edge
	for _, pair := range slices.SortedFunc(maps.Keys(c.links), func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) }) {
		edges = append(edges, edge{pair[0], pair[1], float64(c.links[pair]) * evenness(pair[0]) * evenness(pair[1])})
	}
	return edges
}

// spread sets each word to the weighted mean of its neighbours and of the
// smoothing's neutral ones, round after round, holding the seeds at 1 and -1.
func (c *conjunctions) spread() []float64 {
	const rounds = 30
	edges := c.edges()
	degrees := slices.Repeat([]float64{c.options.Smoothing}, len(c.occurrences))
	for _, e := range edges {
		degrees[e.x] += math.Abs(e.weight)
		degrees[e.y] += math.Abs(e.weight)
	}
	scores, next := make([]float64, len(degrees)), make([]float64, len(degrees))
	for range rounds {
		clear(next)
		for _, e := range edges {
			next[e.x] += e.weight * scores[e.y] / degrees[e.x]
			next[e.y] += e.weight * scores[e.x] / degrees[e.y]
		}
		for seed, sign := range c.seeds {
			next[seed] = float64(sign)
		}
		scores, next = next, scores
	}
	return scores
}

func (c *conjunctions) learn() (*Model, error) {
	scores := c.spread()
	var order []int
	for word, score := range scores {
		if c.occurrences[word] >= c.options.MinCount && c.options.appendRounded(nil, score)[0] != 0 {
			order = append(order, word)
		}
	}
	if len(order) == 0 {
		return nil, errors.New("no seed word is joined to another word by a conjunction: give seeds and conjunctions in the documents' language")
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(c.occurrences[b], c.occurrences[a]) })
	var terms []string
	var values []float32
	for _, word := range order {
		terms, values = append(terms, c.name(word)), c.options.appendRounded(values, scores[word])
	}
	return &Model{Lexicon: lexicon.FromScores(terms, values, append(c.options.notes(), c.options.seedNotes()...)...)}, nil
}
