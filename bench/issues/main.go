// Command issues gives the figures of docs/grouping.md. Run it in bench:
//
//	issues [-model NAME] [-encoder NAME] [-only PARTS] CORPORA tune|test
//
// CORPORA has the folders texts and semeval22. Choose settings on tune alone.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"strings"
	"sync"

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
	model := flag.String("model", pretrained.Default, "name or file of the model that extracts")
	encoder := flag.String("encoder", pretrained.DefaultEmbedder, "name of the sentence encoder, or none")
	similarity := flag.Float64("similarity", 0, "as for summarize")
	only := flag.String("only", "issues,aspects,planted,hotels", "parts to measure")
	flag.Parse()
	if flag.NArg() != 2 || flag.Arg(1) != "tune" && flag.Arg(1) != "test" {
		log.Fatal("usage: issues [flags] CORPORA tune|test")
	}
	b := bench{corpora: flag.Arg(0), split: flag.Arg(1), options: issue.Options{Similarity: *similarity}}
	b.extractor = sync.OnceValue(func() *extract.Extractor { return extract.New(must(pretrained.Load(ctx, *model))) })
	if *encoder != "none" {
		b.options.Embedder = memory{must(pretrained.LoadEmbedder(ctx, *encoder)), map[string][]float32{}}
	}
	for part := range strings.SplitSeq(*only, ",") {
		b.measure(part)
	}
}

type bench struct {
	corpora, split string
	extractor      func() *extract.Extractor
	options        issue.Options
}

func (b bench) measure(part string) {
	switch part {
	case "issues":
		complaints := readLabels("groups-"+b.split+".tsv", b.texts())
		fmt.Println("issues of labelled spans:", scoreSpans(complaints, b.options))
		fmt.Println("issues of extracted ones:", scoreExtracted(complaints, b.findComplaints(complaints), b.options))
		fmt.Println("each complaint alone:    ", bCubed(complaints, slices.Repeat([]int{alone}, len(complaints))))
	case "aspects":
		messages := readLabels("aspects-"+b.split+".tsv", b.texts())
		fmt.Println("own aspects:", scoreAspects(messages, b.findComplaints(messages), b.options))
	case "planted":
		b.printPlanted()
	case "hotels":
		for _, sets := range [][]string{hotelSets[:1], hotelSets[1:2], hotelSets[2:3], hotelSets[3:], hotelSets[:3], hotelSets} {
			o := aspect.Options{Embedder: b.options.Embedder, Similarity: b.options.Similarity}
			s := scoreHotels(filepath.Join(b.corpora, "semeval22"), sets, o)
			fmt.Printf("hotels %v: pair F1 %.3f over %d targets, %.3f over their opinions\n", sets, s.byTarget, s.targets, s.byOpinion)
		}
	default:
		log.Fatalf("-only: there is no part %q", part)
	}
}

// texts returns the folder of the split's texts.
func (b bench) texts() string {
	return filepath.Join(b.corpora, "texts", map[string]string{"tune": "train", "test": "dev"}[b.split])
}

func (b bench) extract(texts []string) (docs []graph.Document) {
	for doc, err := range b.extractor().Stream(ctx, extract.Texts(texts...)) {
		docs = append(docs, must(doc, err))
	}
	return docs
}

// findComplaints returns the negative opinions in each text, by its id.
func (b bench) findComplaints(labels []label) map[string][]graph.Opinion {
	var ids, texts []string
	for _, l := range labels {
		if !slices.Contains(ids, l.id) {
			ids, texts = append(ids, l.id), append(texts, l.text)
		}
	}
	found := map[string][]graph.Opinion{}
	for i, doc := range b.extract(texts) {
		found[ids[i]] = slices.DeleteFunc(doc.Opinions, func(o graph.Opinion) bool { return o.Polarity != graph.Negative })
	}
	return found
}

// A memory embeds each phrase once, however many runs have it.
type memory struct {
	embedder aspect.Embedder
	known    map[string][]float32
}

func (m memory) Embed(ctx context.Context, phrases []string) (vectors [][]float32, _ error) {
	unknown := slices.DeleteFunc(slices.Clone(phrases), func(p string) bool { return m.known[p] != nil })
	for i, vector := range must(m.embedder.Embed(ctx, unknown)) {
		m.known[unknown[i]] = vector
	}
	for _, phrase := range phrases {
		vectors = append(vectors, m.known[phrase])
	}
	return vectors, nil
}
