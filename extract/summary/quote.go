package summary

import (
	"cmp"
	"slices"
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
	Confidence float64  `json:"confidence,omitempty"`

	expression graph.Fragment // from its first fragment to its last, in Text
	order      int
}

func newQuote(doc *graph.Document, o *graph.Opinion, target string, order int) *Quote {
	const context, longestExpression = 100, 200 // bytes
	q := &Quote{ID: doc.ID, Text: doc.Text, Target: target, Polarity: Polarity(o.Polarity), Confidence: o.Confidence, order: order}
	var e graph.Fragment
	if n := len(o.Expression); n > 0 {
		e = graph.Fragment{Start: o.Expression[0].Start, End: o.Expression[n-1].End}
	} else if len(o.Target) > 0 {
		e = graph.Fragment{Start: o.Target[0].Start, End: o.Target[0].Start}
	}
	e.End = runeStart(doc.Text, min(e.End, e.Start+longestExpression))

	from, to := runeStart(doc.Text, max(e.Start-context, 0)), runeStart(doc.Text, min(e.End+context, len(doc.Text)))
	var lead, tail string
	if from > 0 {
		lead, from = "…", from+strings.IndexByte(doc.Text[from:e.Start], ' ')+1
	}
	if to < len(doc.Text) {
		tail = "…"
		if strings.Contains(doc.Text[e.End:to], " ") {
			to = strings.LastIndexByte(doc.Text[:to], ' ')
		}
	}
	q.Text = lead + doc.Text[from:to] + tail
	q.expression = graph.Fragment{Start: e.Start - from + len(lead), End: e.End - from + len(lead)}
	return q
}

func runeStart(s string, i int) int {
	for i > 0 && i < len(s) && !utf8.RuneStart(s[i]) {
		i--
	}
	return i
}

// Parts cuts the text into what is before its expression, that, and what is after.
func (q *Quote) Parts() [3]string {
	return [3]string{q.Text[:q.expression.Start], q.Text[q.expression.Start:q.expression.End], q.Text[q.expression.End:]}
}

// compareQuotes puts the surest first, then the earliest.
func compareQuotes(a, b *Quote) int {
	return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), cmp.Compare(a.order, b.order))
}

// hasRoom reports whether an opinion that comes after the quotes could be among the best n.
func hasRoom(quotes []*Quote, o *graph.Opinion, n int) bool {
	for _, q := range quotes {
		if q.Polarity == Polarity(o.Polarity) && q.Confidence >= o.Confidence {
			n--
		}
	}
	return n > 0
}

// keepBest adds q to sorted quotes, which hold n of each polarity and no text twice.
func keepBest(quotes []*Quote, q *Quote, n int) []*Quote {
	at, _ := slices.BinarySearchFunc(quotes, q, compareQuotes)
	twin := slices.IndexFunc(quotes, func(other *Quote) bool { return other.Polarity == q.Polarity && other.Text == q.Text })
	if twin >= at {
		quotes = slices.Delete(quotes, twin, twin+1)
	} else if twin >= 0 {
		return quotes
	}
	return trimPolarity(slices.Insert(quotes, at, q), n, func(other *Quote) bool { return other.Polarity == q.Polarity })
}
