package conllu

import (
	"fmt"
	"io"
	"slices"
	"sort"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/data/internal/spaced"
	"github.com/sentigraph/sentigraph/graph"
)

type writer struct {
	sink.Records
	spaced.Tokenizer
	rule graph.HeadRule
}

// NewWriter returns a writer whose spans have their heads by a rule.
func NewWriter(w io.Writer, rule graph.HeadRule) sink.Writer {
	c := &writer{rule: rule}
	c.Records = sink.Records{To: w, Append: c.appendSentence, Terminator: "\n"}
	return c
}

func (c *writer) appendSentence(b []byte, doc *graph.Document, _ *codepoint.Index) ([]byte, error) {
	opinions := c.tokenize(doc)
	arcs := graph.EncodeArcs(opinions, c.rule)
	if err := c.countLosses(doc, opinions, arcs); err != nil {
		return nil, err
	}

	b = c.appendComment(b, source.IDKey, doc.ID)
	b = c.appendComment(b, source.TextKey, doc.Text)
	for i, f := range c.Tokens {
		b = append(append(rawjson.AppendInt(b, i+1), '\t'), doc.Text[f.Start:f.End]...)
		misc := "_"
		if i+1 < len(c.Tokens) && c.Tokens[i+1].Start == f.End {
			misc = noSpaceAfter
		}
		b = append(append(b, "\t_\t_\t_\t_\t_\t_\t_\t"...), misc...)
		separator := byte('\t')
		for ; len(arcs) > 0 && arcs[0].Dependent == i; arcs, separator = arcs[1:], '|' {
			b = append(rawjson.AppendInt(append(b, separator), arcs[0].Head+1), ':')
			b = append(b, arcs[0].Label.String()...)
		}
		if separator == '\t' {
			b = append(b, "\t_"...)
		}
		b = append(b, '\n')
	}
	return b, nil
}

func (c *writer) appendComment(b []byte, key, value string) []byte {
	// A space for each character keeps the offsets.
	oneLine := strings.ReplaceAll(strings.ReplaceAll(value, "\n", " "), "\r", " ")
	c.DropIf(oneLine != value, "line breaks")
	return fmt.Appendf(b, "# %s = %s\n", key, oneLine)
}

// tokenize sets c.Tokens, cutting "pool." where a span ends inside it, and
// returns the opinions with their spans in token numbers.
func (c *writer) tokenize(doc *graph.Document) []graph.Opinion {
	c.Cut(doc, graph.Roles[:]...)
	tokensBefore := func(offset int) int {
		return sort.Search(len(c.Tokens), func(i int) bool { return c.Tokens[i].Start >= offset })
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

func (c *writer) countLosses(doc *graph.Document, opinions []graph.Opinion, arcs []graph.Arc) error {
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
		c.DropIf(!survives[key(o)], "exact spans or links of opinions that share a head token")
		c.DropIf(o.Intensity != graph.Standard, "intensities")
		c.DropIf(o.Confidence > 0, "confidences")
		c.DropIf(len(o.Fields) > 0, "opinions' other keys")
	}
	c.DropIf(len(doc.Fields) > 0, "records' other fields")
	return nil
}
