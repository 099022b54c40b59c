package cluster

import (
	"cmp"
	"math"
	"slices"
)

// A bag is words with weights, none twice: a sparse vector.
type bag []entry

type entry struct {
	word   int32
	weight float32
}

func (b bag) scale(by float64) {
	for i := range b {
		b[i].weight *= float32(by)
	}
}

// normalize gives the bag a length of 1.
func (b bag) normalize() {
	var squares float64
	for _, e := range b {
		squares += float64(e.weight * e.weight)
	}
	b.scale(1 / math.Sqrt(squares))
}

// share makes the weights add up to 1.
func (b bag) share() {
	var total float64
	for _, e := range b {
		total += float64(e.weight)
	}
	b.scale(1 / total)
}

// top returns the n words with the highest scores, in that order, as a bag of its own.
func (b bag) top(n int, score func(entry) float32) bag {
	type scored struct {
		entry
		score float32
	}
	ranking := make([]scored, len(b))
	for i, e := range b {
		ranking[i] = scored{e, score(e)}
	}
	slices.SortFunc(ranking, func(x, y scored) int {
		if x.score != y.score {
			return cmp.Compare(y.score, x.score)
		}
		return cmp.Or(cmp.Compare(y.weight, x.weight), cmp.Compare(x.word, y.word))
	})
	best := make(bag, min(n, len(b)))
	for i := range best {
		best[i] = ranking[i].entry
	}
	return best
}

// distinctive returns the n words of a mean bag that set it apart most from the mean
// of all: those that add most to its Kullback-Leibler divergence from that.
func (b bag) distinctive(n int, overall []float32) bag {
	return b.top(n, func(e entry) float32 { return e.weight * float32(math.Log(float64(e.weight/overall[e.word]))) })
}

// meanOf returns the mean of some of the bags.
func meanOf(bags []bag, members []int, words int) bag {
	sums := newSums(words)
	for _, i := range members {
		for _, e := range bags[i] {
			sums.add(e.word, e.weight)
		}
	}
	mean := sums.take()
	mean.scale(1 / float64(len(members)))
	return mean
}

// dense returns the weight of every word.
func (b bag) dense(words int) []float32 {
	weights := make([]float32, words)
	for _, e := range b {
		weights[e.word] = e.weight
	}
	return weights
}

// withoutEmpty returns the bags that have words, and their places.
func withoutEmpty(bags []bag) (kept []bag, places []int) {
	for i, b := range bags {
		if len(b) > 0 {
			kept, places = append(kept, b), append(places, i)
		}
	}
	return kept, places
}

// sums adds up weights by word.
type sums struct {
	weights []float32
	words   []int32
}

func newSums(words int) *sums { return &sums{weights: make([]float32, words)} }

func (s *sums) add(word int32, weight float32) {
	if s.weights[word] == 0 && weight > 0 {
		s.words = append(s.words, word)
	}
	s.weights[word] += weight
}

// take returns the sums, and starts again.
func (s *sums) take() bag {
	b := make(bag, len(s.words))
	for i, word := range s.words {
		b[i], s.weights[word] = entry{word, s.weights[word]}, 0
	}
	s.words = s.words[:0]
	return b
}

// upTo returns 0 to n-1.
func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
