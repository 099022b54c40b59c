// Package summary turns many opinions into an answer: what people talk about, and
// what they feel about each thing. Package aspect groups the targets, and package
// cluster groups whole texts.
package summary

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/option"
)

// Options say how to summarise. The zero value groups targets by spelling alone.
type Options struct {
	// Embedder, if set, is called at the first target for what groups them by meaning.
	Embedder func() (aspect.Embedder, error)
	// Aspects, if there are any, are the only ones but for "other".
	Aspects []aspect.Definition
	// Similarity is how alike targets must be, up to 1. 0 is the default.
	Similarity float64
	// By names a field whose values are compared. With a Period, they are dates.
	By     string
	Period Period
	// DateOrder is needed only for dates that fit both, as 01/02/2024 does.
	DateOrder DateOrder
	// Quotes is how many to keep of each polarity.
	Quotes int
	// MinConfidence drops the opinions below it. Those with no confidence stay.
	MinConfidence float64
}

// Check reports an option that is out of range.
func (o Options) Check() error {
	const maxQuotes = 100
	isShare := func(x float64) bool { return x >= 0 && x <= 1 }
	switch {
	case !isShare(o.Similarity):
		return option.Errorf("Similarity", "option Similarity must be from 0 to 1")
	case !isShare(o.MinConfidence):
		return option.Errorf("MinConfidence", "option MinConfidence must be from 0 to 1")
	case o.Quotes < 0 || o.Quotes > maxQuotes:
		return option.Errorf("Quotes", "option Quotes must be from 0 to %d", maxQuotes)
	case o.Period != "" && periodLayouts[o.Period] == "":
		return option.Errorf("Period", "option Period is year, month or day")
	case o.Period != "" && o.By == "":
		return option.Errorf("Period", "a period needs a field of dates")
	case o.DateOrder != "" && (o.Period == "" || o.DateOrder != DayFirst && o.DateOrder != MonthFirst):
		return option.Errorf("DateOrder", "the order of dates is unknown, or there is no period")
	}
	return nil
}

// A Summary has a row for each aspect, the largest first, then one for other targets
// and one for opinions without any. Each opinion is in one row.
type Summary struct {
	Records int `json:"records"`
	Sentiment
	By string `json:"by,omitempty"`
	// Groups are the values of By, in order, over all aspects.
	Groups  []Group  `json:"groups,omitempty"`
	Aspects []Aspect `json:"aspects"`

	quotes int // of each polarity
}

// NoTarget names the row of the opinions without a target, and NoValue the group of
// the records without a value.
const (
	NoTarget = "(no target)"
	NoValue  = "(none)"
)

// An Aspect is a thing that people have opinions about.
type Aspect struct {
	Name string `json:"name"`
	// Targets are as written, the commonest first.
	Targets []string `json:"targets"`
	Sentiment
	// Expressions are the commonest of each polarity, in lower case.
	Expressions []Expression `json:"expressions"`
	Quotes      []*Quote     `json:"quotes"`
	Groups      []Group      `json:"groups,omitempty"`

	// isRest marks the rows for other targets and for none.
	isRest bool
}

// A Group is the opinions in the records that share a value.
type Group struct {
	Value string `json:"value"`
	Sentiment
	Quotes []*Quote `json:"-"`
}

// An Expression is words that opinions are put in, and how often.
type Expression struct {
	Text     string   `json:"text"`
	Polarity Polarity `json:"polarity"`
	Count    int      `json:"count"`
}

// Summarize reads a stream of documents, up to its first error.
func Summarize(ctx context.Context, docs iter.Seq2[graph.Document, error], o Options) (*Summary, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	t := newTally(o)
	grouping := aspect.Options{Definitions: o.Aspects, Similarity: o.Similarity}
	for doc, err := range docs {
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = t.add(doc)
		}
		// A failed download should not wait for the end of a long extraction.
		if err == nil && o.Embedder != nil && len(t.targets.list) > 1 {
			grouping.Embedder, err = o.Embedder()
			o.Embedder = nil
		}
		if err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(t.checkField(), t.settleDates()); err != nil {
		return nil, err
	}

	targets := make([]aspect.Target, len(t.targets.list)-1)
	for i := range targets {
		targets[i] = aspect.Target{Text: t.targets.list[i+1], Count: t.counts[i+1]}
	}
	aspects, rest, err := aspect.Group(ctx, targets, grouping)
	if err != nil {
		return nil, err
	}
	return t.summary(aspects, rest), nil
}

