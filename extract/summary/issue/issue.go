// Package issue groups opinions by what they say, target and expression together, so
// that "keeps crashing" and "l'appli plante" are one complaint.
//
// Statements are compared by the meaning of their key words and of their whole phrases,
// by spelling, and by built-in lists of common things to say. They are then joined by
// average linkage. The encoder's work is bounded, and the rest is linear in the input.
package issue

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/graph"
)

// A Statement is one distinct thing said, and the number of opinions that say it.
// The target may be empty.
type Statement struct {
	Target, Expression string
	Polarity           graph.Polarity
	Count              int
	// Record numbers, from 1, a record that says it. It may be 0, but with it a vague
	// statement that is said once can join the issue that its record is about.
	Record int
}

// An Issue is a group of statements of one polarity, given by their places in the input.
// Its name is one of them.
type Issue struct {
	Name       string
	Polarity   graph.Polarity
	Statements []int
}

// Options say how to compare statements. The zero value goes by spelling alone.
type Options struct {
	Embedder aspect.Embedder
	// Similarity is how alike statements must be, up to 1. 0 is the default.
	Similarity float64
}

const (
	defaultSimilarity         = 0.55
	defaultSpellingSimilarity = 0.5

	// maxIssues is the most issues of one polarity.
	maxIssues = 1000
	none      = -1
)

// Group returns the issues, those with the most opinions first; the statements that are
// only a verdict on the whole, such as "it" and "great", or a plea such as "please fix";
// and those too rare to be in one of the 1,000 largest issues of their polarity.
func Group(ctx context.Context, statements []Statement, o Options) (issues []Issue, overall, rest []int, err error) {
	if len(statements) == 0 {
		return nil, nil, nil, nil
	}
	s, err := newSpace(ctx, statements, nil, o.Embedder)
	if err != nil {
		return nil, nil, nil, err
	}
	threshold := cmp.Or(float32(o.Similarity), defaultSimilarity)
	if o.Embedder == nil {
		threshold = cmp.Or(float32(o.Similarity), defaultSpellingSimilarity)
	}
	byPolarity := map[graph.Polarity][]*wording{}
	for _, w := range s.wordings {
		if w.isOverall() {
			overall = append(overall, w.statements...)
		} else {
			byPolarity[w.polarity] = append(byPolarity[w.polarity], w)
		}
	}
	for _, polarity := range slices.Sorted(maps.Keys(byPolarity)) {
		specific, vague := splitVague(byPolarity[polarity])
		groups, err := s.cluster(ctx, specific, threshold)
		if err != nil {
			return nil, nil, nil, err
		}
		found, empty, others := s.issuesOf(append(groups, vague...), statements)
		issues, overall, rest = append(issues, found...), append(overall, empty...), append(rest, others...)
	}
	slices.SortStableFunc(issues, func(a, b Issue) int { return cmp.Compare(b.count(statements), a.count(statements)) })
	slices.Sort(overall)
	slices.Sort(rest)
	return issues, overall, rest, nil
}

func (i Issue) count(statements []Statement) (n int) {
	for _, place := range i.Statements {
		n += max(statements[place].Count, 1)
	}
	return n
}

// splitVague makes a group of each vague theme. Left among the others, "doesn't work"
// would draw together all that does not work.
func splitVague(wordings []*wording) (specific []*wording, vague []group) {
	vague = make([]group, len(themes()))
	for _, w := range wordings {
		if w.isVague() {
			vague[w.theme.place] = append(vague[w.theme.place], w)
		} else {
			specific = append(specific, w)
		}
	}
	return specific, slices.DeleteFunc(vague, func(g group) bool { return g == nil })
}

// issuesOf names the largest groups of one polarity, and returns the others' statements,
// with those that are too empty for an issue apart.
func (s *space) issuesOf(groups []group, statements []Statement) (issues []Issue, empty, rest []int) {
	sortByCount(groups)
	homes := slices.Repeat([]int{none}, len(statements))
	for i, g := range groups {
		for _, w := range g {
			for _, place := range w.statements {
				homes[place] = i
			}
		}
	}
	followRecords(statements, groups, homes)
	tooFew := 0
	if len(groups) > maxIssues {
		tooFew = groups[maxIssues].count()
	}
	for _, g := range groups {
		if g.count() > tooFew {
			issues = append(issues, Issue{Name: s.name(g, statements), Polarity: g[0].polarity})
		}
	}
	for place, home := range homes {
		switch {
		case home == none:
		case groups[home][0].isEmpty():
			empty = append(empty, place)
		case home >= len(issues):
			rest = append(rest, place)
		default:
			issues[home].Statements = append(issues[home].Statements, place)
		}
	}
	return slices.DeleteFunc(issues, func(i Issue) bool { return i.Statements == nil }), empty, rest
}
