// Command quality measures what the models' cards report, and prints it as Markdown.
//
// Usage: quality [-split dev|test] [-only NAME,...] [-cases FILE] CORPORA MODEL
//
// CORPORA has the folders that docs/models.md lists. Choices are made on the dev
// split; the test split, Polish and the behaviour cases are for the final report.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

type bench struct {
	model                 *models.Model
	corpora, split, cases string
}

var measures = []struct {
	name string
	run  func(bench)
}{
	{"general", bench.general}, {"stars", bench.stars}, {"news", bench.news}, {"behaviour", bench.behaviour},
	{"task", bench.task}, {"spans", bench.spans}, {"lines", bench.lines}, {"dmaste", bench.dmaste}, {"polish", bench.polish},
}

func main() {
	var b bench
	flag.StringVar(&b.split, "split", "dev", "dev or test")
	flag.StringVar(&b.cases, "cases", "", "a JSONL `file` of behaviour cases")
	only := flag.String("only", "", "the `names` of the measures to take, with commas between them")
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: quality [flags] CORPORA MODEL")
	}
	b.corpora, b.model = flag.Arg(0), must(pretrained.Load(context.Background(), flag.Arg(1)))
	for _, m := range measures {
		if *only == "" || slices.Contains(strings.Split(*only, ","), m.name) {
			m.run(b)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func (b bench) read(pattern ...string) (docs []graph.Document) {
	pattern = append([]string{b.corpora}, pattern...)
	for _, path := range must(filepath.Glob(filepath.Join(pattern...))) {
		docs = append(docs, must(data.ReadAll(path, data.ReadOptions{OnProblem: func(data.Problem) {}}))...)
	}
	if len(docs) == 0 {
		log.Fatalf("%s has no records", filepath.Join(pattern...))
	}
	return docs
}

// predict returns the documents with the model's opinions in place of their own.
func (b bench) predict(style string, docs []graph.Document, options ...extract.Option) []graph.Document {
	var texts []string
	for _, doc := range docs {
		texts = append(texts, doc.Text)
	}
	predicted, i := slices.Clone(docs), 0
	for doc, err := range extract.New(must(b.model.InStyle(style)), options...).Stream(context.Background(), extract.Texts(texts...)) {
		predicted[i].Opinions = must(doc, err).Opinions
		i++
	}
	return predicted
}

// predictLike widens spans where the gold is tokenised, and says how to score them.
func (b bench) predictLike(style string, gold []graph.Document) ([]graph.Document, eval.Options) {
	manner := must(eval.MannerOf(gold))
	return b.predict(style, gold, extract.Pretokenized(manner.Pretokenized)), manner.Options
}

func row(name, result string) { fmt.Printf("| %s | %s |\n", name, result) }

func points(share float64) string { return fmt.Sprintf("%.1f", 100*share) }

func percent(n, of int) string { return fmt.Sprintf("%s%% of %d", points(float64(n)/float64(of)), of) }
