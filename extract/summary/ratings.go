package summary

import (
	"cmp"
	"math"
	"slices"

	"github.com/sentigraph/sentigraph/extract/summary/internal/rating"
	"github.com/sentigraph/sentigraph/extract/summary/internal/stats"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/plural"
)

// A Rating is the Mean over the Records that have one.
type Rating struct {
	Records int     `json:"records"`
	Mean    float64 `json:"mean"`
	// Estimate is nil but for an issue with enough such records.
	*Estimate
}

// An Estimate is how ratings go with an issue. It is an association, and no proof of a cause.
type Estimate struct {
	// Effect is how much higher a record with the issue is rated than one without, with
	// the other issues held equal. Interval is its 95% interval.
	Effect   float64    `json:"effect"`
	Interval [2]float64 `json:"interval"`
	// Cost is what that takes off the mean of all the rated records.
	Cost float64 `json:"cost"`
}

func (i Issue) estimate() *Estimate {
	if i.Rating == nil {
		return nil
	}
	return i.Rating.Estimate
}

// Costliest returns the complaints whose effect is surely below 0, the highest cost first.
func (f *Findings) Costliest() []Issue {
	costly := slices.DeleteFunc(f.Complaints(), func(i Issue) bool { return i.estimate() == nil || i.estimate().Interval[1] >= 0 })
	slices.SortStableFunc(costly, func(a, b Issue) int { return cmp.Compare(b.Rating.Cost, a.Rating.Cost) })
	return costly
}

func (a *analysis) readRatings() error {
	if a.rated != nil {
		if !a.useRatings(a.rated, false) {
			return option.Errorf("Rating", "option Rating needs numbers, and %s has %.40q", a.rated.name, firstOf(a.rated.values.list[1:], 3))
		}
		return nil
	}
	for _, c := range a.obviouslyRated() {
		if a.useRatings(c, true) {
			break
		}
	}
	return nil
}

// useRatings reports whether a column has ratings. If only its name suggested so, they
// must also be on a scale of up to 10, since a "score" may be votes or a probability.
func (a *analysis) useRatings(c *column, isGuess bool) bool {
	byValue := make([]float64, len(c.counts))
	for i, value := range c.values.list {
		byValue[i] = rating.Parse(value)
	}
	low, high := rating.Scale(byRecord(c, byValue, a.records()))
	var good, odd, firstOdd int
	highest := math.Inf(-1)
	for i, x := range byValue {
		if x >= low && x <= high {
			good, highest = good+c.counts[i], max(highest, x)
			continue
		}
		byValue[i] = math.NaN()
		if !isPlaceholder(c.values.list[i]) {
			odd, firstOdd = odd+c.counts[i], cmp.Or(firstOdd, i)
		}
	}
	if good == 0 || isGuess && (odd > good || highest <= 1 || highest > 10) {
		return false
	}
	if odd > 0 {
		a.note("In %s, %s is no rating or is off the scale, as %.40q is. Those count as unrated.", plural.Count(odd, "record"), c.name, c.values.list[firstOdd])
	}
	a.ratings, a.ratingField = byRecord(c, byValue, a.records()), c.name
	return true
}

func (a *analysis) ratingOf(record int32) (rating float64, ok bool) {
	if a.ratings == nil {
		return 0, false
	}
	return a.ratings[record], !math.IsNaN(a.ratings[record])
}

func (a *analysis) meanRating(records []int32) *Rating {
	count, sum := 0, 0.0
	for _, record := range records {
		if x, ok := a.ratingOf(record); ok {
			count, sum = count+1, sum+x
		}
	}
	if count == 0 {
		return nil
	}
	return &Rating{Records: count, Mean: rounded(sum / float64(count))}
}

// addEffects regresses the ratings on the commonest issues. The others are held equal
// too, as one feature for each polarity. Overall verdicts are not: they only say the rating in words.
func (a *analysis) addEffects(f *Findings, records []int32) {
	const fewestRecords, recordsPerIssue, mostIssues = 5, 10, 300
	if f.Rating == nil {
		return
	}
	var fitted []*Issue
	for i := range f.Issues {
		if issue := &f.Issues[i]; issue.Polarity != nil && issue.Rating != nil && issue.Rating.Records >= fewestRecords {
			fitted = append(fitted, issue)
		}
	}
	slices.SortStableFunc(fitted, func(a, b *Issue) int { return cmp.Compare(b.Rating.Records, a.Rating.Records) })
	if fitted = firstOf(fitted, min(f.Rating.Records/recordsPerIssue, mostIssues)); len(fitted) == 0 {
		return
	}
	featureOf := map[int32]int{}
	for feature, issue := range fitted {
		featureOf[issue.row] = feature
	}
	observations := a.observe(records, featureOf)
	if !slices.ContainsFunc(observations, func(o stats.Observation) bool { return o.Value != observations[0].Value }) {
		return
	}
	for feature, e := range stats.Effects(observations, len(fitted)+len(graph.Polarities))[:len(fitted)] {
		if r := fitted[feature].Rating; e != nil {
			cost := -e.Size * float64(r.Records) / float64(f.Rating.Records)
			r.Estimate = &Estimate{rounded(e.Size), [2]float64{rounded(e.Size - e.Margin), rounded(e.Size + e.Margin)}, rounded(cost)}
		}
	}
}

func (a *analysis) observe(records []int32, featureOf map[int32]int) (observations []stats.Observation) {
	for _, record := range records {
		value, ok := a.ratingOf(record)
		if !ok {
			continue
		}
		var features []int
		for m := a.starts[record]; m < a.starts[record+1]; m++ {
			if feature, ok := featureOf[a.issueOf(m)]; ok {
				features = append(features, feature)
			} else if a.issues.names[a.issueOf(m)] != Overall {
				features = append(features, len(featureOf)+int(a.statementOf(m).polarity))
			}
		}
		slices.Sort(features)
		observations = append(observations, stats.Observation{Value: value, Features: slices.Compact(features)})
	}
	return observations
}
