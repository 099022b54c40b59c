package summary

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/sentigraph/sentigraph/internal/option"
)

// A Period is the part of a date that records are compared by.
type Period string

// The periods.
const (
	Year  Period = "year"
	Month Period = "month"
	Day   Period = "day"
)

var periodLayouts = map[Period]string{Year: "2006", Month: "2006-01", Day: time.DateOnly}

// A DateOrder says which comes first in a date whose year is last.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// Whatever follows a date, such as its time, is ignored.
var (
	yearFirst = regexp.MustCompile(`^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?(?:$|[^-/.\d]|[-.]\d\d:|\.$)`)
	yearLast  = regexp.MustCompile(`^(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?:$|\D)`)
)

// undecided parts the two periods that a date may be in, until the order is known.
const undecided = "\x00"

// periodOf returns a date's period, or both that it may be in.
func (t *tally) periodOf(date string) (string, error) {
	if parts := yearFirst.FindStringSubmatch(date); parts != nil {
		if period := t.Period.of(parts[1], parts[2], parts[3]); period != "" {
			return period, nil
		}
	}
	var dayFirst, monthFirst string
	if parts := yearLast.FindStringSubmatch(date); parts != nil {
		if t.DateOrder != MonthFirst {
			dayFirst = t.Period.of(parts[3], parts[2], parts[1])
		}
		if t.DateOrder != DayFirst {
			monthFirst = t.Period.of(parts[3], parts[1], parts[2])
		}
	}
	switch {
	case dayFirst == "" && monthFirst == "":
		return "", option.Errorf("DateOrder", "and periods need dates such as 2024-03-31, or with the year last and the rest in the given order")
	case monthFirst == "":
		t.dayFirst = date
	case dayFirst == "":
		t.monthFirst = date
	case dayFirst != monthFirst:
		t.either = date
		return dayFirst + undecided + monthFirst, nil
	}
	if t.dayFirst != "" && t.monthFirst != "" {
		return "", fmt.Errorf("and the dates are in both orders: %.40q and %.40q", t.dayFirst, t.monthFirst)
	}
	return cmp.Or(dayFirst, monthFirst), nil
}

// of returns the period that a date is in, or "" if there is no such date or it lacks
// a part that the period needs.
func (p Period) of(year, month, day string) string {
	date, err := time.Parse("2006-1-2", year+"-"+cmp.Or(month, "1")+"-"+cmp.Or(day, "1"))
	if err != nil || p != Year && month == "" || p == Day && day == "" {
		return ""
	}
	return date.Format(periodLayouts[p])
}

// settleDates gives the dates that fit both orders the one that the others have shown.
func (t *tally) settleDates() error {
	if t.either == "" {
		return nil
	}
	if t.dayFirst == "" && t.monthFirst == "" {
		return option.Errorf("DateOrder", "every date of %s, such as %.40q, fits both the day first and the month first", t.By, t.either)
	}
	for i, value := range t.values.list {
		if dayFirst, monthFirst, found := strings.Cut(value, undecided); found && t.dayFirst != "" {
			t.values.list[i] = dayFirst
		} else if found {
			t.values.list[i] = monthFirst
		}
	}
	return nil
}
