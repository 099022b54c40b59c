package summary

import (
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
)

// A Table is a part of a summary that a spreadsheet can hold.
type Table string

// The tables.
const (
	IssueTable  Table = "issues"  // a row an issue
	ChangeTable Table = "changes" // a row a change
	GroupTable  Table = "groups"  // a row a group
	SliceTable  Table = "slices"  // a row for each issue in each group and series
	AspectTable Table = "aspects" // a row an aspect, or one for each of its groups
	QuoteTable  Table = "quotes"  // a row for each quote of an issue
	AboutTable  Table = "about"   // the totals and the notes
)

// Tables lists them in the order of a workbook's sheets.
func Tables() []Table {
	return []Table{IssueTable, ChangeTable, GroupTable, SliceTable, AspectTable, QuoteTable, AboutTable}
}

// A rowSink takes a header and then rows. A cell is a string, an int, a float64, a fraction or nil.
type rowSink func(cells ...any)

// A fraction is a number that a workbook shows as a percentage.
type fraction float64

// tableWriter returns nil for no such table.
func (s *Summary) tableWriter(t Table) func(rowSink) {
	return map[Table]func(rowSink){
		IssueTable: s.issueRows, ChangeTable: s.changeRows, GroupTable: s.groupRows, SliceTable: s.sliceRows,
		AspectTable: s.aspectRows, QuoteTable: s.quoteRows, AboutTable: s.aboutRows,
	}[t]
}

func cellsOf(texts ...string) (cells []any) {
	for _, text := range texts {
		cells = append(cells, text)
	}
	return cells
}

var issueHeader = cellsOf("issue", "polarity", "records", "share", "opinions", "mean_rating", "effect", "effect_low", "effect_high", "cost", "wordings", "quote_id", "quote")

func (i Issue) cells() []any {
	cells := []any{i.Name, nil, i.Records, fraction(i.Share), i.Opinions, i.Rating.meanCell(), nil, nil, nil, nil}
	if i.Polarity != nil {
		cells[1] = i.Polarity.String()
	}
	if e := i.estimate(); e != nil {
		copy(cells[6:], []any{e.Effect, e.Interval[0], e.Interval[1], e.Cost})
	}
	return append(append(cells, i.wordingsText()), firstQuoteCells(i.Quotes)...)
}

func (r *Rating) meanCell() any {
	if r == nil {
		return nil
	}
	return r.Mean
}

func firstQuoteCells(quotes []*Quote) []any {
	if len(quotes) == 0 {
		return []any{nil, nil}
	}
	return []any{quotes[0].ID, quotes[0].Text}
}

var sentimentHeader = cellsOf("opinions", "positive", "negative", "neutral", "net", "net_low", "net_high")

func (s Sentiment) cells() []any {
	if s.Opinions == 0 {
		return []any{0, 0, 0, 0, nil, nil, nil}
	}
	return []any{s.Opinions, s.Positive, s.Negative, s.Neutral, s.Net, s.Interval[0], s.Interval[1]}
}

func (s *Summary) issueRows(row rowSink) {
	row(issueHeader...)
	for _, issue := range s.Issues {
		row(issue.cells()...)
	}
}

func (s *Summary) changeRows(row rowSink) {
	row("issue", "polarity", "series", "share_before", "share_last", "records_before", "records_last", "since", "p", "quote_id", "quote")
	for _, c := range s.Changes {
		cells := []any{c.Name, c.Polarity.String(), c.Series, fraction(c.ShareBefore), fraction(c.ShareLast), c.RecordsBefore, c.RecordsLast, c.Since, c.P}
		row(append(cells, firstQuoteCells(c.Quotes)...)...)
	}
}

func (s *Summary) groupRows(row rowSink) {
	row(slices.Concat(cellsOf(s.Fields...), cellsOf("records", "records_without_opinions", "mean_rating"), sentimentHeader)...)
	for _, g := range s.Groups {
		row(slices.Concat(cellsOf(g.Values...), []any{g.Records, g.WithoutOpinions, g.Rating.meanCell()}, g.cells())...)
	}
}

// sliceRows has "(all)" for the period of a series.
func (s *Summary) sliceRows(row rowSink) {
	row(append(cellsOf(s.Fields...), issueHeader...)...)
	for _, g := range slices.Concat(s.Series, s.Groups) {
		values := cellsOf(g.Values...)
		if len(values) < len(s.Fields) {
			values = slices.Insert(values, s.dateField, "(all)")
		}
		for _, issue := range g.Issues {
			row(slices.Concat(values, issue.cells())...)
		}
	}
}

func (s *Summary) aspectRows(row rowSink) {
	row(slices.Concat(cellsOf("aspect"), cellsOf(s.Fields...), sentimentHeader,
		cellsOf("targets", "praise", "complaints", "positive_quote_id", "positive_quote", "negative_quote_id", "negative_quote"))...)
	for _, a := range s.Aspects {
		groups := a.Groups
		if len(groups) == 0 {
			groups = []Group{{Values: make([]string, len(s.Fields)), Sentiment: a.Sentiment, Targets: a.Targets, Expressions: a.Expressions, Quotes: a.Quotes}}
		}
		for _, g := range groups {
			words := cellsOf(strings.Join(firstOf(g.Targets, listedTargets), "; "),
				strings.Join(said(g.Expressions, graph.Positive), "; "), strings.Join(said(g.Expressions, graph.Negative), "; "))
			row(slices.Concat(cellsOf(a.Name), cellsOf(g.Values...), g.cells(), words,
				firstQuoteCells(quotesOf(g.Quotes, graph.Positive)), firstQuoteCells(quotesOf(g.Quotes, graph.Negative)))...)
		}
	}
}

func (s *Summary) quoteRows(row rowSink) {
	row("issue", "polarity", "quote_id", "quote")
	for _, issue := range s.Issues {
		for _, q := range issue.Quotes {
			row(issue.Name, q.Polarity.String(), q.ID, q.Text)
		}
	}
}

func (s *Summary) aboutRows(row rowSink) {
	row("figure", "value")
	row("records", s.Records)
	row("records without opinions", s.WithoutOpinions)
	row("opinions", s.Opinions)
	for _, condition := range s.Where {
		row("where", condition)
	}
	if s.Comparison != nil {
		row("changes are in", s.Comparison.String())
	}
	if s.Rating != nil {
		row("mean "+s.RatingField, s.Rating.Mean)
		row("note", associationNote)
	}
	for _, note := range s.Notes {
		row("note", note)
	}
}
