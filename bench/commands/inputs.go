//go:build unix

package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

// The files of an input's folder.
const (
	textsFile    = "texts.jsonl"
	opinionsFile = "opinions.jsonl" // what tiny finds in them
	otherFile    = "other.jsonl"    // those with some left out and some changed
	lexiconFile  = "lexicon.tsv"    // tiny's; it is written last
	outputFile   = "output"

	classField = "kind"
)

// An input is texts of some shape, in a size that counts records or bytes.
type input struct {
	name    string
	size    int
	isProbe bool
	// corpora are patterns of the files whose lines, shuffled, shape makes texts of.
	corpora []string
	shape   func(lines []string, size int) []string
	// opinions, if set, stands in for the model.
	opinions func(text string) []graph.Opinion
}

var (
	amazon  = []string{"dmaste/amazon/*.txt"}
	chinese = []string{"xed/zh-*.tsv"}
	mixed   = []string{"goemotions/*.tsv", "xed/*.tsv", amazon[0]}
)

func workloads() []input {
	return []input{
		{name: "one sentence", size: 1, corpora: mixed[:1], shape: records(1)},
		{name: "1,000 records", size: 1000, corpora: mixed, shape: records(1)},
		{name: "100,000 records", size: 100_000, corpora: mixed, shape: records(1)},
		{name: "20 long documents", size: 20, corpora: amazon, shape: records(350)},
		{name: "10,000 in Chinese", size: 10_000, corpora: chinese, shape: records(3)},
	}
}

func probes() []input {
	const size = 2_000_000
	only := func(keep ...*unicode.RangeTable) func(rune) bool {
		return func(r rune) bool { return unicode.In(r, keep...) }
	}
	list := []input{
		{name: "prose", size: size, corpora: amazon, shape: oneRecord(unicode.IsPrint)},
		{name: "no sentence ends", size: size, corpora: amazon, shape: oneRecord(only(unicode.L, unicode.Zs))},
		{name: "Chinese, no marks", size: size, corpora: chinese, shape: oneRecord(only(unicode.Han))},
		{name: "one word", size: size, corpora: amazon, shape: oneRecord(unicode.IsLetter)},
		{name: "dense opinions", size: size / 4, corpora: amazon, shape: oneRecord(unicode.IsPrint), opinions: everyWord},
	}
	for i := range list {
		list[i].isProbe = true
	}
	return list
}

// records makes texts of a number of lines each.
func records(length int) func([]string, int) []string {
	return func(lines []string, count int) []string {
		texts, parts := make([]string, count), make([]string, length)
		for i := range texts {
			for j := range parts {
				parts[j] = lines[(i*length+j)%len(lines)]
			}
			texts[i] = strings.Join(parts, " ")
		}
		return texts
	}
}

// oneRecord makes a text of the characters to keep, and a short one for the
// commands that need two.
func oneRecord(keep func(rune) bool) func([]string, int) []string {
	return func(lines []string, bytes int) []string {
		var text strings.Builder
		for i := 0; text.Len() < bytes; i++ {
			for _, r := range lines[i%len(lines)] + " " {
				if keep(r) {
					text.WriteRune(r)
				}
			}
		}
		return []string{text.String(), lines[0]}
	}
}

// everyWord makes each word an expression about the one before, all with one holder.
func everyWord(text string) (opinions []graph.Opinion) {
	var words []graph.Span
	start := 0
	for word := range strings.SplitSeq(text, " ") {
		if word != "" {
			words = append(words, graph.Span{{Start: start, End: start + len(word)}})
		}
		start += len(word) + 1
	}
	for i := 2; i < len(words); i++ {
		opinions = append(opinions, graph.Opinion{Holder: words[0], Target: words[i-1], Expression: words[i], Confidence: float64(1+i%997) / 1000})
	}
	return opinions
}

// readLines returns the texts of "text<tab>labels" and "stars #### text", shuffled.
func readLines(patterns []string) (texts []string, err error) {
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(*corpora, pattern)) // a bad pattern finds nothing
		if len(paths) == 0 {
			return nil, fmt.Errorf("no %s in %s: name the corpora's folder with -corpora", pattern, *corpora)
		}
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			for line := range strings.Lines(strings.ToValidUTF8(string(content), "")) {
				text, _, _ := strings.Cut(line, "\t")
				if _, review, starred := strings.Cut(text, " #### "); starred {
					text = review
				}
				texts = append(texts, strings.TrimSpace(text))
			}
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
	return texts, nil
}

// writeInput writes the files of the input that -make names, in the size that the argument gives.
func writeInput(ctx context.Context) error {
	inputs := slices.Concat(workloads(), probes())
	i := slices.IndexFunc(inputs, func(in input) bool { return in.name == *makeOne })
	size, err := strconv.Atoi(flag.Arg(0))
	if i < 0 || err != nil {
		return errors.New("-make needs an input's name, and then its size")
	}
	in := inputs[i]
	lines, errLines := readLines(in.corpora)
	tiny, err := pretrained.Load(ctx, "tiny")
	if err := errors.Join(errLines, err); err != nil {
		return err
	}
	const classes = 4
	var texts, found, other []graph.Document
	for i, text := range in.shape(lines, size) {
		class := graph.Field{Name: classField, Value: fmt.Appendf(nil, `"class %d"`, i%classes)}
		texts = append(texts, graph.Document{ID: strconv.Itoa(i), Text: text, Fields: []graph.Field{class}})
	}
	for doc, err := range extract.New(tiny).Stream(ctx, streamOf(texts)) {
		if err != nil {
			return err
		}
		if in.opinions != nil {
			doc.Opinions = in.opinions(doc.Text)
		}
		found, other = append(found, doc), append(other, spoilt(doc))
	}
	for path, docs := range map[string][]graph.Document{textsFile: texts, opinionsFile: found, otherFile: other} {
		if _, err := data.WriteFile(path, data.JSONL, streamOf(docs)); err != nil {
			return err
		}
	}
	return atomicfile.Write(lexiconFile, tiny.Lexicon.Write)
}

// spoilt leaves out a quarter of the opinions, makes another neutral, and
// widens the expressions of one more, so that records earn all manner of fractions.
func spoilt(doc graph.Document) graph.Document {
	var opinions []graph.Opinion
	for i, o := range doc.Opinions {
		switch (len(doc.Text) + i) % 4 {
		case 0:
			continue
		case 1:
			o.Polarity = graph.Neutral
		case 2:
			if last := len(o.Expression) - 1; last >= 0 {
				o.Expression = slices.Clone(o.Expression)
				rest := doc.Text[o.Expression[last].End:]
				o.Expression[last].End += max(strings.LastIndexByte(rest[:min(len(rest), 10+len(doc.Text)%31)], ' '), 0)
			}
		}
		opinions = append(opinions, o)
	}
	doc.Opinions = opinions
	return doc
}

func streamOf(docs []graph.Document) iter.Seq2[graph.Document, error] {
	return func(yield func(graph.Document, error) bool) {
		for i := 0; i < len(docs) && yield(docs[i], nil); i++ {
		}
	}
}
