// Package calendar reads the dates that files have, and names their periods.
//
// It reads 2024-03-31, 2024/3/31, 2024. 3. 31., 2024年3月31日 and 20240331; 31/03/2024,
// 3-31-2024 and 31.3.24; dates with a month's name, such as "Sun, 31 Mar 2024", "March 31st,
// 2024" and "31 de marzo de 2024"; Unix times in seconds or milliseconds, as UTC; spreadsheets'
// day numbers from 1982 to 2036, such as 45382; and the longer spans 2024, 2024-03, 03/2024,
// "March 2024", 2024-Q1, "Q1 2024" and 2024-W13. A time of day and its zone are ignored.
package calendar

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"
)

// A Day is counted from 1970-01-01.
type Day int32

const secondsPerDay = 24 * 60 * 60

func dayOf(t time.Time) Day { return Day(t.Unix() / secondsPerDay) }

func (d Day) time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

func (d Day) String() string { return d.time().Format(time.DateOnly) }

// A Span is the days from Start to before End. The zero Span is no date.
type Span struct{ Start, End Day }

// IsZero reports whether there is no date.
func (s Span) IsZero() bool { return s == Span{} }

// Contains reports whether all of other is in s.
func (s Span) Contains(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// A Period is "year", "quarter", "month", "week" or "day". Weeks are those of ISO 8601.
type Period string

// Of returns the period that a span is in, or the zero Span if it is not in just one.
func (p Period) Of(s Span) Span {
	if s.IsZero() {
		return s
	}
	t := s.Start.time()
	var period Span
	switch p {
	case "year":
		period = months(t.Year(), 1, 12)
	case "quarter":
		period = months(t.Year(), (int(t.Month())-1)/3*3+1, 3)
	case "month":
		period = months(t.Year(), int(t.Month()), 1)
	case "week":
		monday := s.Start - Day(t.Weekday()+6)%7
		period = Span{monday, monday + 7}
	case "day":
		period = Span{s.Start, s.Start + 1}
	}
	if !period.Contains(s) {
		return Span{}
	}
	return period
}

// Name spells a period so that the order of names is that of time.
func (p Period) Name(period Span) string {
	t := period.Start.time()
	switch p {
	case "year":
		return t.Format("2006")
	case "quarter":
		return fmt.Sprintf("%04d-Q%d", t.Year(), (t.Month()+2)/3)
	case "month":
		return t.Format("2006-01")
	case "week":
		year, week := t.ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week)
	}
	return period.Start.String()
}

var monthName = `(` + strings.Join(monthNames[:], "|") + `)\.?`

var (
	yearFirst   = regexp.MustCompile(`^(\d{4})(?:$|(?:[-/.年년]) ?(\d\d?)(?:[月월]?$|[-/.月월] ?(\d\d?)(?:$|[^-/.\d]|[-.]\d\d:|\.$|\. )))`)
	yearLast    = regexp.MustCompile(`^(\d\d?)(?:-(\d\d?)-(\d{4})|[/.] ?(\d\d?)[/.] ?(\d{4}|\d\d))(?:$|[^./\d])`)
	compact     = regexp.MustCompile(`^((?:19|20)\d\d)(\d\d)(\d\d)(?:$|t?\d{6}|\s)`)
	unixTime    = regexp.MustCompile(`^(\d{9,10})(?:\d{3})?(?:\.\d+)?$`)
	dayNumber   = regexp.MustCompile(`^([34]\d{4})(?:[.,]\d+)?$`)
	numbered    = regexp.MustCompile(`^(\d{4})[- ]?([qw])(\d\d?)$`)
	quarterYear = regexp.MustCompile(`^q(\d)[-/ ](\d{4})$`)
	monthYear   = regexp.MustCompile(`^(\d\d?)[-/](\d{4})$`)
	dayAndMonth = regexp.MustCompile(`\b(\d\d?)(?:st|nd|rd|th|er|º|\.)?(?: de)?[- /]` + monthName + `(?:,| de)?[- /](\d{4}|\d\d)\b`)
	monthAndDay = regexp.MustCompile(`\b` + monthName + ` +(?:de |(\d\d?)(?:st|nd|rd|th)?,? (?:\d\d:\d\d:\d\d (?:\S+ )?)?)?(\d{4})\b`)
)

