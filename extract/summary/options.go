package summary

import (
	"iter"
	"slices"

	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/option"
)

// Options say how to summarise. The zero value groups by spelling alone.
type Options struct {
	// Embedder, if set, is called at the first opinion for what groups them by meaning.
	Embedder func() (aspect.Embedder, error)
	// Aspects, if there are any, are the only ones but for "other".
	Aspects []aspect.Definition
	// Similarity is how alike the members of a row must be, up to 1. 0 is the default.
	Similarity float64
	// By names a field whose values are compared, and AlsoBy those that are crossed with it.
	By     string
	AlsoBy []string
	// Period takes the one of those fields that has dates, and looks for changes.
	Period Period
	// DateOrder is needed only for dates that fit both, as 01/02/2024 does.
	DateOrder DateOrder
	// Rating names the field of ratings. The default is one with an obvious name, if any.
	Rating string
	// IgnoreRatings looks for none.
	IgnoreRatings bool
	// Where keeps the records that meet every condition. Of several with [Equal] on one
	// field, one is enough.
	Where []Condition
	// Quotes is how many to keep of each polarity.
	Quotes int
	// MinConfidence drops the opinions below it. Those with no confidence stay.
	MinConfidence float64
	// Records, if set, is handed the records that were summarised, as for [data.WriteFile].
	// Each has the field "overall_polarity", and each opinion "aspect" and "issue".
	Records func(iter.Seq2[graph.Document, error]) error
}

// A Period is the part of a date that records are compared by.
type Period string

// The periods. Weeks are those of ISO 8601, and start on Monday.
const (
	Year    Period = "year"
	Quarter Period = "quarter"
	Month   Period = "month"
	Week    Period = "week"
	Day     Period = "day"
)

// A DateOrder says which comes first in a date whose year is last.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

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
	case !slices.Contains([]Period{"", Year, Quarter, Month, Week, Day}, o.Period):
		return option.Errorf("Period", "option Period is year, quarter, month, week or day")
	case o.Period != "" && len(o.fields()) == 0:
		return option.Errorf("Period", "a period needs a field of dates")
	case !slices.Contains([]DateOrder{"", DayFirst, MonthFirst}, o.DateOrder), o.DateOrder != "" && o.Period == "" && len(o.Where) == 0:
		return option.Errorf("DateOrder", "the order of dates is unknown, or there is no period")
	}
	for _, c := range o.Where {
		if err := c.check(); err != nil {
			return err
		}
	}
	return nil
}

// fields returns the names of the fields that are compared, each once.
func (o Options) fields() (names []string) {
	for _, name := range append([]string{o.By}, o.AlsoBy...) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
