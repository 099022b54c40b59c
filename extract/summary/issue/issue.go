// Package issue groups opinions by what they say, target and expression together.
package issue

import (
	"context"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/graph"
)

// A Statement is one distinct thing said, and the number of opinions that say it.
// The target may be empty.
type Statement struct {
	Target, Expression string
	Polarity           graph.Polarity
	Count              int
}

// An Issue is a group of statements of one polarity, given by their places in the input.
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

// Group returns the issues, the statements that are only a verdict on the whole, such
// as "it" and "great", and those that are in no issue.
func Group(ctx context.Context, statements []Statement, o Options) (issues []Issue, overall, rest []int, err error) {
	for _, polarity := range []graph.Polarity{graph.Negative, graph.Positive, graph.Neutral} {
		var places []int
		var targets []aspect.Target
		for i, s := range statements {
			switch {
			case s.Polarity != polarity:
			case slices.Contains([]string{"", "it"}, strings.ToLower(s.Target)) && slices.Contains([]string{"great", "good", "bad"}, strings.ToLower(s.Expression)):
				overall = append(overall, i)
			default:
				places, targets = append(places, i), append(targets, s.phrase())
			}
		}
		groups, others, err := aspect.Group(ctx, targets, aspect.Options{Embedder: o.Embedder, Similarity: o.Similarity})
		if err != nil {
			return nil, nil, nil, err
		}
		for _, g := range groups {
			for i, target := range g.Targets {
				g.Targets[i] = places[target]
			}
			issues = append(issues, Issue{g.Name, polarity, g.Targets})
		}
		for _, target := range others {
			rest = append(rest, places[target])
		}
	}
	return issues, overall, rest, nil
}

// Match returns the place of each statement's definition, or -1 where none fits.
func Match(ctx context.Context, statements []Statement, definitions []aspect.Definition, o Options) ([]int, error) {
	matches := slices.Repeat([]int{-1}, len(statements))
	if len(definitions) == 0 {
		return matches, nil
	}
	var targets []aspect.Target
	for _, s := range statements {
		targets = append(targets, s.phrase())
	}
	groups, _, err := aspect.Group(ctx, targets, aspect.Options{Embedder: o.Embedder, Similarity: o.Similarity, Definitions: definitions})
	for i, g := range groups {
		for _, target := range g.Targets {
			matches[target] = i
		}
	}
	return matches, err
}

func (s Statement) phrase() aspect.Target {
	return aspect.Target{Text: strings.TrimSpace(s.Target + " " + s.Expression), Count: s.Count}
}
