package summary_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/extract/summary"
	"github.com/sentigraph/sentigraph/graph"
)

// review makes a record with one opinion: the text is its three parts.
func review(id, hotel, target, middle, expression string, polarity graph.Polarity) graph.Document {
	value, _ := json.Marshal(hotel)
	doc := graph.Document{ID: id, Text: target + middle + expression, Fields: []graph.Field{{Name: "hotel", Value: value}}}
	o := graph.Opinion{Expression: graph.Span{{Start: len(target + middle), End: len(doc.Text)}}, Polarity: polarity}
	if target != "" {
		o.Target = graph.Span{{End: len(target)}}
	}
	doc.Opinions = []graph.Opinion{o}
	return doc
}

func streamOf(docs []graph.Document) iter.Seq2[graph.Document, error] {
	return func(yield func(graph.Document, error) bool) {
		for i := 0; i < len(docs) && yield(docs[i], nil); i++ {
		}
	}
}

func summarize(t testing.TB, o summary.Options, docs ...graph.Document) *summary.Summary {
	t.Helper()
	s, err := summary.Summarize(t.Context(), streamOf(docs), o)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func randomReviews(n int) (docs []graph.Document) {
	random := rand.New(rand.NewPCG(1, 2))
	targets := []string{"", "the room", "Rooms", "staff", "=pool", "wifi"}
	for i := range n {
		doc := review(strconv.Itoa(i), strconv.Itoa(5*random.IntN(4)), targets[random.IntN(len(targets))],
			fmt.Sprintf(" %d is ", i), fmt.Sprint("Word", random.IntN(9)), graph.Polarities[random.IntN(3)])
		doc.Opinions[0].Confidence = float64(1+random.IntN(99)) / 100
		docs = append(docs, doc)
	}
	return docs
}

func TestRowsAgreeWithCountingDirectly(t *testing.T) {
	docs := randomReviews(600)
	s := summarize(t, summary.Options{By: "Hotel", Quotes: 2}, docs...)
	if len(s.Aspects) != 5 || s.Aspects[4].Name != summary.NoTarget || s.Opinions != len(docs) {
		t.Fatalf("%d opinions in %+v", s.Opinions, s.Aspects)
	}
	for _, a := range s.Aspects {
		var want summary.Sentiment
		var quotes []string
		byHotel, said := map[string]int{}, map[summary.Expression]int{}
		own := slices.DeleteFunc(slices.Clone(docs), func(doc graph.Document) bool {
			target := doc.Opinions[0].Target.Text(doc.Text)
			return !slices.Contains(a.Targets, target) && (target != "" || a.Name != summary.NoTarget)
		})
		slices.SortStableFunc(own, func(a, b graph.Document) int {
			return int(1000 * (b.Opinions[0].Confidence - a.Opinions[0].Confidence))
		})
		var counts [3]int
		for _, doc := range own {
			o := doc.Opinions[0]
			if counts[o.Polarity]++; counts[o.Polarity] <= 2 {
				quotes = append(quotes, doc.ID)
			}
			byHotel[data.FieldText(doc.Fields[0])]++
			said[summary.Expression{Text: strings.ToLower(o.Expression.Text(doc.Text)), Polarity: summary.Polarity(o.Polarity)}]++
		}
		if want.Add(counts[0], counts[1], counts[2]); a.Sentiment != want {
			t.Errorf("%s: %+v, want %+v", a.Name, a.Sentiment, want)
		}
		if !slices.EqualFunc(a.Quotes, quotes, func(q *summary.Quote, id string) bool { return q.ID == id }) {
			t.Errorf("%s: the quotes are not %v", a.Name, quotes)
		}
		for i, g := range a.Groups {
			if g.Value != strconv.Itoa(5*i) || g.Opinions != byHotel[g.Value] {
				t.Errorf("%s: group %d is %+v", a.Name, i, g)
			}
		}
		for e, n := range said {
			e.Count = n
			if !slices.Contains(a.Expressions, e) && slices.ContainsFunc(a.Expressions, func(x summary.Expression) bool { return x.Polarity == e.Polarity && x.Count < n }) {
				t.Errorf("%s: %v is missing from %v", a.Name, e, a.Expressions)
			}
		}
	}

	var table bytes.Buffer
	if err := s.WriteCSV(&table); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(&table).ReadAll()
	total := 0
	for _, row := range rows[1:] {
		n, _ := strconv.Atoi(row[2])
		if total += n; slices.ContainsFunc(row, func(cell string) bool { return strings.HasPrefix(cell, "=") }) {
			t.Errorf("a formula in %q", row)
		}
	}
	if err != nil || total != len(docs) {
		t.Errorf("the CSV has %d opinions (%v)", total, err)
	}
}

func TestTableSumsWhatItLeavesOut(t *testing.T) {
	var table strings.Builder
	if err := summarize(t, summary.Options{By: "hotel"}, randomReviews(600)...).WriteTable(&table, 1); err != nil {
		t.Fatal(err)
	}
	_, aspects, _ := strings.Cut(table.String(), "\naspect ")
	var sums [2]int // of aspects and of values, the row for all among them
	for _, row := range regexp.MustCompile(`(?m)^( *)\S.*?  +(\d+) `).FindAllStringSubmatch(aspects, -1) {
		n, _ := strconv.Atoi(row[2])
		sums[len(row[1])/2] += n
	}
	if got := table.String(); sums[0] != 1200 || !strings.Contains(got, "(3 more aspects)") || !strings.Contains(got, "  (3 more)") {
		t.Errorf("%v in\n%s", sums, got)
	}
}

// Newcombe (1998) gives Wilson intervals of 0.2553 to 0.3662 for 81 of 263, and 0 to
// 0.1611 for 0 of 20. Net sentiment is twice the share less 1.
func TestInterval(t *testing.T) {
	for _, c := range [][4]float64{{81, 182, 0.2553, 0.3662}, {0, 20, 0, 0.1611}} {
		var s summary.Sentiment
		s.Add(int(c[0]), int(c[1]), 0)
		for i, end := range s.Interval {
			if off := (end+1)/2 - c[2+i]; off*off > 1e-8 {
				t.Errorf("%v: %v", c, s.Interval)
			}
		}
	}
}

func TestQuoteOfALongText(t *testing.T) {
	for _, filler := range []string{"on and ", "很"} {
		doc := review("1", "", "soup", strings.Repeat(filler, 500), "awful", graph.Negative)
		doc.Text += strings.Repeat(filler, 500)
		q := summarize(t, summary.Options{Quotes: 1}, doc).Aspects[0].Quotes[0]
		if len(q.Text) > 220 || !utf8.ValidString(q.Text) || q.Parts()[1] != "awful" || strings.Count(q.Text, "…") != 2 {
			t.Errorf("%q", q.Parts())
		}
	}
}

func TestPeriods(t *testing.T) {
	for date, want := range map[string]string{"2024-03-31T10:00:00Z": "2024-03", "2024/03/01": "2024-03", " ": summary.NoValue, "01/02/2024": "", "2024-13-01": "", "2024-031": ""} {
		docs := []graph.Document{review("1", date, "bed", " ", "ok", graph.Positive)}
		s, err := summary.Summarize(t.Context(), streamOf(docs), summary.Options{By: "hotel", Period: summary.Month})
		if (err != nil) != (want == "") || err == nil && s.Groups[0].Value != want {
			t.Errorf("%q: %+v, %v", date, s, err)
		}
	}
}

func TestDatesWithTheYearLast(t *testing.T) {
	for _, c := range []struct {
		dates string
		order summary.DateOrder
		want  string
	}{
		{"2024-3-1,01/02/2015,18-02-2015 16:00", "", "2015-02 2, 2024-03 1, "},
		{"1.2.2015,2/18/2015", "", "2015-01 1, 2015-02 1, "},
		{"01/02/2015,03/02/2015", summary.DayFirst, "2015-02 2, "},
		{"01/02/2015,03/02/2015", "", "fits both the day first and the month first"},
		{"18/02/2015,02/18/2015", "", "in both orders"},
	} {
		var docs []graph.Document
		for date := range strings.SplitSeq(c.dates, ",") {
			docs = append(docs, review("1", date, "bed", " ", "ok", graph.Positive))
		}
		s, err := summary.Summarize(t.Context(), streamOf(docs), summary.Options{By: "hotel", Period: summary.Month, DateOrder: c.order})
		got := fmt.Sprint(err)
		if err == nil {
			got = ""
			for _, g := range s.Groups {
				got += fmt.Sprintf("%s %d, ", g.Value, g.Opinions)
			}
		}
		if got != c.want && (err == nil || !strings.Contains(got, c.want)) {
			t.Errorf("%s: got %q", c.dates, got)
		}
	}
}

// praiser finds each whole text to be praise.
type praiser struct{}

func (praiser) BatchBytes() int     { return 1 << 10 }
func (praiser) Fingerprint() string { return "praiser" }
func (praiser) Predict(_ context.Context, texts []string) (found [][]graph.Opinion, _ error) {
	for _, text := range texts {
		found = append(found, []graph.Opinion{{Expression: graph.Span{{End: len(text)}}}})
	}
	return found, nil
}

func TestInputExtractsOnlyFromPlainTexts(t *testing.T) {
	for _, c := range []struct {
		name, content     string
		extract           bool
		records, opinions int
	}{
		{"a.txt", strings.Repeat("fine\n", 1500), false, 1500, 1500},
		{"a.jsonl", `{"text": "my \"opinions\": [none]"}`, false, 1, 1},
		{"a.json", `[{"text": "fine", "opinions": []}]`, false, 1, 0},
		{"a.json", `[{"text": "fine", "opinions": []}]`, true, 1, 1},
		{"a.jsonl", `{"text": "` + strings.Repeat("fine ", 20000) + `", "opinions": []}`, false, 1, 0},
		{"a.jsonl", `{"text": "fine", "survey": {"opinions": [4, 5]}}`, false, 1, 1},
		{"a.txt", "fine####[]\n", false, 1, 0},
		{"a.json", `[{"data": {"text": "fine"}, "annotations": [{"result": []}]}]`, false, 1, 0},
		{"a.json", `[{"data": {"text": "fine"}, "annotations": []}]`, false, 1, 1},
		{"a.txt", "", false, 0, 0},
	} {
		in := summary.Input{Path: filepath.Join(t.TempDir(), c.name), Extract: c.extract, Model: func() (extract.Model, error) { return praiser{}, nil }}
		if err := os.WriteFile(in.Path, []byte(c.content), 0o666); err != nil {
			t.Fatal(err)
		}
		if s, err := summary.Summarize(t.Context(), in.Documents(t.Context()), summary.Options{}); err != nil || s.Records != c.records || s.Opinions != c.opinions {
			t.Errorf("%.50q: %+v, %v", c.content, s, err)
		}
	}
}

func TestInputDecidesForEachFileOfAFolder(t *testing.T) {
	const annotated = `{"text": "so bad", "opinions": [{"Polar_expression": [["bad"], ["3:6"]], "Polarity": "neg"}]}` + "\n" + `{"text": "so so"}`
	const table = "sent_id,polarity,expression_offsets,text\nrow,Negative,[3:6],so bad\n"
	for _, c := range []struct {
		files map[string]string
		want  string
	}{
		{map[string]string{"a.jsonl": annotated, "b.txt": "fine", "c.csv": table}, "bad||fine|bad"},
		{map[string]string{"a.txt": "fine", "b.jsonl": annotated, "c.jsonl": `{"text": "good"}`}, "fine|bad||good"},
		{map[string]string{"a.txt": strings.Repeat("ok\n", 1200), "b.csv": table}, strings.Repeat("ok|", 1200) + "bad"},
	} {
		loads := 0
		in := summary.Input{Path: t.TempDir(), Model: func() (extract.Model, error) { loads++; return praiser{}, nil }}
		for name, content := range c.files {
			if err := os.WriteFile(filepath.Join(in.Path, name), []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		var got []string
		for doc, err := range in.Documents(t.Context()) {
			if err != nil {
				t.Fatal(err)
			}
			expressions := ""
			for _, o := range doc.Opinions {
				expressions += o.Expression.Text(doc.Text)
			}
			got = append(got, expressions)
		}
		if joined := strings.Join(got, "|"); joined != c.want || loads != 1 {
			t.Errorf("got %.60q with %d loads of the model, want %.60q", joined, loads, c.want)
		}
	}
}

func TestEveryWrittenTableReadsBack(t *testing.T) {
	long := review("long", "a", "😍 bed", strings.Repeat(" on", 8000), " soft", graph.Positive)
	long.Opinions = append(long.Opinions, graph.Opinion{Expression: graph.Span{{Start: 5, End: 8}, {Start: 9, End: 11}}, Polarity: graph.Neutral})
	docs := append(randomReviews(20), long, review("crlf", "a", "view", "\r\n", "-bad", graph.Negative), review("quote", "a", "'=1", " ", "odd", graph.Negative))
	want := summarize(t, summary.Options{By: "hotel", Quotes: 9}, docs...)
	for _, format := range []data.Format{data.CSV, data.TSV, data.Parquet} {
		in := summary.Input{Path: filepath.Join(t.TempDir(), "opinions."+string(format))}
		if _, err := data.WriteFile(in.Path, format, streamOf(docs)); err != nil {
			t.Fatal(err)
		}
		got, err := summary.Summarize(t.Context(), in.Documents(t.Context()), summary.Options{By: "hotel", Quotes: 9})
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives another summary (%v)", format, err)
		}
	}
}

func BenchmarkSummarize(b *testing.B) {
	docs := randomReviews(100000)
	for b.Loop() {
		summarize(b, summary.Options{By: "hotel", Quotes: 3}, docs...)
	}
}
