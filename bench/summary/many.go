package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
)

// writeMany draws reviews at random, and gives each one of 100 products and a day of three
// years. Half of the expressions and a fifth of the targets get a random word more, so
// that they vary as a large corpus's do.
func writeMany(w io.Writer, reviews []graph.Document, n int, countsOpinions bool) error {
	random := rand.New(rand.NewPCG(1, 1))
	var words []string
	for _, review := range reviews {
		words = append(words, strings.Fields(review.Text)...)
	}
	buffered := bufio.NewWriter(w)
	_, err := data.WriteAll(buffered, data.JSONL, func(yield func(graph.Document, error) bool) {
		for id, done := 0, 0; done < n; id++ {
			doc := reviews[random.IntN(len(reviews))]
			doc.ID, doc.Opinions = fmt.Sprint(id), slices.Clone(doc.Opinions)
			vary := func(span *graph.Span, chance float64) {
				if len(*span) > 0 && random.Float64() < chance {
					start := len(doc.Text) + 1
					doc.Text += " " + words[random.IntN(len(words))]
					*span = append(slices.Clip(*span), graph.Fragment{Start: start, End: len(doc.Text)})
				}
			}
			for i := range doc.Opinions {
				vary(&doc.Opinions[i].Expression, 0.5)
				vary(&doc.Opinions[i].Target, 0.2)
			}
			doc = withField(doc, "product", fmt.Sprint("product ", random.IntN(100)))
			doc = withField(doc, "date", fmt.Sprintf("%d-%02d-%02d", 2022+random.IntN(3), 1+random.IntN(12), 1+random.IntN(28)))
			if done++; countsOpinions {
				done += len(doc.Opinions) - 1
			}
			if !yield(doc, nil) {
				return
			}
		}
	})
	return cmp.Or(err, buffered.Flush())
}

func withField(doc graph.Document, name, value string) graph.Document {
	others := slices.DeleteFunc(slices.Clone(doc.Fields), func(f graph.Field) bool { return f.Name == name })
	doc.Fields = append(others, graph.Field{Name: name, Value: fmt.Appendf(nil, "%q", value)})
	return doc
}
