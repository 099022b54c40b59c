package main

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract/summary"
	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/graph"
)

const (
	perMonth, months = 1000, 3
	// plantedRecords is 3% of the last month.
	plantedRecords = 30
	// controls is the number of times that a trial shuffles the dates, over all its runs.
	controls = 20
)

// printPlanted runs two trials. The English one is the harder: its wordings are more
// varied, and its reviews longer. It is the same for tune and test.
func (b bench) printPlanted() {
	const shortBytes = 200
	short := drawReviews(b.texts(), shortBytes, "en-android", "en-gplay", "en-maalej", "en-minibar", "en-pan", "en-rosematcher", "fr-minibar")
	b.printTrial(b.split, short, 10)
	b.printTrial("english", drawReviews(filepath.Join(b.corpora, "texts", "train"), math.MaxInt, "en-rosematcher"), 20)
}

// printTrial puts each of a file's complaints in turn among real app reviews, and says whether
// a summary lists it as the first change, and whether it lists any once the dates are shuffled.
func (b bench) printTrial(file string, texts []string, runs int) {
	reviews, complaints := b.extract(texts), lines("planted-"+file+".txt")
	var first, alarms float64
	for run := range runs {
		class, wordings, _ := strings.Cut(complaints[run%len(complaints)], ": ")
		random := rand.New(rand.NewPCG(uint64(run), 0))
		docs := b.plant(reviews, strings.Split(wordings, "; "), random)
		places := make([]int, len(docs))
		for i := range places {
			places[i] = i
		}
		changes, issues := b.findChanges(docs, places)
		name, n := commonest(issues)
		isFirst := len(changes) > 0 && changes[0].Name == name && changes[0].ShareLast > changes[0].ShareBefore
		first += count(isFirst)
		fmt.Printf("  %s: %d of %d records are in %q; the first change: %t\n", class, n, plantedRecords, name, isFirst)
		for range controls / runs {
			changes, _ := b.findChanges(docs, random.Perm(len(docs)))
			alarms += count(len(changes) > 0)
		}
	}
	fmt.Printf("planted, %s: the first change in %.0f of %d runs; with dates shuffled, a change in %.0f of %d\n",
		file, first, runs, alarms, controls)
}

// drawReviews draws enough for all the months from some sets of app reviews.
func drawReviews(folder string, maxBytes int, sets ...string) (texts []string) {
	for _, set := range sets {
		for _, doc := range must(data.ReadAll(filepath.Join(folder, "app-"+set+".jsonl.gz"), data.ReadOptions{})) {
			if len(doc.Text) <= maxBytes {
				texts = append(texts, doc.Text)
			}
		}
	}
	shuffle(texts, rand.New(rand.NewPCG(1, 1)))
	return texts[:perMonth*months]
}

func shuffle[T any](list []T, random *rand.Rand) {
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// plant shuffles the reviews, and starts each of the last few with one of the wordings.
func (b bench) plant(reviews []graph.Document, wordings []string, random *rand.Rand) []graph.Document {
	docs := slices.Clone(reviews)
	shuffle(docs, random)
	kept := len(docs) - plantedRecords
	var texts []string
	for i, doc := range docs[kept:] {
		texts = append(texts, wordings[i%len(wordings)]+". "+doc.Text)
	}
	planted := b.extract(texts)
	for i := range planted {
		// Only the opinions in the planted sentence count as the complaint.
		planted[i].ID = strconv.Itoa(len(wordings[i%len(wordings)]))
	}
	return append(docs[:kept], planted...)
}

// findChanges dates each record by its place, and also returns the issues of the
// planted sentences, each once for a record.
func (b bench) findChanges(docs []graph.Document, places []int) (changes []summary.Change, issues []string) {
	dated := func(yield func(graph.Document, error) bool) {
		for i, doc := range docs {
			doc.Fields = []graph.Field{{Name: "date", Value: fmt.Appendf(nil, `"2025-%02d-28"`, 1+places[i]/perMonth)}}
			if !yield(doc, nil) {
				return
			}
		}
	}
	o := summary.Options{By: "date", Period: summary.Month, Similarity: b.options.Similarity}
	o.Embedder = func() (aspect.Embedder, error) { return b.options.Embedder, nil }
	o.Records = func(records iter.Seq2[graph.Document, error]) error {
		place := 0
		for doc, err := range records {
			if place++; place > len(docs)-plantedRecords {
				issues = append(issues, plantedIssues(must(doc, err))...)
			}
		}
		return nil
	}
	changes = must(summary.Summarize(ctx, dated, o)).Changes
	return changes, issues
}

// plantedIssues reads a record whose id is the length of its planted sentence.
func plantedIssues(doc graph.Document) (issues []string) {
	sentence := graph.Span{{End: must(strconv.Atoi(doc.ID))}}
	for _, o := range doc.Opinions {
		for _, f := range o.Fields {
			if f.Name == "issue" && o.Expression.Overlaps(sentence) {
				issues = append(issues, must(strconv.Unquote(string(f.Value))))
			}
		}
	}
	slices.Sort(issues)
	return slices.Compact(issues)
}
