package summary

import (
	"cmp"
	"math"
	"slices"

	"github.com/sentigraph/sentigraph/extract/summary/internal/stats"
	"github.com/sentigraph/sentigraph/internal/plural"
)

// A Comparison is the Last period and those Before it.
type Comparison struct {
	Before Stretch `json:"before"`
	Last   Stretch `json:"last"`
	// Tests is how many were made, and corrected for.
	Tests int `json:"tests"`
}

// A Stretch is the periods From one To another, and the records in them.
type Stretch struct {
	From    string `json:"from"`
	To      string `json:"to"`
	Records int    `json:"records"`
}

func (s Stretch) String() string {
	if s.From == s.To {
		return s.From
	}
	return s.From + " to " + s.To
}

// A Change is an issue whose share of the records rose or fell in the last period.
type Change struct {
	Name     string   `json:"name"`
	Polarity Polarity `json:"polarity"`
	// Series is the value of one of [Summary.Series], or empty for all the records.
	Series      string  `json:"series,omitzero"`
	ShareBefore float64 `json:"share_before"`
	ShareLast   float64 `json:"share_last"`
	// P is that of Fisher's exact test, with Holm's correction. It is under 0.05.
	P             float64 `json:"p"`
	UncorrectedP  float64 `json:"p_uncorrected"`
	RecordsBefore int     `json:"records_before"`
	RecordsLast   int     `json:"records_last"`
	// Since is the period in which the change seems to have begun.
	Since string `json:"since"`
	// Trend has the periods that have records.
	Trend []Point `json:"trend"`
	// Quotes are from the last period if the share rose, and from before if it fell.
	Quotes []*Quote `json:"quotes"`

	allQuotes []*Quote // for the page
	filter    string   // see ranking
}

// A Point is the Records of a period that have an issue, Of all in it.
type Point struct {
	Period  string `json:"period"`
	Records int    `json:"records"`
	Of      int    `json:"of"`
}

// A trial is the test of one issue in one slice.
type trial struct {
	in              slice
	issue           part
	before, last    stats.Share
	logP, leastLogP float64
}

// trendPeriods is how many a trend line shows.
const trendPeriods = 24

// addChanges tests the whole and each series as one family, so that the chance of any
// false change is at most 5%.
func (a *analysis) addChanges(s *Summary, whole slice, series []slice) {
	const level = 0.05
	s.periods = a.dates.values[:len(a.dates.periods)]
	totals := a.perPeriod(whole.records)
	if len(totals) < 2 {
		a.note("The dates are in %s, and a change needs two.", plural.Count(len(totals), string(a.Period)))
		return
	}
	first := startOfLast(totals)
	a.addTrends(s, whole, totals, first)
	s.Comparison = &Comparison{a.stretch(totals, 0, first), a.stretch(totals, first, len(totals)), 0}
	a.noteDoubts(s.Comparison, totals)

	trials := a.trials(whole, first)
	if len(series) > 1 {
		for _, in := range series {
			trials = append(trials, a.trials(in, first)...)
		}
	}
	trials = worthMaking(trials, level)
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(a.logP, b.logP) })
	logP := make([]float64, len(trials))
	for i, t := range trials {
		logP[i] = t.logP
	}
	s.Comparison.Tests = len(trials)
	for i, p := range stats.Holm(logP) {
		if p < level {
			s.Changes = append(s.Changes, a.describeChange(trials[i], p, first))
		}
	}
}

// worthMaking leaves out the issues too rare to show a change, which would only make the
// correction harsher. It does not look at when they were raised, so the tests stay valid.
func worthMaking(trials []trial, level float64) []trial {
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(a.leastLogP, b.leastLogP) })
	least := make([]float64, len(trials))
	for i, t := range trials {
		least[i] = t.leastLogP
	}
	return trials[:stats.WorthTesting(least, level)]
}

// perPeriod counts records. Those without a date are in no period.
func (a *analysis) perPeriod(records []int32) []int {
	counts := make([]int, len(a.dates.values))
	for _, record := range records {
		counts[a.dates.rankOf[record]]++
	}
	return counts[:len(a.dates.periods)]
}

