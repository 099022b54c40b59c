package experiment

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/sentigraph/sentigraph/eval"
)

func testTable() *Table {
	score := func(set string, sf1s ...float64) Score {
		s := Score{Set: set, TrainedOn: []string{"a", "b"}}
		for _, sf1 := range sf1s {
			s.Cells = append(s.Cells, Cell{Report: eval.Report{SF1: sf1}})
		}
		return s
	}
	t := &Table{Sets: []string{"set_a", "ø"}, Rows: []Row{
		{System: "new", Training: "a, b", Scores: []Score{score("set_a", 0.5, 0.6, 0.7), score("ø", 0.4, 0.3, 0.2)}},
		{System: "old", Training: "pretrained", Scores: []Score{score("set_a", 0.25), score("ø", 1)}},
	}}
	t.summarize()
	return t
}

// The first row's seeds have equal means over the sets, so its mean does not deviate.
func TestMarkdownAndLaTeX(t *testing.T) {
	var got bytes.Buffer
	check(t, testTable().WriteMarkdown(&got))
	check(t, testTable().WriteLaTeX(&got))
	const want = `| system | trained on |       set_a |           ø |       mean |
| ------ | ---------- | ----------: | ----------: | ---------: |
| new    | a, b       | 60.0 ± 10.0 | 30.0 ± 10.0 | 45.0 ± 0.0 |
| old    | pretrained |        25.0 |       100.0 |       62.5 |
\begin{tabular}{llrrr}
\toprule
system & trained on & set\_a & ø & mean \\
\midrule
new & a, b & 60.0 $\pm$ 10.0 & 30.0 $\pm$ 10.0 & 45.0 $\pm$ 0.0 \\
old & pretrained & 25.0 & 100.0 & 62.5 \\
\bottomrule
\end{tabular}
`
	if got.String() != want {
		t.Errorf("got\n%s", &got)
	}
}

func TestCSV(t *testing.T) {
	var b bytes.Buffer
	check(t, testTable().WriteCSV(&b))
	records, err := csv.NewReader(&b).ReadAll()
	check(t, err)
	deviation, err := strconv.ParseFloat(records[1][6], 64)
	check(t, err)
	if len(records) != 5 || records[1][1] != "a, b" || math.Abs(deviation-0.1) > 1e-12 ||
		!slices.Equal(records[3], []string{"old", "pretrained", "a + b", "set_a", "1", "0.25", "", "false"}) {
		t.Errorf("got %q", records)
	}
}

func TestHeatMapPutsEachNumberBesideItsNames(t *testing.T) {
	var b bytes.Buffer
	check(t, testTable().WriteHeatMap(&b, "svg"))
	type label struct {
		X    float64 `xml:"x,attr"`
		Y    float64 `xml:"y,attr"`
		Text string  `xml:",chardata"`
	}
	var svg struct {
		Labels []label `xml:"g>text"`
	}
	check(t, xml.Unmarshal(b.Bytes(), &svg))
	find := func(text string) label {
		i := slices.IndexFunc(svg.Labels, func(l label) bool { return l.Text == text })
		if i < 0 {
			t.Fatalf("no %q among %v", text, svg.Labels)
		}
		return svg.Labels[i]
	}
	for _, c := range [][3]string{{"60.0", "new, a, b", "set_a"}, {"30.0", "new, a, b", "ø"}, {"25.0", "old, pretrained", "set_a"}} {
		if number := find(c[0]); math.Abs(number.Y-find(c[1]).Y) > 8 || math.Abs(number.X-find(c[2]).X) > 15 {
			t.Errorf("%s is at %v, away from %v or %v", c[0], number, find(c[1]), find(c[2]))
		}
	}
}