// Read returns what a text means if the day comes before the month, and if it comes
// after. They differ only for numbers with the year last.
func Read(text string) (dayFirst, monthFirst Span) {
	const longest = 100
	if len(text) > longest {
		return Span{}, Span{}
	}
	text = strings.ToLower(strings.TrimSpace(width.Fold.String(text)))
	if m := yearLast.FindStringSubmatch(text); m != nil {
		year, second := m[3]+m[5], m[2]+m[4]
		return date(year, second, m[1]), date(year, m[1], second)
	}
	span := readUnambiguous(text)
	return span, span
}

func readUnambiguous(text string) Span {
	if m := yearFirst.FindStringSubmatch(text); m != nil {
		return date(m[1], m[2], m[3])
	}
	if m := compact.FindStringSubmatch(text); m != nil {
		return date(m[1], m[2], m[3])
	}
	if m := unixTime.FindStringSubmatch(text); m != nil {
		seconds, _ := strconv.ParseInt(m[1], 10, 64) // ten digits at most
		day := Day(seconds / secondsPerDay)
		return Span{day, day + 1}
	}
	if m := dayNumber.FindStringSubmatch(text); m != nil {
		const unixEpoch = 25569
		day := Day(number(m[1]) - unixEpoch)
		return Span{day, day + 1}
	}
	if m := numbered.FindStringSubmatch(text); m != nil {
		return quarterOrWeek(number(m[1]), m[2], number(m[3]))
	}
	if m := quarterYear.FindStringSubmatch(text); m != nil {
		return quarterOrWeek(number(m[2]), "q", number(m[1]))
	}
	if m := monthYear.FindStringSubmatch(text); m != nil {
		return date(m[2], m[1], "")
	}
	if m := dayAndMonth.FindStringSubmatch(text); m != nil {
		return date(m[3], m[2], m[1])
	}
	if m := monthAndDay.FindStringSubmatch(text); m != nil {
		return date(m[3], m[1], m[2])
	}
	return Span{}
}

// number reads digits, or the name of a month.
func number(s string) int {
	n, err := strconv.Atoi(s)
	if err != nil {
		return monthNumber(s)
	}
	return n
}

// date returns the day, or the month or year if what follows is empty.
func date(year, month, day string) Span {
	y, m, d := number(year), number(month), number(day)
	if len(year) == 2 {
		y = 1969 + (y+31)%100 // as POSIX has it
	}
	t := time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC)
	switch {
	case y < 1000: // as in 0001-01-01, which programs write for no date
		return Span{}
	case month == "":
		return months(y, 1, 12)
	case m < 1 || m > 12 || day != "" && t.Day() != d:
		return Span{}
	case day == "":
		return months(y, m, 1)
	}
	return Span{dayOf(t), dayOf(t) + 1}
}

func months(year, first, count int) Span {
	start := time.Date(year, time.Month(first), 1, 0, 0, 0, 0, time.UTC)
	return Span{dayOf(start), dayOf(start.AddDate(0, count, 0))}
}

func quarterOrWeek(year int, letter string, n int) Span {
	if year < 1000 {
		return Span{}
	}
	if letter == "q" && n >= 1 && n <= 4 {
		return months(year, 3*n-2, 3)
	}
	day := dayOf(time.Date(year, time.January, 4+7*(n-1), 0, 0, 0, 0, time.UTC)) // 4 January is in week 1
	if y, _ := day.time().ISOWeek(); letter == "w" && y == year {
		return Period("week").Of(Span{day, day + 1})
	}
	return Span{}
}
