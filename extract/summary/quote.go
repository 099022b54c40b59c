package summary

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/graph"
)

// A Quote is the part of a record's text around one opinion.
type Quote struct {
	ID         string   `json:"id"`
	Text       string   `json:"text"`
	Target     string   `json:"target"`
	Polarity   Polarity `json:"polarity"`
	Confidence float64  `json:"confidence,omitzero"`

	expression graph.Fragment // from its first fragment to its last, in Text
	about      string         // the record's group and rating
}

// Parts cuts the text into what is before its expression, that, and what is after.
func (q *Quote) Parts() [3]string {
	return [3]string{q.Text[:q.expression.Start], q.Text[q.expression.Start:q.expression.End], q.Text[q.expression.End:]}
}

// pageQuotes is how many of each polarity a row of the page leads to.
func (o Options) pageQuotes() int {
	if o.Quotes == 0 {
		return 0
	}
	return max(o.Quotes, 20)
}

// bestQuotes chooses n of each polarity, the surest and then the earliest, with no text
// or record twice. They are blank until fillQuotes.
func (a *analysis) bestQuotes(mentions []int32, n int) []*Quote {
	quotes := []*Quote{}
	if n == 0 {
		return quotes
	}
	mentions = slices.Clone(mentions)
	slices.SortFunc(mentions, func(x, y int32) int {
		return cmp.Or(cmp.Compare(a.mentions[y].confidence, a.mentions[x].confidence), cmp.Compare(x, y))
	})
	var chosen [len(graph.Polarities)][]mention
	for _, m := range mentions {
		this, same := a.mentions[m], &chosen[a.statementOf(m).polarity]
		if len(*same) == n || slices.ContainsFunc(*same, func(other mention) bool { return other.quoteHash == this.quoteHash || other.record == this.record }) {
			continue
		}
		if a.quotes[m] == nil {
			a.quotes[m] = new(Quote)
		}
		*same, quotes = append(*same, this), append(quotes, a.quotes[m])
	}
	return quotes
}

func (a *analysis) fillQuotes(ctx context.Context) error {
	var record, m int32
	var abouts numbering[string]
	for doc, err := range a.texts.All {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		for i := range doc.Opinions {
			if q := a.quotes[m]; q != nil {
				*q = newQuote(&doc, &doc.Opinions[i])
				about := abouts.number(a.about(record))
				q.Target, q.about = a.targets.list[a.statementOf(m).target], abouts.list[about]
			}
			m++
		}
		record++
	}
	return ctx.Err()
}

func (a *analysis) about(record int32) string {
	var about string
	if a.groups != nil {
		about += " · " + a.groups[a.groupOf[record]].name
	}
	if rating, ok := a.ratingOf(record); ok {
		about += " · rated " + strconv.FormatFloat(rating, 'f', -1, 64)
	}
	return about
}

func newQuote(doc *graph.Document, o *graph.Opinion) Quote {
	quoted, e := quoteRange(doc.Text, o)
	var lead, tail string
	if quoted.Start > 0 {
		lead = "…"
	}
	if quoted.End < len(doc.Text) {
		tail = "…"
	}
	shift := len(lead) - quoted.Start
	return Quote{
		ID: doc.ID, Text: lead + doc.Text[quoted.Start:quoted.End] + tail, Polarity: Polarity(o.Polarity), Confidence: o.Confidence,
		expression: graph.Fragment{Start: e.Start + shift, End: e.End + shift},
	}
}

// quoteRange returns the bytes to quote, and those of the expression among them.
func quoteRange(text string, o *graph.Opinion) (quoted, e graph.Fragment) {
	const context, longestExpression = 100, 200 // bytes
	if n := len(o.Expression); n > 0 {
		e = graph.Fragment{Start: o.Expression[0].Start, End: o.Expression[n-1].End}
	} else if len(o.Target) > 0 {
		e = graph.Fragment{Start: o.Target[0].Start, End: o.Target[0].Start}
	}
	e.End = runeStart(text, min(e.End, e.Start+longestExpression))

	from, to := runeStart(text, max(e.Start-context, 0)), runeStart(text, min(e.End+context, len(text)))
	if from > 0 {
		from += strings.IndexByte(text[from:e.Start], ' ') + 1
	}
	if to < len(text) && strings.Contains(text[e.End:to], " ") {
		to = strings.LastIndexByte(text[:to], ' ')
	}
	return graph.Fragment{Start: from, End: to}, e
}

func runeStart(s string, i int) int {
	for i > 0 && i < len(s) && !utf8.RuneStart(s[i]) {
		i--
	}
	return i
}

func quotesOf(quotes []*Quote, polarity graph.Polarity) []*Quote {
	return slices.DeleteFunc(slices.Clone(quotes), func(q *Quote) bool { return q.Polarity != Polarity(polarity) })
}
