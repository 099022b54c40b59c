package cluster

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/sentigraph/sentigraph/internal/parallel"
)

// A space holds numbered points. It is safe for concurrent use.
type space interface {
	// centre returns the centre of some points, of which there is at least one.
	centre(members []int) centre
}

// A centre sets the square of its distance to each of some points.
type centre func(squares []float32, points []int)

// A placing has each point's nearest centre, and the square of its distance.
type placing struct {
	clusters []int
	squares  []float32
}

// kMeans groups n points into k clusters, or fewer if fewer points differ. It keeps
// the best of a few runs of Lloyd's algorithm, each seeded by k-means++ (Arthur and
// Vassilvitskii 2007).
func kMeans(ctx context.Context, s space, n, k int, seed uint64) (placing, error) {
	const (
		starts, maxRounds = 5, 30
		sampleSize        = 10000
		settled           = 0.003 // of the points moving
	)
	if n == 0 {
		return placing{}, nil
	}
	random := rand.New(rand.NewPCG(seed, 2))
	sample := random.Perm(n)[:min(n, max(sampleSize, 50*k))]
	slices.Sort(sample)

	var best []centre
	bestCost := math.Inf(1)
	for range starts {
		centres, p := seedCentres(ctx, s, sample, k, random)
		for round, moved := 0, n; round < maxRounds && float64(moved) > settled*float64(len(sample)); round++ {
			if err := ctx.Err(); err != nil {
				return placing{}, err
			}
			before := p.clusters
			recentre(s, centres, sample, before)
			p, moved = place(centres, sample), 0
			for i, cluster := range p.clusters {
				if cluster != before[i] {
					moved++
				}
			}
		}
		if cost := p.cost(); cost < bestCost {
			best, bestCost = centres, cost
		}
	}
	return place(best, upTo(n)), nil
}

func seedCentres(ctx context.Context, s space, points []int, k int, random *rand.Rand) (centres []centre, p placing) {
	const same = 1e-5 // a square that is only rounding error
	p, squares := newPlacing(len(points)), make([]float32, len(points))
	for next := random.IntN(len(points)); next >= 0; {
		c := s.centre(points[next : next+1])
		c(squares, points)
		p.offer(len(centres), squares)
		centres, next = append(centres, c), -1
		if len(centres) == k || ctx.Err() != nil {
			break
		}
		// One pass draws a point with a chance in proportion to its square.
		var total float64
		for i, square := range p.squares {
			total += float64(square)
			if square > same && (next < 0 || random.Float64()*total < float64(square)) {
				next = i
			}
		}
	}
	return centres, p
}

// recentre moves each centre that has points to their middle.
func recentre(s space, centres []centre, points, clusters []int) {
	members := make([][]int, len(centres))
	for i, cluster := range clusters {
		members[cluster] = append(members[cluster], points[i])
	}
	parallel.For(runtime.GOMAXPROCS(0), len(centres), func(i int) {
		if len(members[i]) > 0 {
			centres[i] = s.centre(members[i])
		}
	})
}

func place(centres []centre, points []int) placing {
	workers := min(runtime.GOMAXPROCS(0), len(centres))
	parts := make([]placing, workers)
	parallel.For(workers, workers, func(w int) {
		squares := make([]float32, len(points))
		parts[w] = newPlacing(len(points))
		for i := w * len(centres) / workers; i < (w+1)*len(centres)/workers; i++ {
			centres[i](squares, points)
			parts[w].offer(i, squares)
		}
	})
	p := parts[0]
	for _, part := range parts[1:] {
		for i, square := range part.squares {
			if square < p.squares[i] {
				p.clusters[i], p.squares[i] = part.clusters[i], square
			}
		}
	}
	return p
}

func newPlacing(n int) placing {
	return placing{make([]int, n), slices.Repeat([]float32{math.MaxFloat32}, n)}
}

// offer moves to a cluster the points that are nearer to it.
func (p placing) offer(cluster int, squares []float32) {
	for i, square := range squares {
		if square < p.squares[i] {
			p.clusters[i], p.squares[i] = cluster, square
		}
	}
}

func (p placing) cost() (sum float64) {
	for _, square := range p.squares {
		sum += float64(square)
	}
	return sum
}
