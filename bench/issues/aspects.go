package main

import (
	"fmt"
	"path/filepath"

	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/extract/summary/issue"
	"github.com/sentigraph/sentigraph/graph"
)

// scoreAspects gives each message the aspect that most of its complaints have, or else other.
func scoreAspects(labels []label, found map[string][]graph.Opinion, o issue.Options) string {
	definitions := must(aspect.ReadDefinitions(filepath.Join("issues", "labels", "definitions.txt")))
	var t tally
	places := make([][]int, len(labels))
	for i, l := range labels {
		for _, opinion := range found[l.id] {
			places[i] = append(places[i], t.add(l.id, opinion.Target.Text(l.text), opinion.Expression.Text(l.text)))
		}
	}
	matches := must(issue.Match(ctx, t.statements, definitions, o))
	var right, named, namedRight, silent, nameable float64
	for i, l := range labels {
		var votes []string
		for _, place := range places[i] {
			if matches[place] >= 0 {
				votes = append(votes, definitions[matches[place]].Name)
			}
		}
		name, n := commonest(votes)
		if n == 0 {
			name = aspect.Other
		}
		right, silent = right+count(name == l.class), silent+count(len(places[i]) == 0)
		nameable += count(l.class != aspect.Other)
		named, namedRight = named+count(n > 0), namedRight+count(n > 0 && name == l.class)
	}
	percent := 100 / float64(len(labels))
	return fmt.Sprintf("%.1f%% right, %.1f%% of those that have an aspect; %.0f%% given an aspect, %.0f%% of them rightly; no complaint found in %.0f%%",
		right*percent, 100*namedRight/nameable, named*percent, 100*namedRight/named, silent*percent)
}

// commonest returns the first of the commonest values, and how often it occurs.
func commonest[T comparable](values []T) (best T, most int) {
	for _, value := range values {
		if n := occurrences(values, value); n > most {
			best, most = value, n
		}
	}
	return best, most
}

func occurrences[T comparable](values []T, value T) (n int) {
	for _, v := range values {
		if v == value {
			n++
		}
	}
	return n
}