func (a *analysis) addTrends(s *Summary, whole slice, totals []int, first int) {
	parts, from := partition(a.mentionsOf(whole.records), a.issueOf), max(len(totals)-trendPeriods, 0)
	for i := range s.Issues {
		counts := a.perPeriod(a.recordsOf(itemsOf(parts, s.Issues[i].row)))
		s.Issues[i].shareLast = stats.Share{Count: sum(counts[first:]), Total: sum(totals[first:])}.Value()
		for period := from; period < len(totals); period++ {
			s.Issues[i].trend = append(s.Issues[i].trend, stats.Share{Count: counts[period], Total: totals[period]})
		}
	}
}

// startOfLast returns the last period, or an earlier one if the last has only a few
// records, as when a file ends a day into it.
func startOfLast(totals []int) int {
	const fewest = 20
	first := len(totals) - 1
	for first > 1 && sum(totals[first:]) < fewest && sum(totals[:first-1]) >= fewest {
		first--
	}
	return first
}

func sum(counts []int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}

func (a *analysis) stretch(totals []int, from, to int) Stretch {
	return Stretch{a.dates.values[from], a.dates.values[to-1], sum(totals[from:to])}
}

func (a *analysis) noteDoubts(c *Comparison, totals []int) {
	const few = 100
	last := a.dates.periods[len(totals)-1]
	if c.Last.From != c.Last.To {
		a.note("%s has only %s, so the last period is taken to start with %s.", c.Last.To, plural.Count(totals[len(totals)-1], "record"), c.Last.From)
	} else if 10*(last.End-a.dates.end) > last.End-last.Start {
		a.note("The dates end on %s, so %s may be partial. Its shares are of the records that it has.", a.dates.end-1, c.Last.To)
	}
	smaller := c.Last
	if c.Before.Records < smaller.Records {
		smaller = c.Before
	}
	if smaller.Records < few {
		a.note("With %s in %s, only a very large change can show.", plural.Count(smaller.Records, "record"), smaller)
	}
}

// split counts the records before a period, and from it on.
func (a *analysis) split(records []int32, first int) (before, last int) {
	for _, record := range records {
		if period := int(a.dates.rankOf[record]); period < first {
			before++
		} else if period < len(a.dates.periods) {
			last++
		}
	}
	return before, last
}

func (a *analysis) trials(in slice, first int) (trials []trial) {
	const fewestRecords = 5
	allBefore, allLast := a.split(in.records, first)
	if allBefore == 0 || allLast == 0 {
		return nil
	}
	for _, issue := range partition(a.mentionsOf(in.records), a.issueOf) {
		if before, last := a.split(a.recordsOf(issue.items), first); before+last >= fewestRecords && !a.issues.isRest(issue.key) {
			t := trial{in: in, issue: issue, before: stats.Share{Count: before, Total: allBefore}, last: stats.Share{Count: last, Total: allLast}}
			t.logP, t.leastLogP = stats.LogFisher(t.last, t.before), stats.LeastLogFisher(t.last, t.before)
			trials = append(trials, t)
		}
	}
	return trials
}

func (a *analysis) describeChange(t trial, p float64, first int) Change {
	c := Change{
		Name: a.issues.names[t.issue.key], Polarity: Polarity(a.statementOf(t.issue.items[0]).polarity), Series: t.in.name,
		ShareBefore: rounded(t.before.Value()), ShareLast: rounded(t.last.Value()), P: p, UncorrectedP: math.Exp(t.logP),
		RecordsBefore: t.before.Count, RecordsLast: t.last.Count, filter: t.in.filter,
	}
	counts := a.perPeriod(a.recordsOf(t.issue.items))
	var shares []stats.Share
	earlier := 0
	for period, total := range a.perPeriod(t.in.records) {
		if total == 0 {
			continue
		}
		shares = append(shares, stats.Share{Count: counts[period], Total: total})
		c.Trend = append(c.Trend, Point{a.dates.values[period], counts[period], total})
		if period < first {
			earlier++
		}
	}
	rose := t.last.Value() > t.before.Value()
	c.Since = c.Trend[stats.Onset(shares, earlier, rose)].Period
	quoted := slices.DeleteFunc(slices.Clone(t.issue.items), func(m int32) bool {
		period := int(a.dates.rankOf[a.mentions[m].record])
		return period == len(a.dates.periods) || (period >= first) != rose
	})
	c.Quotes, c.allQuotes = a.bestQuotes(quoted, a.Quotes), a.bestQuotes(quoted, a.pageQuotes())
	return c
}
