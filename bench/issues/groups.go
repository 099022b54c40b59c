package main

import (
	"fmt"
	"slices"

	"github.com/sentigraph/sentigraph/extract/summary/issue"
	"github.com/sentigraph/sentigraph/graph"
)

// A tally counts distinct statements, as a summary does.
type tally struct {
	statements []issue.Statement
	records    []string
}

// add returns the statement's place.
func (t *tally) add(record, target, expression string) int {
	if !slices.Contains(t.records, record) {
		t.records = append(t.records, record)
	}
	place := slices.IndexFunc(t.statements, func(s issue.Statement) bool { return s.Target == target && s.Expression == expression })
	if place < 0 {
		place = len(t.statements)
		t.statements = append(t.statements, issue.Statement{Target: target, Expression: expression, Polarity: graph.Negative})
	}
	t.statements[place].Count++
	t.statements[place].Record = slices.Index(t.records, record) + 1
	return place
}

func (t *tally) addSpans(labels []label) (places []int) {
	for _, l := range labels {
		places = append(places, t.add(l.id, l.target.Text(l.text), l.expression.Text(l.text)))
	}
	return places
}

// alone is the cluster of a complaint that was missed, or is in no issue.
const alone = -1

// clusters returns the issue of the statement at each place. The overall row is one too.
func (t *tally) clusters(places []int, o issue.Options) (clusters []int) {
	issues, overall, _, err := issue.Group(ctx, t.statements, o)
	issues = append(must(issues, err), issue.Issue{Statements: overall})
	for _, place := range places {
		clusters = append(clusters, slices.IndexFunc(issues, func(i issue.Issue) bool { return slices.Contains(i.Statements, place) }))
	}
	return clusters
}

// bCubed scores clusters by each item's precision and recall (Bagga and Baldwin 1998).
func bCubed(labels []label, clusters []int) string {
	var precision, recall float64
	for i := range labels {
		var together, alike, both float64
		for j := range labels {
			isTogether, isAlike := i == j || clusters[i] == clusters[j] && clusters[i] != alone, labels[i].class == labels[j].class
			together, alike, both = together+count(isTogether), alike+count(isAlike), both+count(isTogether && isAlike)
		}
		precision, recall = precision+both/together/float64(len(labels)), recall+both/alike/float64(len(labels))
	}
	return fmt.Sprintf("B-cubed F1 %.3f, precision %.2f, recall %.2f", 2*precision*recall/(precision+recall), precision, recall)
}

func count(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func scoreSpans(labels []label, o issue.Options) string {
	var t tally
	return bCubed(labels, t.clusters(t.addSpans(labels), o))
}

// scoreExtracted groups all that was found, and gives each labelled complaint the issue
// of the opinion whose expression overlaps its own.
func scoreExtracted(labels []label, found map[string][]graph.Opinion, o issue.Options) string {
	var t tally
	var places []int
	var missed float64
	added := map[string][]int{}
	for _, l := range labels {
		if added[l.id] == nil {
			for _, opinion := range found[l.id] {
				added[l.id] = append(added[l.id], t.add(l.id, opinion.Target.Text(l.text), opinion.Expression.Text(l.text)))
			}
		}
		place := slices.IndexFunc(found[l.id], func(o graph.Opinion) bool { return o.Expression.Overlaps(l.expression) })
		if missed += count(place < 0); place >= 0 {
			place = added[l.id][place]
		}
		places = append(places, place)
	}
	return fmt.Sprintf("%s, %.0f missed", bCubed(labels, t.clusters(places, o)), missed)
}
