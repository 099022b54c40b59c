package aste

import (
	"io"
	"slices"
	"sort"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/spaced"
	"github.com/sentigraph/sentigraph/graph"
)

type writer struct {
	sink.Records
	spaced.Tokenizer
	dialect Dialect
	numbers []int
	// sawList says that a span of three numbers has shown the file's dialect.
	sawList bool
}

// NewWriter returns a writer of ASTE triplets.
func NewWriter(w io.Writer, d Dialect) sink.Writer {
	a := &writer{dialect: d}
	a.Records = sink.Records{To: w, Append: a.appendLine, Terminator: "\n"}
	return a
}

func (a *writer) appendLine(b []byte, doc *graph.Document, _ *codepoint.Index) ([]byte, error) {
	a.Cut(doc, graph.Target, graph.Expression)
	for i, f := range a.Tokens {
		if i > 0 {
			b = append(b, ' ')
		}
		token := doc.Text[f.Start:f.End]
		a.DropIf(strings.Contains(token, separator), "#### in texts")
		for strings.Contains(token, separator) {
			token = strings.ReplaceAll(token, separator, "#")
		}
		b = append(b, token...)
	}
	if strings.HasSuffix(strings.TrimSpace(doc.Text), "#") {
		b = append(b, ' ')
	}

	b = append(b, separator+"["...)
	for i := range doc.Opinions {
		opinion := &doc.Opinions[i]
		if i > 0 {
			b = append(b, ", "...)
		}
		b = a.appendSpan(append(b, '('), opinion.Target)
		b = a.appendSpan(append(b, ", "...), opinion.Expression)
		b = append(append(b, ", '"...), strings.ToUpper(opinion.Polarity.String()[:3])...)
		b = append(b, "')"...)
		a.DropIf(len(opinion.Holder) > 0, "holders")
		a.DropIf(opinion.Intensity != graph.Standard, "intensities")
		a.DropIf(opinion.Confidence > 0, "confidences")
		a.DropIf(len(opinion.Fields) > 0, "opinions' other keys")
	}
	a.DropIf(true, "ids")
	a.DropIf(len(doc.Fields) > 0, "records' other fields")
	return append(b, ']'), nil
}

func (a *writer) appendSpan(b []byte, span graph.Span) []byte {
	numbers := a.numbers[:0]
	for _, f := range span {
		n := sort.Search(len(a.Tokens), func(n int) bool { return a.Tokens[n].End > f.Start })
		for ; n < len(a.Tokens) && a.Tokens[n].Start < f.End; n++ {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	if len(numbers) == 0 {
		numbers = append(numbers, -1)
	}
	if first, last := numbers[0], numbers[len(numbers)-1]; a.dialect == Ranged && first < last {
		a.DropIf(last-first >= len(numbers), "gaps in spans")
		numbers = append(numbers[:1], last)
	}
	if a.dialect == Listed && !a.sawList && isAmbiguous(numbers) {
		numbers = slices.Insert(numbers, 0, numbers[0]) // [3, 5] alone would be read as a range
	}
	a.numbers, a.sawList = numbers, a.sawList || isList(numbers)

	b = append(b, '[')
	for i, n := range numbers {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = rawjson.AppendInt(b, n)
	}
	return append(b, ']')
}
