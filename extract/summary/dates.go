package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sentigraph/sentigraph/extract/summary/internal/calendar"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/plural"
)

// A timeline ranks records by period. Those without one rank last, as [NoValue].
type timeline struct {
	ranking
	periods []calendar.Span // that have records
	end     calendar.Day    // the day after the last date
}

// A dateColumn is a column with what each value means in each order.
type dateColumn struct {
	*column
	period   calendar.Period
	readings []reading
}

// A reading is zero in an order in which the value is no date, or is longer than a period.
type reading struct{ dayFirst, monthFirst calendar.Span }

func readDate(value string, order DateOrder) reading {
	dayFirst, monthFirst := calendar.Read(value)
	switch order {
	case DayFirst:
		return reading{dayFirst, dayFirst}
	case MonthFirst:
		return reading{monthFirst, monthFirst}
	}
	return reading{dayFirst, monthFirst}
}

// dateColumn returns the compared column that has the most dates or, failing that, has digits.
func (t *tally) dateColumn() (best dateColumn) {
	most := -1
	for _, c := range t.compared {
		d, score := dateColumn{c, calendar.Period(t.Period), make([]reading, len(c.counts))}, 0
		for i, value := range c.values.list {
			r := readDate(value, t.DateOrder)
			if d.period.Of(cmp.Or(r.dayFirst, r.monthFirst)).IsZero() {
				continue
			}
			d.readings[i], score = r, score+c.counts[i]
			if _, isNumber := parseNumber(value); !isNumber { // a number may be an id
				score += c.counts[i]
			}
		}
		if score > most || most == 0 && !best.hasDigits() {
			best, most = d, score
		}
	}
	return best
}

func (c *column) hasDigits() bool {
	return slices.ContainsFunc(c.values.list, func(value string) bool { return strings.ContainsFunc(value, unicode.IsDigit) })
}

// unread counts the records whose value is no date, and returns the first such value.
func (d dateColumn) unread() (records, first int) {
	for i, r := range d.readings {
		if r == (reading{}) && !isPlaceholder(d.values.list[i]) {
			records, first = records+d.counts[i], cmp.Or(first, i)
		}
	}
	return records, first
}

// checkMostAreDates allows a tenth that are not.
func (d dateColumn) checkMostAreDates() error {
	unread, first := d.unread()
	if 10*unread <= len(d.valueOf) {
		return nil
	}
	if !d.hasDigits() {
		return option.Errorf("Period", "a period needs a field of dates, and %s has values such as %.40q", d.name, d.values.list[first])
	}
	return fmt.Errorf("record %s: %s is %.40q, and to be put in a %s it must be a date such as 2024-03-31, 31 March 2024, or 31/03/2024 in the file's order",
		d.firstIDs[first], d.name, d.values.list[first], d.period)
}

// isDayFirst goes by the dates that fit only one order.
func (d dateColumn) isDayFirst() (bool, error) {
	var dayFirst, monthFirst, either string
	for i, r := range d.readings {
		switch value := d.values.list[i]; {
		case d.period.Of(r.dayFirst) == d.period.Of(r.monthFirst):
		case r.monthFirst.IsZero():
			dayFirst = cmp.Or(dayFirst, value)
		case r.dayFirst.IsZero():
			monthFirst = cmp.Or(monthFirst, value)
		default:
			either = cmp.Or(either, value)
		}
	}
	switch {
	case dayFirst != "" && monthFirst != "":
		return false, fmt.Errorf("the dates of %s are in both orders: %.40q and %.40q", d.name, dayFirst, monthFirst)
	case either != "" && dayFirst == "" && monthFirst == "":
		return false, option.Errorf("DateOrder", "every date of %s, such as %.40q, fits both the day first and the month first", d.name, either)
	}
	return dayFirst != "", nil
}

func (a *analysis) readDates(d dateColumn) error {
	isDayFirst, err := d.isDayFirst()
	if err = cmp.Or(d.checkMostAreDates(), err); err != nil {
		return err
	}
	if unread, first := d.unread(); unread > 0 {
		a.note("In %s, %s is no date, as in record %s: %.40q. Those are in no period.", plural.Count(unread, "record"), d.name, d.firstIDs[first], d.values.list[first])
	}
	line := &timeline{ranking: ranking{name: d.name}}
	periods := make([]calendar.Span, len(d.readings))
	for i, r := range d.readings {
		date := r.monthFirst
		if isDayFirst {
			date = r.dayFirst
		}
		periods[i], line.end = d.period.Of(date), max(line.end, date.End)
	}
	byStart := func(a, b calendar.Span) int { return cmp.Compare(a.Start, b.Start) }
	line.periods = slices.DeleteFunc(slices.Clone(periods), calendar.Span.IsZero)
	slices.SortFunc(line.periods, byStart)
	line.periods = slices.Clone(slices.Compact(line.periods))
	for _, period := range line.periods {
		line.values = append(line.values, d.period.Name(period))
	}
	line.values = append(line.values, NoValue)
	ranks := make([]int32, len(periods))
	for i, period := range periods {
		rank := len(line.periods)
		if !period.IsZero() {
			rank, _ = slices.BinarySearchFunc(line.periods, period, byStart)
		}
		ranks[i] = int32(rank)
	}
	line.rankOf = byRecord(d.column, ranks, a.records())
	a.dates = line
	return nil
}

func (a *analysis) note(format string, args ...any) {
	a.notes = append(a.notes, fmt.Sprintf(format, args...))
}
