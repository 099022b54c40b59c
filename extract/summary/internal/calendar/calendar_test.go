package calendar

import (
	"strings"
	"testing"
	"time"
)

func spell(s Span) string {
	switch {
	case s.IsZero():
		return ""
	case s.End == s.Start+1:
		return s.Start.String()
	}
	return s.Start.String() + " " + (s.End - 1).String()
}

var readings = map[string]string{
	"2024-03-31": "2024-03-31|2024/3/31|2024.03.31|2024-03-31T23:59:00-08:00|2024-03-31 10:00|2024-03-31-10:00|2024. 3. 31.|2024年3月31日|2024년 3월 31일|" +
		"20240331|20240331T101500Z|1711879200|1711879200000|1711879200.5|31 March 2024|31-Mar-24|31st Mar, 2024|March 31, 2024|Mar. 31st 2024 10:00 AM|" +
		"Sun, 31 Mar 2024 10:00:00 GMT|Sun Mar 31 10:00:00 +0000 2024|Reviewed in Spain on March 31, 2024|31/Mar/2024:10:00:00|" +
		"45382|45382.75|２０２４／３／３１|31. März 2024|31 de marzo de 2024|31 de mar. de 2024|Commenté le 31 mars 2024|31 maart 2024",
	"2024-08-01":            "1er août 2024|1 ago 2024|1º de agosto de 2024",
	"1969-12-31":            "1969-12-31",
	"2024-02-01 2024-02-29": "2024-02|2024/2|February 2024|2024年2月|02/2024|febrero de 2024",
	"2024-10-01 2024-12-31": "2024-Q4|2024Q4|2024 q4|Q4 2024",
	"2020-12-28 2021-01-03": "2020-W53",
	"2024-01-01 2024-12-31": "2024",
	"":                      "|soon|2023-02-29|2024-13-01|2024-031|2024-00-10|2021-W53|2024-Q5|Q5 2024|13/2024|0001-01-01|5|12345|31 Market 2024|1.2.3|24-03-31|2024-03-31-7",
}

func TestRead(t *testing.T) {
	for want, texts := range readings {
		for text := range strings.SplitSeq(texts, "|") {
			if dayFirst, monthFirst := Read(text); spell(dayFirst) != want || monthFirst != dayFirst {
				t.Errorf("%q is %q or %q, want %q", text, spell(dayFirst), spell(monthFirst), want)
			}
		}
	}
	for text, want := range map[string]string{
		"01/02/2024": "2024-02-01|2024-01-02", "18-02-2015 16:00": "2015-02-18|", "2/18/15 9:00": "|2015-02-18", "3. 4. 1999": "1999-04-03|1999-03-04", "31.12.99": "1999-12-31|",
	} {
		if dayFirst, monthFirst := Read(text); spell(dayFirst)+"|"+spell(monthFirst) != want {
			t.Errorf("%q is %q or %q, want %q", text, spell(dayFirst), spell(monthFirst), want)
		}
	}
}

// The names are those of date +%G-W%V, +%Y-Q%q and so on.
func TestPeriods(t *testing.T) {
	for text, want := range map[string]string{
		"2021-01-03": "2021,2021-Q1,2021-01,2020-W53,2021-01-03",
		"2024-12-30": "2024,2024-Q4,2024-12,2025-W01,2024-12-30",
		"1970-01-01": "1970,1970-Q1,1970-01,1970-W01,1970-01-01",
		"2024-06":    "2024,2024-Q2,2024-06",
	} {
		var names []string
		date, _ := Read(text)
		for _, p := range []Period{"year", "quarter", "month", "week", "day"} {
			if period := p.Of(date); !period.IsZero() {
				names = append(names, p.Name(period))
			}
		}
		if got := strings.Join(names, ","); got != want {
			t.Errorf("%s is in %s, want %s", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, texts := range readings {
		for text := range strings.SplitSeq(texts, "|") {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		date, _ := Read(text)
		if date.End != date.Start+1 {
			return
		}
		if again, _ := Read(date.Start.time().Format(time.RFC1123)); again != date {
			t.Errorf("%q is %s, which reads back as %s", text, spell(date), spell(again))
		}
	})
}
