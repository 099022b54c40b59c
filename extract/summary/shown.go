package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/plural"
)

// What the terminal's report and the page both show.

// answerRows is how many rows each part of the answer has.
const answerRows = 5

const associationNote = "An effect is how much higher a record with the issue is rated, with the other issues held equal. It is an association, and no proof of a cause."

// Headline says what was summarised.
func (s *Summary) Headline() string {
	line := plural.Count(s.Opinions, "opinion") + " in " + plural.Count(s.Records, "record")
	if len(s.Where) > 0 {
		line += " where " + strings.Join(s.Where, ", ")
	}
	if s.Records > 0 {
		line += fmt.Sprintf("; %d had no opinion", s.WithoutOpinions)
	}
	if s.Rating != nil {
		line += fmt.Sprintf("; mean %s %s", s.RatingField, s.Rating.meanText())
	}
	return line
}

func (c *Comparison) String() string {
	return fmt.Sprintf("%s (%s) against %s (%d)", c.Last, plural.Count(c.Last.Records, "record"), c.Before, c.Before.Records)
}

func percent(share float64) string {
	if share > 0 && share < 0.0005 {
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

func (r *Rating) meanText() string {
	if r == nil {
		return ""
	}
	return fmt.Sprintf("%.1f", r.Mean)
}

func (e *Estimate) effectText() string {
	if e == nil {
		return ""
	}
	return fmt.Sprintf("%+.2f (%+.2f to %+.2f)", e.Effect, e.Interval[0], e.Interval[1])
}

func (e *Estimate) costText() string { return fmt.Sprintf("%.3f", e.Cost) }

func (c Change) rose() bool { return c.ShareLast > c.ShareBefore }

// movement is as in "complaint rose".
func (c Change) movement() string {
	kind := [...]string{graph.Positive: "praise", graph.Negative: "complaint", graph.Neutral: "remark"}[c.Polarity]
	if c.rose() {
		return kind + " rose"
	}
	return kind + " fell"
}

func (c Change) pText() string {
	if c.P < 0.001 {
		return "<0.001"
	}
	return fmt.Sprintf("%.3f", c.P)
}

func (i Issue) wordingsText() string {
	var wordings []string
	for _, w := range i.Wordings {
		wordings = append(wordings, w.String())
	}
	return strings.Join(wordings, "; ")
}

func (i Issue) countsText() string {
	return fmt.Sprintf("%d positive, %d negative, %d neutral", i.Positive, i.Negative, i.Neutral)
}

// limit turns a top of 0 into all rows.
func limit(top int) int { return cmp.Or(top, allRows) }

func moreComplaints(a, b Sentiment) int {
	return cmp.Or(cmp.Compare(b.Negative, a.Negative), cmp.Compare(b.Opinions, a.Opinions))
}

// shownAspects returns the top aspects by complaints, and the rows that sum the rest.
func (s *Summary) shownAspects(top int) (named, rest []Aspect) {
	for _, a := range s.Aspects {
		if a.isRest {
			rest = append(rest, a)
		} else {
			named = append(named, a)
		}
	}
	slices.SortStableFunc(named, func(a, b Aspect) int { return moreComplaints(a.Sentiment, b.Sentiment) })
	if top > 0 && len(named) > top+1 {
		more := Aspect{Name: fmt.Sprintf("(%d more aspects)", len(named)-top)}
		for _, a := range named[top:] {
			more.include(a.Sentiment)
			more.Targets = append(more.Targets, a.Name)
		}
		named, rest = named[:top], slices.Insert(rest, 0, more)
	}
	return named, rest
}

// shownGroups keeps the top groups by complaints, and sums the others.
func shownGroups(groups []Group, top int) []Group {
	groups = slices.Clone(groups)
	slices.SortStableFunc(groups, func(a, b Group) int { return moreComplaints(a.Sentiment, b.Sentiment) })
	if top == 0 || len(groups) <= top+1 {
		return groups
	}
	return append(groups[:top], sumOfGroups("(%d more)", groups[top:]))
}

// shownPeriods keeps the last groups in their order, and sums the others.
func shownPeriods(groups []Group, top int) []Group {
	if top == 0 || len(groups) <= top+1 {
		return groups
	}
	earlier := len(groups) - top
	return append([]Group{sumOfGroups("(%d earlier)", groups[:earlier])}, groups[earlier:]...)
}

func sumOfGroups(name string, groups []Group) Group {
	total := Group{Value: fmt.Sprintf(name, len(groups)), Findings: &Findings{}}
	for _, g := range groups {
		total.include(g.Sentiment)
		if g.Findings != nil {
			total.Records, total.WithoutOpinions = total.Records+g.Records, total.WithoutOpinions+g.WithoutOpinions
		}
	}
	return total
}

// shownWithin returns an aspect's groups for people to read.
func (s *Summary) shownWithin(a Aspect, top int) []Group {
	if s.seriesBy == "" {
		return shownPeriods(a.Groups, top)
	}
	return shownGroups(a.Groups, top)
}

// slicesToCompare returns the groups, or the series if periods split the groups too thin.
func (s *Summary) slicesToCompare(top int) (by string, shown []Group) {
	switch {
	case s.Series != nil:
		return s.seriesBy, shownGroups(s.Series, top)
	case s.seriesBy == "":
		return s.By, shownPeriods(s.Groups, top)
	}
	return s.By, shownGroups(s.Groups, top)
}
