package issue

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"slices"

	"github.com/sentigraph/sentigraph/extract/summary/internal/vector"
	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/parallel"
)

const (
	// maxLinked is the most groups that are all compared with each other.
	maxLinked = 2000
	// batch is the number of groups that a worker takes at a time.
	batch = 500
)

// A group is wordings that say one thing.
type group []*wording

func (g group) count() (n int) {
	for _, w := range g {
		n += w.count
	}
	return n
}

func singles(wordings []*wording) []group {
	groups := make([]group, len(wordings))
	for i := range wordings {
		groups[i] = wordings[i : i+1 : i+1]
	}
	return groups
}

func sortByCount(groups []group) {
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(b.count(), a.count()) })
}

// centres has the mean vectors and the main theme of each of some groups. The product
// of two means is the mean product, so to compare centres is to compare all the members.
type centres struct {
	vector.Points
	themes  []guess
	weights []float32
}

func (s *space) centresOf(groups []group) centres {
	n := len(groups)
	points := vector.Points{Meanings: kernel.NewMatrix(n, s.width), Spellings: kernel.NewMatrix(n, spellingWidth)}
	c := centres{points, make([]guess, n), make([]float32, n)}
	meaning, spelling, votes := make([]float32, s.width), make([]float32, spellingWidth), make([]float32, len(themes()))
	for i, g := range groups {
		for _, w := range g {
			c.weights[i] += sqrt(float32(w.count))
		}
		clear(votes)
		for _, w := range g {
			share := sqrt(float32(w.count)) / c.weights[i]
			s.place(w, meaning, spelling)
			kernel.AddScaled(c.Meanings.Row(i), share, meaning)
			kernel.AddScaled(c.Spellings.Row(i), share, spelling)
			votes[w.theme.place] += share * w.theme.confidence
		}
		main := vector.Largest(votes)
		c.themes[i] = guess{main, votes[main]}
	}
	return c
}

// compare yields each of c's similarities to all of d, valid until the next.
func (c centres) compare(d centres) iter.Seq2[int, []float32] {
	return func(yield func(int, []float32) bool) {
		for i, row := range c.Compare(d.Points) {
			for j := range row {
				row[j] = withThemes(row[j], c.themes[i], d.themes[j])
			}
			if !yield(i, row) {
				return
			}
		}
	}
}

// link joins groups by average linkage, in quadratic time.
func (s *space) link(groups []group, threshold float32) []group {
	c, similarities := s.centresOf(groups), kernel.NewMatrix(len(groups), len(groups))
	for i, row := range c.compare(c) {
		// Link needs exact symmetry, which rounding does not promise.
		for j, similarity := range row[:i] {
			similarities.Row(i)[j], similarities.Row(j)[i] = similarity, similarity
		}
	}
	joined := make([]group, len(groups))
	for i, leader := range vector.Link(similarities, c.weights, threshold) {
		joined[leader] = append(joined[leader], groups[i]...)
	}
	return slices.DeleteFunc(joined, func(g group) bool { return g == nil })
}

// cluster groups wordings, given the commonest first, in linear time. Past maxLinked,
// they are linked in batches that share a word, so that something said often but never
// twice alike still makes a group. The largest groups are then linked with each other.
func (s *space) cluster(ctx context.Context, wordings []*wording, threshold float32) ([]group, error) {
	groups := s.link(singles(first(wordings, maxLinked)), threshold)
	if len(wordings) > maxLinked {
		rare := slices.Clone(wordings[maxLinked:])
		slices.SortStableFunc(rare, func(a, b *wording) int { return cmp.Compare(a.tellingWord(), b.tellingWord()) })
		linked := make([][]group, (len(rare)+batch-1)/batch)
		err := inBatches(ctx, len(rare), func(from, to int) { linked[from/batch] = s.link(singles(rare[from:to]), threshold) })
		if err != nil {
			return nil, err
		}
		groups = append(groups, slices.Concat(linked...)...)
		sortByCount(groups)
		large := first(groups, maxLinked)
		groups = append(s.link(large, threshold), groups[len(large):]...)
	}
	return s.gather(ctx, groups, threshold)
}

// gather lets the small groups join those of several wordings, on easier terms than
// linkage sets: two stray phrases are often alike by chance, but one and many are not.
func (s *space) gather(ctx context.Context, groups []group, threshold float32) ([]group, error) {
	const fewestWordings, leeway, hostLeeway = 4, 0.8, 0.85
	sortByCount(groups)
	var hosts, guests []group
	for _, g := range groups {
		if len(g) >= fewestWordings && len(hosts) < maxIssues {
			hosts = append(hosts, g)
		} else {
			guests = append(guests, g)
		}
	}
	if len(hosts) == 0 {
		return guests, ctx.Err()
	}
	hosts = s.link(hosts, threshold*hostLeeway)
	centres, homes := s.centresOf(hosts), slices.Repeat([]int{none}, len(guests))
	err := inBatches(ctx, len(guests), func(from, to int) {
		for i, row := range s.centresOf(guests[from:to]).compare(centres) {
			if best := vector.Largest(row); row[best] >= threshold*leeway {
				homes[from+i] = best
			}
		}
	})
	for i, home := range homes {
		if home == none {
			hosts = append(hosts, guests[i])
		} else {
			hosts[home] = append(hosts[home], guests[i]...)
		}
	}
	return hosts, err
}

// tellingWord returns the stem of the rarest key word that other opinions have too.
func (w *wording) tellingWord() string {
	const fewestUses = 10
	var best *word
	for _, word := range w.words {
		if word.kind != key {
			continue
		}
		if best == nil || best.uses < fewestUses && word.uses > best.uses || fewestUses <= word.uses && word.uses < best.uses {
			best = word
		}
	}
	if best == nil {
		return ""
	}
	return best.stem
}

// inBatches runs a job over the places 0 to n, on all cores.
func inBatches(ctx context.Context, n int, job func(from, to int)) error {
	parallel.For(runtime.GOMAXPROCS(0), (n+batch-1)/batch, func(i int) {
		if ctx.Err() == nil {
			job(i*batch, min((i+1)*batch, n))
		}
	})
	return ctx.Err()
}
