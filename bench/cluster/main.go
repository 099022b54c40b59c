// Command cluster scores each way of clustering, over five seeds, on 3,000 Amazon
// reviews (by domain) and 3,000 GoEmotions comments (by emotion), as a Markdown table.
//
// Usage: cluster CORPORA EMOTIONS [VECTORS]: a folder with dmaste and goemotions, a
// lexicon of emotions, and the only source of vectors to score. The defaults were chosen
// on other texts: the first 1,000 reviews of each domain, and GoEmotions' dev split.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/extract/summary/cluster"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/models/lexicon"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

const size, seeds = 3000, 5

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func lines(path ...string) []string {
	return strings.Split(strings.TrimSpace(string(must(os.ReadFile(filepath.Join(path...))))), "\n")
}

func labelled(text, label string) graph.Document {
	return graph.Document{Text: text, Fields: []graph.Field{{Name: "label", Value: []byte(strconv.Quote(label))}}}
}

func readSets(corpora string) (sets [2][]graph.Document) {
	const firstReview = 5000
	for _, domain := range []string{"electronics", "fashion", "home"} {
		for _, line := range lines(corpora, "dmaste", "amazon", domain+".txt")[firstReview:][:size/3] {
			_, text, _ := strings.Cut(line, "#### ")
			sets[0] = append(sets[0], labelled(text, domain))
		}
	}
	for _, line := range lines(corpora, "goemotions", "test.tsv") {
		if cells := strings.Split(line, "\t"); len(sets[1]) < size && !strings.Contains(cells[1], ",") {
			sets[1] = append(sets[1], labelled(cells[0], cells[1]))
		}
	}
	return sets
}

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: cluster CORPORA EMOTIONS [VECTORS]")
	}
	ctx, sets, emotions := context.Background(), readSets(os.Args[1]), must(lexicon.Load(os.Args[2]))
	tiny := must(pretrained.Load(ctx, "tiny"))
	for _, docs := range sets {
		for i := range docs {
			docs[i].Opinions = must(extract.New(tiny).Text(ctx, docs[i].Text)).Opinions
		}
	}
	sources := map[string]cluster.VectorSource{
		"topic": cluster.TopicVectors, "skipgram": cluster.SkipGramVectors,
		"encoder": cluster.EncoderVectors(must(pretrained.LoadEmbedder(ctx, pretrained.DefaultEmbedder))),
	}
	made := map[string][][]float32{} // rows share their vectors
	row := func(method cluster.Method, source, emotion string, weights cluster.Weights, words *lexicon.Lexicon) {
		if len(os.Args) > 3 && os.Args[3] != source {
			return
		}
		fmt.Printf("| `%s` | %s | %s |", method, source, emotion)
		for set, docs := range sets {
			var f, purity, rand []float64
			for seed := range uint64(seeds) {
				o := cluster.DefaultOptions()
				o.Method, o.Weights, o.Lexicon, o.Seed = method, weights, words, seed+1
				o.Vectors = func(ctx context.Context, v cluster.Vocabulary) ([][]float32, error) {
					key := fmt.Sprint(source, set)
					if source != "encoder" {
						key += fmt.Sprint("/", seed)
					}
					if made[key] == nil {
						made[key] = must(sources[source](ctx, v))
					}
					return made[key], nil
				}
				s := must(cluster.Run(ctx, docs, o)).Scores
				f, purity, rand = append(f, s.MacroF), append(purity, s.Purity), append(rand, s.Rand)
			}
			fmt.Printf(" %.3f ± %.3f | %.3f | %.3f |", stat.Mean(f, nil), stat.StdDev(f, nil), stat.Mean(purity, nil), stat.Mean(rand, nil))
		}
		fmt.Println()
	}

	usual := cluster.DefaultOptions().Weights
	row(cluster.TFIDF, "", "", usual, nil)
	row(cluster.LSA, "", "", usual, nil)
	for _, method := range []cluster.Method{cluster.Centroid, cluster.WMD} {
		for _, source := range []string{"topic", "skipgram", "encoder"} {
			row(method, source, "0.2", usual, tiny.Lexicon)
			row(method, source, "0", cluster.Weights{Kind: 0.6, Position: 0.4}, tiny.Lexicon)
		}
	}
	row(cluster.Centroid, "topic", "0.5, of emotions", cluster.Weights{Kind: 0.3, Position: 0.2, Emotion: 0.5}, emotions)
}
