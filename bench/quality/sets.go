package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/models"
)

// general scores the general style's split, whose ids start GENRE-LANGUAGE.
func (b bench) general() {
	gold := b.read("general", b.split+".jsonl")
	predicted := b.predict(models.General, gold)
	row("General corpus", fmt.Sprintf("**%s** (%s)", points(must(eval.Score(gold, predicted)).SF1), calibration(eval.Options{}, gold, predicted)))
	var bins []string
	for _, bin := range must(eval.Options{}.Analyze(gold, predicted, 0)).Calibration.Bins {
		bins = append(bins, fmt.Sprintf("from %.1f, %.0f%%", bin.From, 100*bin.Right))
	}
	row("right, by confidence", strings.Join(bins, "; "))
	for part, title := range []string{"by genre", "by language"} {
		golds, predictions := map[string][]graph.Document{}, map[string][]graph.Document{}
		for i, doc := range gold {
			name := strings.Split(doc.ID, "-")[part]
			golds[name], predictions[name] = append(golds[name], doc), append(predictions[name], predicted[i])
		}
		var cells []string
		for _, name := range slices.Sorted(maps.Keys(golds)) {
			cells = append(cells, name+" "+points(must(eval.Score(golds[name], predictions[name])).SF1))
		}
		row(title, strings.Join(cells, ", "))
	}
}

func calibration(options eval.Options, gold, predicted []graph.Document) string {
	return points(must(options.Analyze(gold, predicted, 0)).Calibration.Error)
}

func (b bench) task()   { b.sets("The task's sets", "semeval22", b.split+".json") }
func (b bench) spans()  { b.sets("More span corpora", "spans", b.split+".jsonl.gz") }
func (b bench) dmaste() { b.sets("DMASTE", "dmaste", b.split+".txt") }

func (b bench) polish() {
	if b.split == "test" {
		b.sets("Polish", "polish-aste", "test.txt")
	}
}

// sets scores each set of a corpus in its style.
func (b bench) sets(title, corpus, file string) {
	paths, mean := must(filepath.Glob(filepath.Join(b.corpora, corpus, "*", file))), 0.0
	var cells []string
	for _, path := range paths {
		name := filepath.Base(filepath.Dir(path))
		gold := b.read(corpus, name, file)
		predicted, options := b.predictLike(styleOf(corpus, name), gold)
		sf1 := must(options.Score(gold, predicted)).SF1
		mean += sf1 / float64(len(paths))
		cells = append(cells, fmt.Sprintf("%s %s (%s)", name, points(sf1), calibration(options, gold, predicted)))
	}
	row(title, fmt.Sprintf("mean **%s**: %s", points(mean), strings.Join(cells, ", ")))
}

func styleOf(corpus, set string) string {
	switch {
	case set == "norec":
		return "norec"
	case set == "ru-news":
		return "news"
	case corpus == "semeval22", set == "de-hotels", set == "fr-hotels":
		return "opener"
	}
	return "aste"
}

// lines scores the English hotel sentences as they are, wrapped, and joined as
// lines. Only spaces change, so the opinions found fit the original texts.
func (b bench) lines() {
	const columns, linesPerText = 40, 4
	gold := b.read("semeval22", "opener_en", b.split+".json")
	wrapped := slices.Clone(gold)
	for i := range wrapped {
		wrapped[i].Text = wrap(wrapped[i].Text, columns)
	}
	var joined, joinedGold []graph.Document
	for docs := range slices.Chunk(gold, linesPerText) {
		doc := join(docs)
		joined = append(joined, doc)
		doc.Text = strings.ReplaceAll(doc.Text, "\n", " ")
		joinedGold = append(joinedGold, doc)
	}
	for _, style := range []string{"opener", models.General} {
		score := func(gold, input []graph.Document) string {
			predicted := b.predict(style, input)
			for i, doc := range gold {
				predicted[i].Text, predicted[i].Opinions = doc.Text, graph.WidenToTokens(doc.Text, predicted[i].Opinions)
			}
			return points(must(eval.Score(gold, predicted)).SF1)
		}
		row("Layout, "+style+" style", fmt.Sprintf("%s as they are, %s wrapped, %s as lines", score(gold, gold), score(gold, wrapped), score(joinedGold, joined)))
	}
}

func wrap(s string, columns int) string {
	wrapped, lineStart, space := []byte(s), 0, -1
	for i := range wrapped {
		if wrapped[i] == ' ' {
			space = i
		}
		if i-lineStart >= columns && space >= lineStart {
			wrapped[space], lineStart = '\n', space+1
		}
	}
	return string(wrapped)
}

// join makes a line of each document, without its last full stop unless a span has it.
func join(docs []graph.Document) (joined graph.Document) {
	for _, doc := range docs {
		line := strings.TrimSuffix(doc.Text, " .")
		for _, o := range doc.Opinions {
			for _, role := range graph.Roles {
				if o.Span(role).Overlaps(graph.Span{{Start: len(line), End: len(doc.Text)}}) {
					line = doc.Text
				}
				o.SetSpan(role, o.Span(role).Shifted(len(joined.Text)))
			}
			joined.Opinions = append(joined.Opinions, o)
		}
		joined.ID, joined.Text = doc.ID, joined.Text+line+"\n"
	}
	joined.Text = strings.TrimSuffix(joined.Text, "\n")
	return joined
}
