// Package aspect groups the targets of opinions by the thing that they name.
//
// Targets that differ only in case, accents, determiners or a plural ending are one
// term. The commonest terms are joined by average linkage, on how alike they are in
// meaning and in spelling. The next commonest join the aspect that they are most
// like, and the rest go by the terms among their words. So the work is bounded,
// however many targets there are.
package aspect

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/sentigraph/sentigraph/extract/summary/internal/vector"
)

// A Target is a target as written, and the number of opinions about it.
type Target struct {
	Text  string
	Count int
}

// An Aspect is a group of targets, given by their places in the input.
type Aspect struct {
	Name    string
	Targets []int
}

// Other names the aspect of the targets that fit no other.
const Other = "other"

// An Embedder gives phrases vectors that are close where their meanings are.
type Embedder interface {
	Embed(ctx context.Context, phrases []string) ([][]float32, error)
}

// Options say how to group. The zero value groups by spelling alone.
type Options struct {
	Embedder Embedder
	// Definitions, if there are any, are the only aspects but for Other.
	Definitions []Definition
	// Similarity is how alike targets must be, up to 1. 0 is the default.
	Similarity float64
}

const (
	defaultSimilarity = 0.55
	// Words that only look alike must look more so to make an aspect.
	defaultSpellingSimilarity = 0.65

	maxLinked   = 2000
	maxCompared = 5000
	// rare is the count up to which a term is no aspect alone, if it has a commoner one in it.
	rare = 2
	none = -1
)

// Group returns the aspects, and the targets that are in none of them. Defined
// aspects come in their order, with targets or not.
func Group(ctx context.Context, targets []Target, o Options) (aspects []Aspect, rest []int, err error) {
	terms := newTerms(targets)
	var groups []int
	if len(o.Definitions) > 0 {
		for _, d := range o.Definitions {
			aspects = append(aspects, Aspect{Name: d.Name})
		}
		groups, err = assign(ctx, terms, o)
	} else {
		groups, err = discover(ctx, terms, o)
	}
	if err != nil {
		return nil, nil, err
	}
	places := map[int]int{}
	for i := range aspects {
		places[i] = i
	}
	for i, t := range terms.list {
		if groups[i] == none {
			rest = append(rest, t.targets...)
			continue
		}
		place, ok := places[groups[i]]
		if !ok {
			place, aspects = len(aspects), append(aspects, Aspect{Name: t.name})
			places[groups[i]] = place
		}
		aspects[place].Targets = append(aspects[place].Targets, t.targets...)
	}
	return aspects, rest, nil
}

// discover returns each term's group, which is the place of one of its terms.
func discover(ctx context.Context, terms *terms, o Options) ([]int, error) {
	threshold := float32(cmp.Or(o.Similarity, defaultSimilarity))
	if o.Embedder == nil {
		threshold = float32(cmp.Or(o.Similarity, defaultSpellingSimilarity))
	}
	points, err := locate(ctx, terms.list[:min(len(terms.list), maxCompared)], o.Embedder)
	if err != nil {
		return nil, err
	}
	linked := min(len(terms.list), maxLinked)
	weights, totals, sizes := make([]float32, linked), make([]float32, linked), make([]int, linked)
	for i := range weights {
		weights[i] = float32(math.Sqrt(float64(terms.list[i].count)))
	}
	common := points.Slice(0, linked)
	groups := vector.Link(common.Similarities(common), weights, threshold)
	for i, group := range groups {
		totals[group] += weights[i]
		sizes[group]++
	}

	groups = append(groups, slices.Repeat([]int{none}, len(terms.list)-linked)...)
	means := make([]float32, linked)
	for i, similarities := range points.Slice(linked, points.Len()).Compare(common) {
		clear(means)
		for j, s := range similarities {
			means[groups[j]] += s * weights[j] / totals[groups[j]]
		}
		if best := vector.Largest(means); means[best] >= threshold {
			groups[linked+i] = best
		}
	}

	for i, t := range terms.list {
		if groups[i] != none && (t.count > rare || sizes[groups[i]] > 1) {
			continue
		}
		best := float32(math.Inf(-1))
		for part := range terms.within(t) {
			if part >= linked || terms.list[part].count <= t.count {
				continue
			}
			score := float32(terms.list[part].count)
			if i < points.Len() {
				score = points.Similarity(i, part)
			}
			if score > best {
				best, groups[i] = score, groups[part]
			}
		}
	}
	return groups, ctx.Err()
}

// assign returns the place of each term's definition: that of the example that it
// is, or else of the most alike of those in it, or else of the most alike of all.
func assign(ctx context.Context, terms *terms, o Options) ([]int, error) {
	examples, owners := exampleTerms(o.Definitions)
	compared := terms.list[:min(len(terms.list), maxCompared)]
	points, err := locate(ctx, slices.Concat(compared, examples.list), o.Embedder)
	if err != nil {
		return nil, err
	}
	groups := slices.Repeat([]int{none}, len(terms.list))
	for i, similarities := range points.Slice(0, len(compared)).Compare(points.Slice(len(compared), points.Len())) {
		if best := vector.Largest(similarities); float64(similarities[best]) >= cmp.Or(o.Similarity, defaultSimilarity) {
			groups[i] = owners[best]
		}
	}
	for i, t := range terms.list {
		best := float32(math.Inf(-1))
		for example := range examples.within(t) {
			score := float32(len(examples.list[example].words))
			if i < len(compared) {
				score += points.Similarity(i, len(compared)+example) / 2
			}
			if score > best {
				best, groups[i] = score, owners[example]
			}
		}
	}
	return groups, ctx.Err()
}

// exampleTerms returns the examples, and the definition that each is from. A name is
// an example too, unless another definition claims it.
func exampleTerms(definitions []Definition) (examples *terms, owners []int) {
	var targets []Target
	var sources []int
	for i, d := range definitions {
		for _, example := range d.Examples {
			targets, sources = append(targets, Target{example, 1}), append(sources, i)
		}
	}
	for i, d := range definitions {
		targets, sources = append(targets, Target{d.Name, 1}), append(sources, i)
	}
	examples = newTerms(targets)
	for _, t := range examples.list {
		owners = append(owners, sources[slices.Min(t.targets)])
	}
	return examples, owners
}
