package summary_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract/summary"
	"github.com/sentigraph/sentigraph/graph"
)

// Each of these is an issue of its own, however they are grouped.
const (
	battery = "-battery:drains"
	login   = "-login:times out"
	search  = "-search:misses files"
	layout  = "+layout:tidy"
	verdict = "+it:great"
)

// record makes a document from fields such as "stars=4;product=Mail", and opinions such as [battery].
func record(fields string, opinions ...string) (doc graph.Document) {
	for pair := range strings.SplitSeq(fields, ";") {
		if name, value, ok := strings.Cut(pair, "="); ok {
			encoded, _ := json.Marshal(value)
			doc.Fields = append(doc.Fields, graph.Field{Name: name, Value: encoded})
		}
	}
	add := func(words string) graph.Span {
		doc.Text += words + " "
		return graph.Span{{Start: len(doc.Text) - len(words) - 1, End: len(doc.Text) - 1}}
	}
	for _, opinion := range opinions {
		target, expression, _ := strings.Cut(opinion[1:], ":")
		doc.Opinions = append(doc.Opinions, graph.Opinion{Target: add(target), Expression: add(expression), Polarity: graph.Polarities[strings.IndexByte("+-=", opinion[0])]})
	}
	doc.Text += fields
	return doc
}

// times makes n records that differ in their ids and texts.
func times(n int, fields string, opinions ...string) (docs []graph.Document) {
	for i := range n {
		doc := record(fields, opinions...)
		doc.ID, doc.Text = fmt.Sprint(fields, "#", i), fmt.Sprint(doc.Text, " #", i)
		docs = append(docs, doc)
	}
	return docs
}

func issueOf(t *testing.T, f *summary.Findings, opinion string) summary.Issue {
	t.Helper()
	i := slices.IndexFunc(f.Issues, func(issue summary.Issue) bool {
		return issue.Wordings[0].Target+":"+issue.Wordings[0].Expression == opinion[1:]
	})
	if i < 0 {
		t.Fatalf("no issue for %s in %+v", opinion, f.Issues)
	}
	return f.Issues[i]
}

func failure(t *testing.T, o summary.Options, docs ...graph.Document) string {
	t.Helper()
	_, err := summary.Summarize(t.Context(), streamOf(docs), o)
	return fmt.Sprint(err)
}

func TestIssuesCountRecords(t *testing.T) {
	s := summarize(t, summary.Options{Quotes: 9}, slices.Concat(times(5, "a=1", battery, battery), times(8, "a=2", layout, verdict), times(6, "a=3", login), times(1, "a=4"))...)
	var got []string
	for _, issue := range s.Issues {
		got = append(got, fmt.Sprint(issue.Wordings[0], " ", issue.Polarity, " ", issue.Records, issue.Opinions, issue.Share, len(issue.Quotes)))
	}
	want := []string{"login: times out negative 6 6 0.3 6", "battery: drains negative 5 10 0.25 5", "layout: tidy positive 8 8 0.4 8", "it: great <nil> 8 8 0.4 8"}
	if !slices.Equal(got, want) || s.WithoutOpinions != 1 || s.Issues[3].Name != summary.Overall || s.Changes == nil {
		t.Errorf("got %q, and %d without opinions", got, s.WithoutOpinions)
	}
}

