package data

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// Counts describe labelled data.
type Counts struct {
	Records           int            `json:"records"`
	WithoutOpinions   int            `json:"records_without_opinions"`
	Opinions          int            `json:"opinions"`
	Polarities        map[string]int `json:"polarities"`
	Intensities       map[string]int `json:"intensities"`
	WithoutHolder     int            `json:"without_holder"`
	WithoutTarget     int            `json:"without_target"`
	WithoutExpression int            `json:"without_expression"`
	Discontinuous     int            `json:"discontinuous_expressions"`
	// Problems counts bad spans and labels, bad records, and ids that are used again.
	Problems int `json:"problems"`
}

// Check reads a file or folder to its end, and calls report with each bad span or
// label, each record that cannot be read, and each id that is used again. The
// counts leave out the opinions that had to be dropped.
func Check(ctx context.Context, path string, o ReadOptions, report func(error)) (Counts, error) {
	counts := Counts{Polarities: map[string]int{}, Intensities: map[string]int{}}
	found := func(problem error) {
		counts.Problems++
		report(problem)
	}
	o.OnProblem = func(p Problem) { found(p) }
	firstUse := map[string]int{}
	records := 0
	for doc, err := range Read(path, o) {
		records++
		if ctx.Err() != nil {
			return counts, ctx.Err()
		}
		if _, isRecord := errors.AsType[*RecordError](err); isRecord {
			found(err)
			continue
		}
		if err != nil {
			return counts, err
		}
		if first, used := firstUse[doc.ID]; used {
			found(fmt.Errorf("%s: id %q is also that of record %d", source.Place(path, 0, records), doc.ID, first))
		} else {
			firstUse[doc.ID] = records
		}
		counts.add(&doc)
	}
	return counts, nil
}

func (c *Counts) add(doc *graph.Document) {
	countIf := func(count *int, test bool) {
		if test {
			*count++
		}
	}
	c.Records++
	c.Opinions += len(doc.Opinions)
	countIf(&c.WithoutOpinions, len(doc.Opinions) == 0)
	for _, opinion := range doc.Opinions {
		c.Polarities[opinion.Polarity.String()]++
		c.Intensities[opinion.Intensity.String()]++
		countIf(&c.WithoutHolder, len(opinion.Holder) == 0)
		countIf(&c.WithoutTarget, len(opinion.Target) == 0)
		countIf(&c.WithoutExpression, len(opinion.Expression) == 0)
		countIf(&c.Discontinuous, hasGap(opinion.Expression, doc.Text))
	}
}

// hasGap is false of a span that is merely given a word at a time.
func hasGap(span graph.Span, text string) bool {
	for i := 1; i < len(span); i++ {
		if end := span[i-1].End; end < span[i].Start && strings.TrimSpace(text[end:span[i].Start]) != "" {
			return true
		}
	}
	return false
}

// Print writes the counts as a table under a title.
func (c *Counts) Print(w io.Writer, title string) error {
	table := []byte(title + "\n")
	row := func(name string, count int) { table = fmt.Appendf(table, "  %-28s%8d\n", name, count) }
	row("records", c.Records)
	row("  without opinions", c.WithoutOpinions)
	row("opinions", c.Opinions)
	for _, polarity := range graph.Polarities {
		row("  "+polarity.String(), c.Polarities[polarity.String()])
	}
	for _, intensity := range graph.Intensities {
		row("  "+intensity.String(), c.Intensities[intensity.String()])
	}
	row("  without holder", c.WithoutHolder)
	row("  without target", c.WithoutTarget)
	row("  without expression", c.WithoutExpression)
	row("  discontinuous expression", c.Discontinuous)
	row("problems", c.Problems)
	_, err := w.Write(table)
	return err
}
