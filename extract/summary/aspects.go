package summary

import (
	"cmp"
	"context"
	"slices"

	"github.com/sentigraph/sentigraph/graph"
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
	Groups      []Group      `json:"groups,omitzero"`

	allQuotes []*Quote // for the page
	filter    string   // of a group that is drawn as an aspect
	// isRest marks the rows for other targets and for none.
	isRest bool
}

// An Expression is words that opinions are put in, and how often.
type Expression struct {
	Text     string   `json:"text"`
	Polarity Polarity `json:"polarity"`
	Count    int      `json:"count"`
}

const (
	listedWordings = 5
	listedTargets  = 10
)

func (a *analysis) describeAspects(ctx context.Context) []Aspect {
	mentionsOf := make([][]int32, len(a.aspects.names))
	for _, p := range partition(upTo(len(a.mentions)), a.aspectOf) {
		mentionsOf[p.key] = p.items
	}
	aspects := make([]Aspect, len(mentionsOf))
	order := upTo(len(mentionsOf))
	slices.SortStableFunc(order[:len(order)-2], func(a, b int32) int { return cmp.Compare(len(mentionsOf[b]), len(mentionsOf[a])) })
	for rank, row := range order {
		if ctx.Err() != nil {
			break
		}
		mentions := mentionsOf[row]
		aspects[rank] = Aspect{
			Name: a.aspects.names[row], isRest: a.aspects.isRest(row), Sentiment: a.sentiment(mentions),
			Targets: a.commonTargets(mentions, len(mentions)), Expressions: a.commonExpressions(mentions),
			Quotes: a.bestQuotes(mentions, a.Quotes), allQuotes: a.bestQuotes(mentions, a.pageQuotes()),
		}
		if a.groups != nil && len(mentions) > 0 {
			aspects[rank].Groups = a.splitAspect(mentions, rank < a.quotedRows(len(a.groups)) || aspects[rank].isRest)
		}
	}
	return slices.DeleteFunc(aspects, func(a Aspect) bool { return a.isRest && a.Opinions == 0 })
}

func (a *analysis) splitAspect(mentions []int32, isQuotedInFull bool) []Group {
	quotes := a.Quotes
	if !isQuotedInFull && quotes > 1 {
		quotes, a.isAbridged = 1, true
	}
	parts := partition(mentions, func(m int32) int32 { return a.groupOf[a.mentions[m].record] })
	groups := make([]Group, len(parts))
	for i, p := range parts {
		groups[i] = a.describeGroup(a.groups[p.key], p.items, quotes)
	}
	return groups
}

func (t *tally) sentiment(mentions []int32) (s Sentiment) {
	var counts [len(graph.Polarities)]int
	for _, m := range mentions {
		counts[t.statementOf(m).polarity]++
	}
	s.Add(counts[graph.Positive], counts[graph.Negative], counts[graph.Neutral])
	return s
}

func (t *tally) commonTargets(mentions []int32, n int) []string {
	targets := []string{}
	for _, p := range commonest(mentions, func(m int32) int32 { return t.statementOf(m).target }) {
		if p.key != 0 && len(targets) < n {
			targets = append(targets, t.targets.list[p.key])
		}
	}
	return targets
}

func (a *analysis) commonExpressions(mentions []int32) []Expression {
	expressions := []Expression{}
	var listed [len(graph.Polarities)]int
	for _, p := range commonest(mentions, func(m int32) int32 { return a.wordings.expressionOf[a.mentions[m].statement] }) {
		if s := a.statementOf(p.items[0]); s.expression != 0 && listed[s.polarity] < listedWordings {
			listed[s.polarity]++
			expressions = append(expressions, Expression{a.wordings.lower[s.expression], Polarity(s.polarity), len(p.items)})
		}
	}
	return expressions
}

// said returns the texts of the expressions of a polarity.
func said(expressions []Expression, polarity graph.Polarity) (texts []string) {
	for _, e := range expressions {
		if e.Polarity == Polarity(polarity) {
			texts = append(texts, e.Text)
		}
	}
	return texts
}
