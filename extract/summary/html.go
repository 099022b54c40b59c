package summary

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"

	"github.com/sentigraph/sentigraph/graph"
)

//go:embed report.html
var reportPage string

// A chartRow is a bar, and what opens under it.
type chartRow struct {
	Name string
	Sentiment
	Segments []segment
	Targets  []string
	Unlisted int // targets
	Groups   []chartRow
}

// A segment is one polarity's part of a bar. X and Width are percentages of the chart.
type segment struct {
	Polarity    Polarity
	Count       int
	X, Width    string
	Expressions []string
	Quotes      []*Quote
}

// WriteHTML writes a page with a bar for each of the top largest aspects and groups,
// which opens on its quotes. It has no script and loads nothing. A top of 0 shows all.
func (s *Summary) WriteHTML(w io.Writer, top int) error {
	page, err := template.New("report").Parse(reportPage)
	if err != nil {
		return err
	}
	// The sums of the rest would dwarf the aspects, so they get a chart of their own.
	rows := s.shown(top)
	named := namedRows(rows)
	return page.Execute(w, map[string]any{
		"Summary": s, "Overall": chart([]Aspect{s.whole(top)})[0].Groups, "Rows": chart(rows[:named]), "Rest": chart(rows[named:]),
	})
}

// chart draws aspects to one scale, and the groups of each to another.
func chart(aspects []Aspect) (rows []chartRow) {
	const listedTargets = 30
	var scale chartScale
	for _, a := range aspects {
		scale.fit(a.Sentiment)
	}
	for _, a := range aspects {
		row := scale.row(a)
		row.Targets = a.Targets[:min(len(a.Targets), listedTargets)]
		row.Unlisted = len(a.Targets) - len(row.Targets)
		var groups []Aspect
		for _, g := range a.Groups {
			groups = append(groups, Aspect{Name: g.Value, Sentiment: g.Sentiment, Quotes: g.Quotes})
		}
		row.Groups = chart(groups)
		rows = append(rows, row)
	}
	return rows
}

// A chartScale is how many opinions fit on each side of the axis. Negative ones go to
// the left and positive ones to the right, with the neutral astride it.
type chartScale struct{ left, right float64 }

func (c *chartScale) fit(s Sentiment) {
	half := float64(s.Neutral) / 2
	c.left, c.right = max(c.left, float64(s.Negative)+half), max(c.right, float64(s.Positive)+half)
}

func (c chartScale) row(a Aspect) chartRow {
	row := chartRow{Name: a.Name, Sentiment: a.Sentiment}
	percent := func(opinions float64) string { return fmt.Sprintf("%.3f%%", 100*opinions/(c.left+c.right)) }
	x := c.left - float64(a.Negative) - float64(a.Neutral)/2
	for _, polarity := range [...]graph.Polarity{graph.Negative, graph.Neutral, graph.Positive} {
		if n := [...]int{graph.Positive: a.Positive, graph.Negative: a.Negative, graph.Neutral: a.Neutral}[polarity]; n > 0 {
			row.Segments = append(row.Segments, segment{Polarity(polarity), n, percent(x), percent(float64(n)), a.said(polarity), quotesOf(a.Quotes, polarity)})
			x += float64(n)
		}
	}
	return row
}
