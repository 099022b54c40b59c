// Package summary turns many opinions into an answer: what people complain of and
// praise, in which slice of the records, since when, and what it costs in ratings.
//
// [Summarize] numbers what is said as the records stream past. Packages aspect and issue
// then group what is distinct, and each row is counted from its own opinions. The texts
// wait in a temporary file until it is known which to quote. Package cluster groups whole texts.
package summary

import (
	"cmp"
	"context"
	"iter"
	"strings"

	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/graph"
)

// A Summary has each opinion in one of its Issues, and in one of its Aspects.
type Summary struct {
	Findings
	Sentiment
	// Changes are the issues whose share moved, the strongest first. Comparison says
	// between what, and is nil without two periods.
	Changes    []Change    `json:"changes"`
	Comparison *Comparison `json:"comparison,omitzero"`
	// Notes say what was left out or is in doubt.
	Notes       []string `json:"notes"`
	Where       []string `json:"where,omitzero"`
	RatingField string   `json:"rating_field,omitzero"`
	// By is the Fields that are compared, as one name.
	By     string   `json:"by,omitzero"`
	Fields []string `json:"by_fields,omitzero"`
	// Groups are the combinations of their values that occur, in order.
	Groups []Group `json:"groups,omitzero"`
	// Series are those of the other fields over all periods, if a period is crossed with any.
	Series []Group `json:"series,omitzero"`
	// Aspects are the largest first, then the other targets and the opinions without any.
	Aspects []Aspect `json:"aspects"`
	// RecordsLink is an address at which the page's reader finds every record.
	RecordsLink string `json:"-"`

	periods   []string
	dateField int    // among Fields
	seriesBy  string // the others
	quotes    int    // of each polarity
}

// The names of the rows that hold what the others do not.
const (
	NoTarget = "(no target)" // the aspect of the opinions without a target
	NoValue  = "(none)"      // the group of the records without a value
	Overall  = "(overall)"   // the issue of bare verdicts, such as "it is great"
	NoIssue  = "(other)"     // the opinions that are like no others
)

// A Group is the records that share a value of each field, or an aspect's opinions in them.
// All that it holds comes from those alone.
type Group struct {
	// Value is the Values as one name.
	Value  string   `json:"value"`
	Values []string `json:"values"`
	Sentiment
	// Findings is nil within an aspect.
	*Findings
	// Targets are the ten commonest.
	Targets     []string     `json:"targets"`
	Expressions []Expression `json:"expressions"`
	Quotes      []*Quote     `json:"quotes"`

	filter string // see ranking
}

// Summarize reads a stream of documents, up to its first error.
func Summarize(ctx context.Context, docs iter.Seq2[graph.Document, error], o Options) (*Summary, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	t := newTally(o)
	defer t.texts.Close()
	var embedder aspect.Embedder
	for doc, err := range docs {
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = t.add(doc)
		}
		// A failed download should not wait for the end of a long extraction.
		if err == nil && o.Embedder != nil && len(t.mentions) > 0 {
			embedder, err = o.Embedder()
			o.Embedder = nil
		}
		if err != nil {
			return nil, err
		}
	}
	a := &analysis{tally: t, quotes: map[int32]*Quote{}}
	if err := a.readFields(); err != nil {
		return nil, err
	}
	if err := a.nameRows(ctx, embedder); err != nil {
		return nil, err
	}
	s := a.summary(ctx)
	if err := a.fillQuotes(ctx); err != nil {
		return nil, err
	}
	if o.Records != nil {
		if err := o.Records(a.labelledRecords(ctx)); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// An analysis is a tally with what is known only at its end.
type analysis struct {
	*tally
	aspects, issues rows
	wordings        wordings
	// fields are those that are compared, and dates is the one of them with periods, if any.
	fields []*ranking
	dates  *timeline
	// ratings are by record, and NaN where there is none. They are nil without a ratingField.
	ratings     []float64
	ratingField string
	groups      []slice
	groupOf     []int32          // by record
	quotes      map[int32]*Quote // by mention
	isAbridged  bool             // see quotedRows
	notes       []string
}

// summary stops early if ctx ends.
func (a *analysis) summary(ctx context.Context) *Summary {
	whole := slice{records: upTo(a.records())}
	s := &Summary{Findings: *a.findings(whole.records, allRows, allRows), Changes: []Change{}, RatingField: a.ratingField, quotes: a.Quotes}
	s.Sentiment = a.sentiment(upTo(len(a.mentions)))
	for _, c := range a.Where {
		s.Where = append(s.Where, c.String())
	}

	var undated []*ranking
	var undatedNames []string
	for _, f := range a.fields {
		if a.dates != nil && f == &a.dates.ranking {
			s.dateField = len(s.Fields)
		} else {
			undated, undatedNames = append(undated, f), append(undatedNames, f.name)
		}
		s.Fields = append(s.Fields, f.name)
	}
	s.By, s.seriesBy = strings.Join(s.Fields, valueSeparator), strings.Join(undatedNames, valueSeparator)
	if len(a.fields) > 0 {
		a.groups, a.groupOf = cross(whole, a.fields), make([]int32, a.records())
		for i, g := range a.groups {
			for _, record := range g.records {
				a.groupOf[record] = int32(i)
			}
		}
		s.Groups = a.describeSlices(ctx, a.groups)
	}
	if a.dates != nil {
		var series []slice
		if len(undated) > 0 {
			series = cross(whole, undated)
			s.Series = a.describeSlices(ctx, series)
		}
		a.addChanges(s, whole, series)
	}
	s.Aspects = a.describeAspects(ctx)
	if a.isAbridged {
		a.note("There are %d groups, so only the largest issues and aspects of each have all their quotes.", len(a.groups))
	}
	s.Notes = append([]string{}, a.notes...)
	return s
}