func TestASliceHasOnlyItsOwn(t *testing.T) {
	docs := slices.Concat(times(6, "hotel=Sol;stars=1", "-room:noisy"), times(2, "hotel= SOL;stars=1.0"), times(4, "hotel=Ｓｏｌ;stars=5", layout),
		times(5, "hotel=Mar;stars=1", "-Rooms:damp"), times(1, "stars=10"))
	s := summarize(t, summary.Options{By: "hotel", AlsoBy: []string{"stars"}, Quotes: 3}, docs...)
	var got []string
	for _, g := range s.Groups {
		got = append(got, fmt.Sprint(g.Values, g.Records, g.WithoutOpinions, g.Rating.Mean))
	}
	if want := []string{"[Mar 1] 5 0 1", "[Sol 1] 8 2 1", "[Sol 5] 4 0 5", "[(none) 10] 1 1 10"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if share := issueOf(t, s.Groups[1].Findings, "-room:noisy").Share; share != 0.75 {
		t.Errorf("the share is %v", share)
	}
	for _, table := range []summary.Table{summary.AspectTable, summary.SliceTable} {
		var csv strings.Builder
		if err := s.WriteCSVOf(&csv, table); err != nil || !strings.Contains(csv.String(), "Mar,1,") {
			t.Fatalf("%v in\n%s", err, &csv)
		}
		for line := range strings.Lines(csv.String()) {
			if strings.Contains(line, "Mar,1,") != strings.Contains(line, "damp") || strings.Contains(line, "Sol,1,") != strings.Contains(line, "noisy") {
				t.Errorf("%s: another slice's words are in %s", table, line)
			}
		}
	}
}

func TestWhere(t *testing.T) {
	docs := slices.Concat(times(1, "app=Mail;stars=1;v=5.1;date=2024-03-31T10:00:00Z"), times(2, "app=MAIL;stars=10;v=5.10;date=13/04/2024"),
		times(4, "app=Maps;stars=2.0;date=01/02/2023"), times(8, "stars=n/a"))
	for conditions, want := range map[string]string{
		"app=mail": "3", "App = Mail&app=Maps": "7", "app=Mail&stars=1": "1", "app!=Mail": "12", "app=": "8", "app=(none)": "8", "stars=2": "4", "v=5.1": "1",
		"stars<=2": "5", "stars>2": "2", "date=2024": "3", "date=2024-Q1": "1", "date<=2024-03": "5", "date>2024-03-31": "2", "date>=2024-01-01&date<2024-04": "1",
		"date=2023-01": "depends on the order", "ap=Mail": `no field "ap"`, "app=Male": `values such as ["Mail" "MAIL" "Maps"]`, "app": "FIELD=VALUE", "app<Mail": "needs a number",
	} {
		var o summary.Options
		got := ""
		for text := range strings.SplitSeq(conditions, "&") {
			c, err := summary.ParseCondition(text)
			if o.Where = append(o.Where, c); err != nil {
				got = err.Error()
			}
		}
		if s, err := summary.Summarize(t.Context(), streamOf(docs), o); got == "" && err != nil {
			got = err.Error()
		} else if got == "" {
			got = fmt.Sprint(s.Records)
		}
		if got != want && (len(want) < 3 || !strings.Contains(got, want)) {
			t.Errorf("%s: got %s, want %s", conditions, got, want)
		}
	}
}

func TestWhereOrdersWrittenRatings(t *testing.T) {
	low := summary.Options{Where: []summary.Condition{{Field: "rating", Relation: summary.AtMost, Value: "2"}}}
	s := summarize(t, low, record("rating=1 star"), record("rating=2"), record("rating=4 stars"), record("rating=n/a"), record("rating=poor"))
	if want := `In 1 record, rating cannot be compared with 2, as "poor" cannot. Those are left out.`; s.Records != 2 || !slices.Equal(s.Notes, []string{want}) {
		t.Errorf("got %d records, and the notes %q", s.Records, s.Notes)
	}
}

func TestAPeriodNeedsItsField(t *testing.T) {
	for also, want := range map[string]string{"": `needs a field of dates, and app has values such as "Mail"`, "date": `date is "week 7"`} {
		o := summary.Options{By: "app", AlsoBy: []string{also}, Period: summary.Month}
		if got := failure(t, o, record("app=Mail;date=week 7")); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzParseCondition(f *testing.F) {
	f.Add("date <= 2024-Q1")
	f.Add("a==b=c")
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := summary.ParseCondition(text); err == nil && (!strings.Contains(text, c.Field) || !strings.Contains(text, c.Value) || c.Field == "") {
			t.Errorf("%q is %#v", text, c)
		}
	})
}

func quarterly() summary.Options {
	return summary.Options{By: "date", AlsoBy: []string{"app"}, Period: summary.Quarter, Quotes: 3}
}

// twoApps has battery complaints in Mail from the third quarter, and none of login in the fourth.
func twoApps() (docs []graph.Document) {
	for quarter, date := range []string{"2024-02-01", "1 May 2024", "20240801", "2024-10-20"} {
		drained, lockedOut := []int{1, 2, 30, 40}[quarter], []int{12, 12, 12, 0}[quarter]
		docs = slices.Concat(docs, times(drained, "app=Mail;stars=1;date="+date, battery), times(100-drained, "app=Mail;stars=5;date="+date, layout),
			times(lockedOut, "app=Maps;stars=2;date="+date, login), times(10, "app=Maps;stars=3;date="+date, search), times(90-lockedOut, "app=Maps;stars=4;date="+date))
	}
	return docs
}

func TestChanges(t *testing.T) {
	s := summarize(t, quarterly(), append(twoApps(), times(9, "app=Mail;date=n/a", battery)...)...)
	c := s.Changes[0]
	if c.Name != issueOf(t, &s.Findings, battery).Name || c.Series != "Mail" || c.ShareBefore != 0.11 || c.ShareLast != 0.4 || c.Since != "2024-Q3" ||
		c.Trend[3] != (summary.Point{Period: "2024-Q4", Records: 40, Of: 100}) || !strings.Contains(c.Quotes[0].Text, "2024-10-20") {
		t.Errorf("the first change is %+v", c)
	}
	if s.Comparison.Tests != 8 || math.Abs(c.P/c.UncorrectedP-8) > 1e-9 || s.Comparison.Before.Records != 600 {
		t.Errorf("p is %v from %v, in %+v", c.P, c.UncorrectedP, *s.Comparison)
	}
	fell := slices.IndexFunc(s.Changes, func(c summary.Change) bool { return c.Series == "Maps" })
	if fell < 0 || s.Changes[fell].ShareLast != 0 || len(s.Changes[fell].Quotes) != 3 {
		t.Errorf("login did not fall in %+v", s.Changes)
	}
	for _, c := range s.Changes {
		if c.Name == issueOf(t, &s.Findings, search).Name {
			t.Errorf("a steady issue changed: %+v", c)
		}
	}
	if !slices.ContainsFunc(s.Notes, func(note string) bool { return strings.Contains(note, "2024-Q4 may be partial") }) {
		t.Errorf("the notes are %q", s.Notes)
	}
}

func TestNotesSayWhatIsInDoubt(t *testing.T) {
	for want, docs := range map[string][]graph.Document{
		"2025-Q1 has only 2 records, so the last period is taken to start with 2024-Q4": append(twoApps(), times(2, "date=2025-01-01")...),
		`In 3 records, date is no date, as in record date=soon#0: "soon"`:               append(twoApps(), times(3, "date=soon")...),
		`In 2 records, stars is no rating or is off the scale, as "0" is`:               append(twoApps(), record("stars=0"), record("stars=good"), record("stars=N/A")),
		"The dates are in 1 quarter":                                                    times(3, "app=a;date=2024-01-01", battery),
		"With 3 records in 2024-Q2, only a very large change":                           append(times(3, "app=a;date=2024-06-30", battery), times(4, "date=2024-01-01")...),
	} {
		if s := summarize(t, quarterly(), docs...); !strings.Contains(strings.Join(s.Notes, "\n"), want) {
			t.Errorf("got %q, want %q", s.Notes, want)
		}
	}
}

// The issues are 40 with shares that fall as a real corpus's do.
func TestPlantedChangeIsFoundAndChanceIsNot(t *testing.T) {
	const runs = 40
	random := rand.New(rand.NewPCG(3, 4))
	var opinions []string
	word := func() (letters string) {
		for range 7 {
			letters += string(rune('a' + random.IntN(26)))
		}
		return letters
	}
	for range 40 {
		opinions = append(opinions, "-"+word()+":"+word())
	}
	found, falseAlarms := 0, 0
	for run := range 2 * runs {
		var docs []graph.Document
		isPlanted := run < runs/4
		for i := range 2000 {
			var said []string
			for rank, opinion := range opinions {
				if random.Float64() < 0.15/float64(rank+1) || isPlanted && i < 30 && rank == 30 {
					said = append(said, opinion)
				}
			}
			docs = append(docs, record([]string{"date=2024-03", "date=2024-03", "date=2024-02", "date=2024-01"}[i/500], said...))
		}
		s := summarize(t, summary.Options{By: "date", Period: summary.Month}, docs...)
		if !isPlanted {
			falseAlarms += min(len(s.Changes), 1)
		} else if len(s.Changes) > 0 && s.Changes[0].Name == issueOf(t, &s.Findings, opinions[30]).Name {
			found++
		}
	}
	if found < 9 || falseAlarms > 3 {
		t.Errorf("found %d of 10, with false alarms in %d of 70", found, falseAlarms)
	}
}

func TestEffectsHoldOtherIssuesEqual(t *testing.T) {
	// Search goes with battery, and costs nothing itself.
	var docs []graph.Document
	for _, off := range []float64{-0.5, 0.5} {
		stars := func(mean float64) string { return fmt.Sprint("Star Rating=", mean+off, " stars") }
		docs = slices.Concat(docs, times(30, stars(4.5), verdict), times(20, stars(2.5), battery, search), times(5, stars(2.5), battery),
			times(5, stars(4.5), search), times(5, stars(1.5), login), times(4, "Star Rating=", battery))
	}
	s := summarize(t, summary.Options{}, docs...)
	for opinion, want := range map[string][3]float64{battery: {2.5, -2, 2 * 50.0 / 130}, search: {2.9, 0, 0}, login: {1.5, -3, 3 * 10.0 / 130}} {
		r := issueOf(t, &s.Findings, opinion).Rating
		if r.Estimate == nil || math.Abs(r.Mean-want[0])+math.Abs(r.Effect-want[1])+math.Abs(r.Cost-want[2]) > 1e-3 || r.Interval[0] > want[1] || r.Interval[1] < want[1] {
			t.Errorf("%s: %+v, %+v", opinion, r, r.Estimate)
		}
	}
	if costly := s.Costliest(); len(costly) != 2 || costly[0].Name != issueOf(t, &s.Findings, battery).Name {
		t.Errorf("the costliest are %+v", costly)
	}
}

func TestWhichFieldIsTheRating(t *testing.T) {
	for fields, want := range map[string]string{"score=4;stars=2": "stars", "score=412": "", "score=0.9": "", "rating=good;Score=4": "Score", "marks=4": ""} {
		if s := summarize(t, summary.Options{}, record(fields)); s.RatingField != want {
			t.Errorf("%s: got %q", fields, s.RatingField)
		}
	}
	for name, want := range map[string]string{"marks": "<nil>", "mark": `no field "mark"`, "app": `needs numbers, and app has ["Mail"]`} {
		if got := failure(t, summary.Options{Rating: name}, record("marks=40;app=Mail")); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestRecordsHaveTheirRows(t *testing.T) {
	docs := slices.Concat(times(5, "issue=own", battery, layout), times(1, "issue=own"), times(1, "issue=own", battery, battery, layout))
	for _, format := range []data.Format{data.JSONL, data.Parquet, data.CSV, data.Excel} {
		path := filepath.Join(t.TempDir(), "records."+strings.Replace(string(format), "excel", "xlsx", 1))
		s := summarize(t, summary.Options{Records: func(docs iter.Seq2[graph.Document, error]) error {
			written, err := data.WriteFile(path, format, docs)
			if written.Dropped != "" {
				t.Errorf("%s dropped %s", format, written.Dropped)
			}
			return err
		}}, docs...)
		back, err := data.ReadAll(path, data.ReadOptions{})
		if err != nil || len(back) != len(docs) {
			t.Fatalf("%s: %d records (%v)", format, len(back), err)
		}
		field := func(fields []graph.Field, name string) string {
			if i := data.FindField(fields, name); i >= 0 {
				return data.FieldText(fields[i])
			}
			return ""
		}
		if got := field(back[0].Fields, "overall_polarity") + "," + field(back[5].Fields, "overall_polarity") + "," + field(back[6].Fields, "overall_polarity"); got != "Mixed,,Negative" {
			t.Errorf("%s: the polarities are %s", format, got)
		}
		labels, own, want := back[6].Opinions[2].Fields, "issue", "layout,"+issueOf(t, &s.Findings, layout).Name
		if format == data.CSV || format == data.Excel { // a table's other columns are read from a record's first row
			labels, own, want = back[6].Fields, "input_issue", "battery,"+issueOf(t, &s.Findings, battery).Name
		}
		if got := field(labels, "aspect") + "," + field(labels, "issue"); got != want || field(back[6].Fields, own) != "own" {
			t.Errorf("%s: got %s in %s", format, got, back[6].Fields)
		}
	}
}

func TestWorkbook(t *testing.T) {
	s := summarize(t, quarterly(), append(twoApps(), times(200, "app==1+1\x01;date=2024-01-01", "-=cmd():"+strings.Repeat("no ", 12000))...)...)
	var file bytes.Buffer
	if err := s.WriteWorkbook(&file); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(&file)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(book.GetSheetList()); got != fmt.Sprint(summary.Tables()) {
		t.Errorf("the sheets are %s", got)
	}
	for cell, want := range map[string]string{"issues!D2": "20.00%", "groups!B2": "=1+1\ufffd", "groups!C2": "200", "slices!A2": "(all)", "about!B2": "1000"} {
		sheet, place, _ := strings.Cut(cell, "!")
		formula, _ := book.GetCellFormula(sheet, place)
		if got, err := book.GetCellValue(sheet, place); got != want || formula != "" || err != nil {
			t.Errorf("%s is %q, want %q (%v)", cell, got, want, err)
		}
	}
}
