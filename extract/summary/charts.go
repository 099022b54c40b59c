package summary

import (
	"fmt"
	"strings"

	"github.com/sentigraph/sentigraph/extract/summary/internal/stats"
	"github.com/sentigraph/sentigraph/graph"
)

// A segment is a part of a bar. X and Width are percentages of the chart.
type segment struct{ Tone, X, Width string }

func share(part, whole float64) string { return fmt.Sprintf("%.3f%%", 100*part/max(whole, 1e-9)) }

// leftToRight yields the counts that are not 0, as a bar has them.
func (s Sentiment) leftToRight(yield func(graph.Polarity, int) bool) {
	counts := [...]int{graph.Positive: s.Positive, graph.Negative: s.Negative, graph.Neutral: s.Neutral}
	for _, polarity := range [...]graph.Polarity{graph.Negative, graph.Neutral, graph.Positive} {
		if counts[polarity] > 0 && !yield(polarity, counts[polarity]) {
			return
		}
	}
}

// barFrom starts at x in a chart of some width, both in opinions.
func barFrom(s Sentiment, x, width float64) (bar []segment) {
	for polarity, n := range s.leftToRight {
		bar = append(bar, segment{Polarity(polarity).String(), share(x, width), share(float64(n), width)})
		x += float64(n)
	}
	return bar
}

func stackedBar(s Sentiment) []segment { return barFrom(s, 0, float64(s.Opinions)) }

// A divergingScale is how many opinions fit on each side of the axis. Negative ones go to
// the left and positive ones to the right, with the neutral astride it.
type divergingScale struct{ left, right float64 }

func (c *divergingScale) fit(s Sentiment) {
	half := float64(s.Neutral) / 2
	c.left, c.right = max(c.left, float64(s.Negative)+half), max(c.right, float64(s.Positive)+half)
}

func (c divergingScale) bar(s Sentiment) []segment {
	return barFrom(s, c.left-float64(s.Negative)-float64(s.Neutral)/2, c.left+c.right)
}

// A trendLine has Points in a box of 100 by 100, with a share of 0 at the foot.
type trendLine struct{ Points, Label string }

// newTrendLine draws the shares of the last periods. It passes over a period with a
// tenth of the mean's records or fewer, whose share would be noise and set the scale.
func newTrendLine(shares []stats.Share, periods []string) *trendLine {
	var all stats.Share
	for _, s := range shares {
		all = all.Plus(s)
	}
	periods = periods[len(periods)-len(shares):]
	var drawn []int
	highest := 1e-9
	for i, s := range shares {
		if 10*s.Total*len(shares) > all.Total || s.Total >= 20 {
			drawn, highest = append(drawn, i), max(highest, s.Value())
		}
	}
	if len(drawn) < 2 {
		return nil
	}
	first, last := drawn[0], drawn[len(drawn)-1]
	var points []string
	for _, i := range drawn {
		points = append(points, fmt.Sprintf("%.1f,%.1f", 100*float64(i-first)/float64(last-first), 100-100*shares[i].Value()/highest))
	}
	label := fmt.Sprintf("From %s in %s to %s in %s", percent(shares[first].Value()), periods[first], percent(shares[last].Value()), periods[last])
	return &trendLine{strings.Join(points, " "), label}
}
