package eval

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"
)

// An urn draws test sets from documents, with replacement. How often a set has each
// kind of contest is multinomial, so one binomial draw settles a common kind, given
// those before it. Only the other documents are drawn one by one.
type urn struct {
	documents int
	common    []group
	rare      []contest
	times     []int32 // scratch: how often each rare document was drawn
}

// A group is a contest, and the number of documents that have it.
type group struct {
	contest
	documents int
}

func newUrn(documents []contest) *urn {
	// A binomial draw takes as long as about this many single ones.
	const commonFrom = 64
	counts := map[contest]int{}
	for _, c := range documents {
		counts[c]++
	}
	u := &urn{documents: len(documents)}
	for _, c := range documents {
		if n := counts[c]; n >= commonFrom {
			u.common = append(u.common, group{c, n})
			delete(counts, c)
		} else if n > 0 {
			u.rare = append(u.rare, c)
		}
	}
	u.times = make([]int32, len(u.rare))
	return u
}

// draw returns the sum over a test set of as many documents as the urn has.
func (u *urn) draw(random *rand.Rand) (sum contest) {
	draws, documents := float64(u.documents), u.documents
	for i := range u.common {
		g, times := &u.common[i], draws
		if g.documents < documents && draws > 0 {
			times = distuv.Binomial{N: draws, P: float64(g.documents) / float64(documents), Src: random}.Rand()
		}
		sum.add(&g.contest, times)
		draws, documents = draws-times, documents-g.documents
	}
	// Counting first, and adding in order, keeps the random reads within the cache.
	clear(u.times)
	for range int(draws) {
		u.times[random.IntN(len(u.times))]++
	}
	for i, times := range u.times {
		sum.add(&u.rare[i], float64(times))
	}
	return sum
}
