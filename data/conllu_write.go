package data

import (
	"fmt"
	"io"
	"slices"
	"sort"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
)

type conlluWriter struct {
	recordWriter
	rule   graph.HeadRule
	tokens []graph.Fragment
	cuts   []int
}

func newCoNLLUWriter(rule graph.HeadRule) func(io.Writer) Writer {
	return func(w io.Writer) Writer {
		c := &conlluWriter{rule: rule}
		c.recordWriter = recordWriter{w: w, appendRecord: c.appendSentence, terminator: "\n"}
		return c
	}
}

func (c *conlluWriter) appendSentence(b []byte, doc *graph.Document, _ *codePoints) ([]byte, error) {
	opinions := c.tokenize(doc)
	arcs := graph.EncodeArcs(opinions, c.rule)
	if err := c.countLosses(doc, opinions, arcs); err != nil {
		return nil, err
	}

	b = c.appendComment(b, idKey, doc.ID)
	b = c.appendComment(b, textKey, doc.Text)
	for i, f := range c.tokens {
		b = append(append(appendInt(b, i+1), '\t'), doc.Text[f.Start:f.End]...)
		misc := "_"
		if i+1 < len(c.tokens) && c.tokens[i+1].Start == f.End {
			misc = noSpaceAfter
		}
		b = append(append(b, "\t_\t_\t_\t_\t_\t_\t_\t"...), misc...)
		separator := byte('\t')
		for ; len(arcs) > 0 && arcs[0].Dependent == i; arcs, separator = arcs[1:], '|' {
			b = append(appendInt(append(b, separator), arcs[0].Head+1), ':')
			b = append(b, arcs[0].Label.String()...)
		}
		if separator == '\t' {
			b = append(b, "\t_"...)
		}
		b = append(b, '\n')
	}
	return b, nil
}

func (c *conlluWriter) appendComment(b []byte, key, value string) []byte {
	// A space for each character keeps the offsets.
	oneLine := strings.ReplaceAll(strings.ReplaceAll(value, "\n", " "), "\r", " ")
	c.dropIf(oneLine != value, "line breaks")
	return fmt.Appendf(b, "# %s = %s\n", key, oneLine)
}

// tokenize sets c.tokens, cutting "pool." where a span ends inside it, and
// returns the opinions with their spans in token numbers.
func (c *conlluWriter) tokenize(doc *graph.Document) []graph.Opinion {
	c.cuts = c.cuts[:0]
	for i := range doc.Opinions {
		for _, role := range graph.Roles {
			for _, f := range doc.Opinions[i].Span(role) {
				c.cuts = append(c.cuts, f.Start, f.End)
			}
		}
	}
	slices.Sort(c.cuts)
	c.tokens = appendTokens(c.tokens[:0], doc.Text, c.cuts)
	tokensBefore := func(offset int) int {
		return sort.Search(len(c.tokens), func(i int) bool { return c.tokens[i].Start >= offset })
	}

	opinions := slices.Clone(doc.Opinions)
	for i := range opinions {
		for _, role := range graph.Roles {
			var span graph.Span
			for _, f := range opinions[i].Span(role) {
				if first, end := tokensBefore(f.Start), tokensBefore(f.End); first < end {
					span = span.Append(graph.Fragment{Start: first, End: end})
				}
			}
			opinions[i].SetSpan(role, span)
		}
	}
	return opinions
}

func (c *conlluWriter) countLosses(doc *graph.Document, opinions []graph.Opinion, arcs []graph.Arc) error {
	decoded, err := decodeArcs(arcs)
	if err != nil {
		return err
	}
	key := func(o graph.Opinion) string { return fmt.Sprint(o.Holder, o.Target, o.Expression, o.Polarity) }
	survives := make(map[string]bool, len(decoded))
	for _, o := range decoded {
		survives[key(o)] = true
	}
	for _, o := range opinions {
		c.dropIf(!survives[key(o)], "exact spans or links of opinions that share a head token")
		c.dropIf(o.Intensity != graph.Standard, "intensities")
		c.dropIf(o.Confidence > 0, "confidences")
		c.dropIf(len(o.Fields) > 0, "opinions' other keys")
	}
	c.dropIf(len(doc.Fields) > 0, "records' other fields")
	return nil
}
