package main

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/extract/summary/aspect"
)

var hotelSets = []string{"opener_en", "opener_es", "multibooked_ca", "multibooked_eu"}

// A hotelScore has pair F1 with each distinct target counted once, and once for each opinion.
type hotelScore struct {
	byTarget, byOpinion float64
	targets             int
}

// scoreHotels groups all the sets' gold targets together, and scores the commonest.
func scoreHotels(folder string, sets []string, o aspect.Options) hotelScore {
	targets, scored := readTargets(folder, sets)
	aspects, _, err := aspect.Group(ctx, targets, o)
	clusterOf := make([]int, len(targets))
	for i, a := range must(aspects, err) {
		for _, target := range a.Targets {
			clusterOf[target] = i + 1
		}
	}
	gold, seen := readHotelClasses(), map[string]bool{}
	var classes, opinionClasses []string
	var clusters, opinionClusters []int
	for i, cluster := range clusterOf {
		text := strings.ToLower(targets[i].Text)
		if !scored[text] || gold[text] == "" {
			continue
		}
		if !seen[text] {
			classes, clusters, seen[text] = append(classes, gold[text]), append(clusters, cluster), true
		}
		for range targets[i].Count {
			opinionClasses, opinionClusters = append(opinionClasses, gold[text]), append(opinionClusters, cluster)
		}
	}
	return hotelScore{eval.ScoreClusters(classes, clusters).PairF1, eval.ScoreClusters(opinionClasses, opinionClusters).PairF1, len(classes)}
}

func readHotelClasses() map[string]string {
	classes := map[string]string{}
	for _, line := range lines("hotels.txt") {
		if name, list, _ := strings.Cut(line, ": "); name[0] != '#' && name != "-" {
			for target := range strings.SplitSeq(list, ", ") {
				classes[target] = name
			}
		}
	}
	return classes
}

// readTargets returns the sets' targets, and the 50 commonest of each in lower case.
func readTargets(folder string, sets []string) (targets []aspect.Target, commonest map[string]bool) {
	places, commonest := map[string]int{}, map[string]bool{}
	for _, set := range sets {
		counts, order := map[string]int{}, []string{}
		for _, text := range targetsOf(filepath.Join(folder, set)) {
			if _, ok := places[text]; !ok {
				places[text], targets = len(targets), append(targets, aspect.Target{Text: text})
			}
			targets[places[text]].Count++
			lower := strings.ToLower(text)
			if counts[lower] == 0 {
				order = append(order, lower)
			}
			counts[lower]++
		}
		slices.SortStableFunc(order, func(a, b string) int { return cmp.Compare(counts[b], counts[a]) })
		for _, text := range order[:50] {
			commonest[text] = true
		}
	}
	return targets, commonest
}

// targetsOf returns the target of each opinion that has one, in all of a set's splits.
func targetsOf(set string) (targets []string) {
	for _, split := range []string{"train.json", "dev.json", "test.json"} {
		for _, doc := range must(data.ReadAll(filepath.Join(set, split), data.ReadOptions{OnProblem: func(data.Problem) {}})) {
			for _, o := range doc.Opinions {
				if text := o.Target.Text(doc.Text); text != "" {
					targets = append(targets, text)
				}
			}
		}
	}
	return targets
}