func (t *tally) summary(aspects []aspect.Aspect, rest []int) *Summary {
	s := &Summary{Records: t.records, By: t.By, quotes: t.Quotes}
	rows := make([]int, len(t.targets.list)) // of each target
	addRow := func(name string, members []int, isRest bool) {
		a := Aspect{Name: name, Targets: []string{}, Expressions: []Expression{}, Quotes: []*Quote{}, isRest: isRest}
		slices.SortFunc(members, func(a, b int) int { return cmp.Or(cmp.Compare(t.counts[b+1], t.counts[a+1]), cmp.Compare(a, b)) })
		for _, i := range members {
			a.Targets, rows[i+1] = append(a.Targets, t.targets.list[i+1]), len(s.Aspects)
		}
		s.Aspects = append(s.Aspects, a)
	}
	for _, a := range aspects {
		if strings.EqualFold(a.Name, aspect.Other) {
			rest = append(rest, a.Targets...)
		} else {
			addRow(a.Name, a.Targets, false)
		}
	}
	addRow(aspect.Other, rest, true)
	rows[0] = len(s.Aspects)
	addRow(NoTarget, nil, true)

	t.addCells(s, rows)
	t.addExpressions(s, rows)
	slices.SortStableFunc(s.Aspects[:len(s.Aspects)-2], func(a, b Aspect) int { return cmp.Compare(b.Opinions, a.Opinions) })
	s.Aspects = slices.DeleteFunc(s.Aspects, func(a Aspect) bool { return a.isRest && a.Opinions == 0 })
	return s
}

func (t *tally) addCells(s *Summary, rows []int) {
	rankOf := map[string]int{}
	for rank, value := range slices.Compact(sortValues(t.values.list)) { // several dates may share a period
		rankOf[value] = rank
		s.Groups = append(s.Groups, Group{Value: value})
	}
	ranks := make([]int, len(t.values.list))
	for i, value := range t.values.list {
		ranks[i] = rankOf[value]
	}
	keys := slices.SortedFunc(maps.Keys(t.cells), func(a, b cellKey) int { return cmp.Compare(ranks[a.value], ranks[b.value]) })
	for _, key := range keys {
		c, a, whole := t.cells[key], &s.Aspects[rows[key.target]], &s.Groups[ranks[key.value]]
		if n := len(a.Groups); n == 0 || a.Groups[n-1].Value != whole.Value {
			a.Groups = append(a.Groups, Group{Value: whole.Value})
		}
		group := &a.Groups[len(a.Groups)-1]
		for _, sentiment := range [...]*Sentiment{&s.Sentiment, &whole.Sentiment, &a.Sentiment, &group.Sentiment} {
			sentiment.Add(int(c.counts[graph.Positive]), int(c.counts[graph.Negative]), int(c.counts[graph.Neutral]))
		}
		for _, quotes := range [...]*[]*Quote{&whole.Quotes, &a.Quotes, &group.Quotes} {
			s.offer(quotes, c.quotes)
		}
	}
	if t.By == "" {
		s.Groups = nil
		for i := range s.Aspects {
			s.Aspects[i].Groups = nil
		}
	}
}

// offer adds to some quotes those of others that are among the best.
func (s *Summary) offer(quotes *[]*Quote, others []*Quote) {
	for _, q := range others {
		*quotes = keepBest(*quotes, q, s.quotes)
	}
}

// sortValues puts numbers in their order, then other values in that of their letters.
func sortValues(values []string) []string {
	return slices.SortedFunc(slices.Values(values), func(a, b string) int {
		rank := func(value string) (kind int, number float64) {
			if number, err := strconv.ParseFloat(value, 64); err == nil {
				return 0, number
			} else if value == NoValue {
				return 2, 0
			}
			return 1, 0
		}
		kindA, numberA := rank(a)
		kindB, numberB := rank(b)
		return cmp.Or(cmp.Compare(kindA, kindB), cmp.Compare(numberA, numberB), cmp.Compare(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(a, b))
	})
}

func (t *tally) addExpressions(s *Summary, rows []int) {
	const perPolarity = 5
	counts := map[useKey]int32{}
	for key, n := range t.uses {
		key.target = int32(rows[key.target])
		counts[key] += n
	}
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b useKey) int {
		return cmp.Or(cmp.Compare(a.expression, b.expression), cmp.Compare(a.polarity, b.polarity))
	})
	for _, key := range keys {
		list := &s.Aspects[key.target].Expressions
		e := Expression{t.expressions.list[key.expression], Polarity(key.polarity), int(counts[key])}
		at := len(*list)
		for at > 0 && (*list)[at-1].Count < e.Count {
			at--
		}
		*list = trimPolarity(slices.Insert(*list, at, e), perPolarity, func(other Expression) bool { return other.Polarity == e.Polarity })
	}
}

// trimPolarity drops the item after the first n of a polarity, if there is one.
func trimPolarity[T any](list []T, n int, hasPolarity func(T) bool) []T {
	for i, item := range list {
		if hasPolarity(item) {
			if n--; n < 0 {
				return slices.Delete(list, i, i+1)
			}
		}
	}
	return list
}
