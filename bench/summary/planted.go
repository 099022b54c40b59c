package main

import (
	"context"
	_ "embed"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/extract/summary"
	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

// complaints has a paragraph for each complaint, with 30 model-written wordings.
//
//go:embed complaints.txt
var complaints string

const lastPeriod, runsOfEach = 1000, 4

// measurePlanted deals the reviews into months at random, and adds each wording of a
// complaint to one of the last month's. It then shuffles the dates, and looks again.
func measurePlanted(ctx context.Context, reviews []graph.Document) error {
	model, err := pretrained.Load(ctx, pretrained.Default)
	if err != nil {
		return err
	}
	embedder, err := pretrained.LoadEmbedder(ctx, pretrained.DefaultEmbedder)
	if err != nil {
		return err
	}
	remembering := &memo{embedder, map[string][]float32{}}
	random := rand.New(rand.NewPCG(1, 1))
	var runs, found, falseAlarms int
	for paragraph := range strings.SplitSeq(strings.TrimSpace(complaints), "\n\n") {
		var wordings []graph.Document
		for text := range strings.SplitSeq(paragraph, "\n") {
			doc, err := extract.New(model).Text(ctx, text)
			if err != nil {
				return err
			}
			wordings = append(wordings, doc)
		}
		for range runsOfEach {
			docs := plant(random, reviews, wordings)
			changes, planted, err := findChanges(ctx, docs, remembering)
			if err != nil {
				return err
			}
			first := "no change"
			if len(changes) > 0 {
				c := changes[0]
				first = fmt.Sprintf("%q, with %d planted of %d, p %.1g", c.Name, planted[c.Name], c.RecordsLast, c.P)
				if c.ShareLast > c.ShareBefore && 2*planted[c.Name] > c.RecordsLast {
					found++
				}
			}
			random.Shuffle(len(docs), func(i, j int) { docs[i], docs[j] = docs[j], docs[i] })
			if changes, _, err = findChanges(ctx, docs, remembering); err != nil {
				return err
			}
			runs, falseAlarms = runs+1, falseAlarms+min(len(changes), 1)
			fmt.Printf("%s  first: %s; shuffled: %d\n", wordings[0].Text, first, len(changes))
		}
	}
	fmt.Printf("of %d runs, the complaint was the first change in %d, and shuffled dates gave a change in %d\n", runs, found, falseAlarms)
	return nil
}

const plantedMark = "planted"

// plant shuffles the reviews, and adds a wording to each of the first.
func plant(random *rand.Rand, reviews, wordings []graph.Document) []graph.Document {
	docs := slices.Clone(reviews)
	random.Shuffle(len(docs), func(i, j int) { docs[i], docs[j] = docs[j], docs[i] })
	for i, wording := range wordings {
		doc := &docs[i]
		for _, o := range wording.Opinions {
			for _, role := range graph.Roles {
				o.SetSpan(role, o.Span(role).Shifted(len(doc.Text)+1))
			}
			o.Fields = []graph.Field{{Name: plantedMark, Value: []byte("true")}}
			doc.Opinions = append(slices.Clip(doc.Opinions), o)
		}
		doc.Text += "\n" + wording.Text
	}
	return docs
}

// findChanges puts the first documents in the last month. It also counts each issue's planted opinions.
func findChanges(ctx context.Context, docs []graph.Document, embedder aspect.Embedder) ([]summary.Change, map[string]int, error) {
	planted := map[string]int{}
	dated := func(yield func(graph.Document, error) bool) {
		for i, doc := range docs {
			month := 4
			if i >= lastPeriod {
				month = 1 + i%3
			}
			if !yield(withField(doc, "date", fmt.Sprint("2024-", month)), nil) {
				return
			}
		}
	}
	s, err := summary.Summarize(ctx, dated, summary.Options{
		By: "date", Period: summary.Month, IgnoreRatings: true,
		Embedder: func() (aspect.Embedder, error) { return embedder, nil },
		Records: func(labelled iter.Seq2[graph.Document, error]) error {
			for doc, err := range labelled {
				if err != nil {
					return err
				}
				for _, o := range doc.Opinions {
					if data.FindField(o.Fields, plantedMark) >= 0 {
						planted[data.FieldText(o.Fields[data.FindField(o.Fields, "issue")])]++
					}
				}
			}
			return nil
		},
	})
	if err != nil {
		return nil, nil, err
	}
	return s.Changes, planted, nil
}

// A memo embeds each phrase once for all runs.
type memo struct {
	aspect.Embedder
	vectors map[string][]float32
}

func (m *memo) Embed(ctx context.Context, phrases []string) (vectors [][]float32, err error) {
	unknown := slices.DeleteFunc(slices.Clone(phrases), func(phrase string) bool { return m.vectors[phrase] != nil })
	fresh, err := m.Embedder.Embed(ctx, unknown)
	for i, vector := range fresh {
		m.vectors[unknown[i]] = vector
	}
	for _, phrase := range phrases {
		vectors = append(vectors, slices.Clone(m.vectors[phrase]))
	}
	return vectors, err
}
