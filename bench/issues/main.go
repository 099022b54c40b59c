// Command issues gives the figures of docs/grouping.md.
//
// Usage: issues CORPORA tune|test [ENCODER], where CORPORA has the folder texts, and the
// encoder may be none. Run it in bench. Choose settings on tune alone.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/extract/summary/issue"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

var ctx = context.Background()

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	if len(os.Args) < 3 || os.Args[2] != "tune" && os.Args[2] != "test" {
		log.Fatal("usage: issues CORPORA tune|test [ENCODER]")
	}
	split, encoder := os.Args[2], append(os.Args, pretrained.DefaultEmbedder)[3]
	folder := filepath.Join(os.Args[1], "texts", map[string]string{"tune": "train", "test": "dev"}[split])
	complaints, messages := readLabels("groups-"+split+".tsv", folder), readLabels("aspects-"+split+".tsv", folder)
	var o issue.Options
	if encoder != "none" {
		o.Embedder = must(pretrained.LoadEmbedder(ctx, encoder))
	}
	found := findComplaints(slices.Concat(complaints, messages))
	fmt.Println("labelled spans:", scoreSpans(complaints, o))
	fmt.Println("through base:  ", scoreExtracted(complaints, found, o))
	fmt.Println("each alone:    ", bCubed(complaints, slices.Repeat([]int{alone}, len(complaints))))
	fmt.Println("planted:       ", scorePlanted(complaints, split, o))
	fmt.Println("own aspects:   ", scoreAspects(messages, found, o))
}

// findComplaints returns the negative opinions that base finds in each text, by its id.
func findComplaints(labels []label) map[string][]graph.Opinion {
	extractor, found := extract.New(must(pretrained.Load(ctx, "base"))), map[string][]graph.Opinion{}
	for _, l := range labels {
		if _, ok := found[l.id]; !ok {
			found[l.id] = slices.DeleteFunc(must(extractor.Text(ctx, l.text)).Opinions, func(o graph.Opinion) bool { return o.Polarity != graph.Negative })
		}
	}
	return found
}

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

// scorePlanted adds complaints in varied words to the labelled ones. For each it gives
// how many of its wordings are in its largest issue, and that issue's size.
func scorePlanted(labels []label, split string, o issue.Options) (report string) {
	var t tally
	places, planted := t.addSpans(labels), lines("planted-"+split+".txt")
	starts := []int{len(places)}
	for _, line := range planted {
		_, wordings, _ := strings.Cut(line, ": ")
		for wording := range strings.SplitSeq(wordings, "; ") {
			target, expression, _ := strings.Cut(wording, "|")
			places = append(places, t.add(wording, target, expression))
		}
		starts = append(starts, len(places))
	}
	clusters, together := t.clusters(places, o), 0
	for i, line := range planted {
		class, _, _ := strings.Cut(line, ": ")
		cluster, n := commonest(clusters[starts[i]:starts[i+1]])
		together += n
		report += fmt.Sprintf("; %s %d in %d", class, n, occurrences(clusters, cluster))
	}
	return fmt.Sprintf("%d of %d together%s", together, len(places)-len(labels), report)
}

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
	var right, named, namedRight, silent float64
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
		named, namedRight = named+count(n > 0), namedRight+count(n > 0 && name == l.class)
	}
	percent := 100 / float64(len(labels))
	return fmt.Sprintf("%.1f%% right; %.0f%% given an aspect, %.0f%% of them rightly; no complaint found in %.0f%%",
		right*percent, named*percent, 100*namedRight/named, silent*percent)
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
