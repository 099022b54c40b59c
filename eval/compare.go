package eval

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/sentigraph/sentigraph/graph"
)

// The number of bootstrap samples.
const (
	DefaultSamples = 10_000
	MaxSamples     = 10_000_000
)

// A Bootstrap is the paired bootstrap test over documents, as in Berg-Kirkpatrick
// et al. 2012, "An Empirical Investigation of Statistical Significance in NLP".
// It costs O(samples × documents) at worst, and far less where many score alike.
type Bootstrap struct {
	Options
	// Samples is the number of test sets to draw; 0 means DefaultSamples.
	Samples int
	Seed    uint64
}

// A Comparison says whether system A is better than system B.
type Comparison struct {
	A float64 `json:"sf1_a"`
	B float64 `json:"sf1_b"`
	// Delta is A - B.
	Delta float64 `json:"delta"`
	// P is the share of samples whose difference is at least twice Delta. The test
	// is one-sided: P is small only if A is the better one.
	P float64 `json:"p"`
	// Interval holds the middle 95% of the samples' differences.
	Interval [2]float64 `json:"interval"`

	Samples   int    `json:"samples"`
	Seed      uint64 `json:"seed"`
	Documents int    `json:"documents"`
	Tokens    Tokens `json:"tokens"`
	// Flaws are those of the two systems' reports, and Warnings are their messages.
	Flaws    []error  `json:"-"`
	Warnings []string `json:"warnings,omitempty"`
}

// A contest is the two systems' tallies on the same documents.
type contest struct{ a, b tally }

func (c *contest) add(other *contest, times float64) {
	c.a.predicted.addTimes(other.a.predicted, times)
	c.a.gold.addTimes(other.a.gold, times)
	c.b.predicted.addTimes(other.b.predicted, times)
	c.b.gold.addTimes(other.b.gold, times)
}

func (c *contest) delta() float64 { return c.a.measure().F1 - c.b.measure().F1 }

// Compare tests whether the predictions a have a higher SF1 than b.
func (t Bootstrap) Compare(ctx context.Context, gold, a, b []graph.Document) (Comparison, error) {
	if t.Samples == 0 {
		t.Samples = DefaultSamples
	}
	if t.Samples < 0 || t.Samples > MaxSamples {
		return Comparison{}, fmt.Errorf("cannot draw %d samples: use 1 to %d", t.Samples, MaxSamples)
	}
	pairsA, tokens, err := t.pair(gold, a)
	if err != nil {
		return Comparison{}, fmt.Errorf("system A: %w", err)
	}
	pairsB, _, err := t.pair(gold, b)
	if err != nil {
		return Comparison{}, fmt.Errorf("system B: %w", err)
	}
	if len(gold) < 2 {
		// Every sample would be the same, and any gain would look certain.
		return Comparison{}, errors.New("the bootstrap needs at least 2 documents to draw from")
	}

	documents := make([]contest, len(gold))
	var whole contest
	for i := range documents {
		documents[i] = contest{pairsA[i].tally(match.earning), pairsB[i].tally(match.earning)}
		whole.add(&documents[i], 1)
	}
	deltas, err := t.sample(ctx, documents)
	if err != nil {
		return Comparison{}, err
	}
	var flaws []error
	for i, pairs := range [...][]pair{pairsA, pairsB} {
		for _, flaw := range t.report(pairs, tokens).Flaws() {
			flaws = append(flaws, fmt.Errorf("system %c: %w", 'A'+i, flaw))
		}
	}

	slices.Sort(deltas)
	// Without the margin, rounding could make a system beat its reordered self.
	const margin = 1e-12
	below, _ := slices.BinarySearch(deltas, 2*whole.delta()-margin)
	return Comparison{
		A: whole.a.measure().F1, B: whole.b.measure().F1, Delta: whole.delta(),
		P: float64(t.Samples-below) / float64(t.Samples),
		Interval: [2]float64{
			stat.Quantile(0.025, stat.Empirical, deltas, nil),
			stat.Quantile(0.975, stat.Empirical, deltas, nil),
		},
		Samples: t.Samples, Seed: t.Seed, Documents: len(gold), Tokens: tokens, Flaws: flaws, Warnings: messages(flaws),
	}, nil
}

// sample returns the difference in SF1 on each test set drawn from documents.
func (t Bootstrap) sample(ctx context.Context, documents []contest) ([]float64, error) {
	random, urn := rand.New(rand.NewPCG(t.Seed, 0)), newUrn(documents)
	deltas := make([]float64, t.Samples)
	for i := range deltas {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		drawn := urn.draw(random)
		deltas[i] = drawn.delta()
	}
	return deltas, nil
}
