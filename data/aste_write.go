package data

import (
	"io"
	"slices"
	"sort"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
)

type asteWriter struct {
	recordWriter
	dialect       dialect
	tokens        []graph.Fragment
	cuts, numbers []int
}

func newASTEWriter(d dialect) func(io.Writer) Writer {
	return func(w io.Writer) Writer {
		a := &asteWriter{dialect: d}
		a.recordWriter = recordWriter{w: w, appendRecord: a.appendLine, terminator: "\n"}
		return a
	}
}

func (a *asteWriter) appendLine(b []byte, doc *graph.Document, _ *codePoints) ([]byte, error) {
	// ASTE can only point at tokens, so "pool." is cut where a span ends inside it.
	a.cuts = a.cuts[:0]
	for i := range doc.Opinions {
		for _, span := range [...]graph.Span{doc.Opinions[i].Target, doc.Opinions[i].Expression} {
			for _, f := range span {
				a.cuts = append(a.cuts, f.Start, f.End)
			}
		}
	}
	slices.Sort(a.cuts)
	a.tokens = appendTokens(a.tokens[:0], doc.Text, a.cuts)
	for i, f := range a.tokens {
		if i > 0 {
			b = append(b, ' ')
		}
		token := doc.Text[f.Start:f.End]
		a.dropIf(strings.Contains(token, asteSeparator), "#### in texts")
		for strings.Contains(token, asteSeparator) {
			token = strings.ReplaceAll(token, asteSeparator, "#")
		}
		b = append(b, token...)
	}
	if strings.HasSuffix(strings.TrimSpace(doc.Text), "#") {
		b = append(b, ' ')
	}

	b = append(b, asteSeparator+"["...)
	for i := range doc.Opinions {
		opinion := &doc.Opinions[i]
		if i > 0 {
			b = append(b, ", "...)
		}
		b = a.appendSpan(append(b, '('), opinion.Target)
		b = a.appendSpan(append(b, ", "...), opinion.Expression)
		b = append(append(b, ", '"...), strings.ToUpper(opinion.Polarity.String()[:3])...)
		b = append(b, "')"...)
		a.dropIf(len(opinion.Holder) > 0, "holders")
		a.dropIf(opinion.Intensity != graph.Standard, "intensities")
		a.dropIf(opinion.Confidence > 0, "confidences")
		a.dropIf(len(opinion.Fields) > 0, "opinions' other keys")
	}
	a.dropIf(true, "ids")
	a.dropIf(len(doc.Fields) > 0, "records' other fields")
	return append(b, ']'), nil
}

func (a *asteWriter) appendSpan(b []byte, span graph.Span) []byte {
	numbers := a.numbers[:0]
	for _, f := range span {
		n := sort.Search(len(a.tokens), func(n int) bool { return a.tokens[n].End > f.Start })
		for ; n < len(a.tokens) && a.tokens[n].Start < f.End; n++ {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	if len(numbers) == 0 {
		numbers = append(numbers, -1)
	}
	if first, last := numbers[0], numbers[len(numbers)-1]; a.dialect == ranged && first < last {
		a.dropIf(last-first >= len(numbers), "gaps in spans")
		numbers = append(numbers[:1], last)
	}
	a.numbers = numbers

	b = append(b, '[')
	for i, n := range numbers {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = appendInt(b, n)
	}
	return append(b, ']')
}
