package data

import (
	"encoding/csv"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/graph"
)

// tableDocs have the texts that a table changes, and only what it has a place for.
func tableDocs(t *testing.T) []graph.Document {
	docs := awkwardDocs(t)[:3]
	for i, text := range []string{"'=1 odd", "=1 odd", "-5 odd", "a\r\nb\nc\rd odd", "\r\n\t@ odd", "a\tb \"c\" odd", strings.Repeat("é ", 10_000) + "odd"} {
		end := len(text)
		docs = append(docs, graph.Document{ID: "-" + strings.Repeat("x", i), Text: text, Opinions: []graph.Opinion{
			{Expression: graph.Span{{Start: end - 3, End: end}}, Polarity: graph.Negative, Confidence: 0.5},
			{Target: graph.Span{{Start: 0, End: 2}}, Expression: graph.Span{{Start: end - 3, End: end - 2}, {Start: end - 1, End: end}}},
		}})
	}
	for i := range docs {
		docs[i].Fields = []graph.Field{{Name: "=note", Value: rawjson.AppendString(nil, "+1\r\n"+docs[i].ID)}}
	}
	return docs
}

func TestWrittenTablesReadBack(t *testing.T) {
	docs := tableDocs(t)
	for _, f := range []Format{CSV, TSV, Excel} {
		if back := roundTrip(t, f, docs); !reflect.DeepEqual(back, docs) {
			t.Errorf("%s: got\n%.2000q\nwant\n%.2000q", f, sketch(back), sketch(docs))
		}
	}
	texts := slices.Clone(docs)
	for i := range texts {
		texts[i].Opinions = nil
	}
	if back := mustRead(t, "a.csv", mustWrite(t, CSV, docs), ReadOptions{IgnoreOpinions: true}); !reflect.DeepEqual(back, texts) {
		t.Errorf("without opinions: %.2000q", sketch(back))
	}
}

func TestEveryRecordSurvivesATable(t *testing.T) {
	docs := mustRead(t, "a.csv", "id,review\n7,Warm pool\n7,Warm pool\n7,Warm pool\n,Damp room\n4,Kind staff\n4,Kind staff\n4,\n", ReadOptions{})
	for i := range 3 {
		docs[i].Opinions = []graph.Opinion{{Expression: graph.Span{{Start: 0, End: 4}}}, {Expression: graph.Span{{Start: 5, End: 9}}}}
	}
	if id := docs[3].ID; !strings.HasPrefix(id, "row4-") {
		t.Errorf("the made-up id is %q", id)
	}
	for _, f := range []Format{CSV, Excel} {
		if back := roundTrip(t, f, docs); !reflect.DeepEqual(back, docs) {
			t.Errorf("%s: got\n%s", f, sketch(back))
		}
	}
}

func TestGoldSurvivesATable(t *testing.T) {
	docs := readCorpus(t, "semeval22/*/dev.json", ReadOptions{})
	back := mustRead(t, "a.csv", mustWrite(t, CSV, docs), ReadOptions{})
	if !slices.EqualFunc(back, docs, func(a, b graph.Document) bool {
		return a.ID == b.ID && a.Text == b.Text && len(a.Opinions) == len(b.Opinions)
	}) {
		t.Fatalf("%d records of %d, or other ones", len(back), len(docs))
	}
	if mustWrite(t, CSV, back) != mustWrite(t, CSV, docs) {
		t.Error("the opinions differ")
	}
}

func TestTableSavedAsAWorkbook(t *testing.T) {
	docs := tableDocs(t)[:2]
	rows, err := csv.NewReader(strings.NewReader(mustWrite(t, CSV, docs))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	sheet := []any{"Sheet1"}
	for _, row := range rows {
		var cells []any
		for _, cell := range row {
			cells = append(cells, cell)
		}
		sheet = append(sheet, cells)
	}
	want := strings.ReplaceAll(sketch(docs), `\r`, "") // encoding/csv has dropped them
	if got := sketch(mustRead(t, "a.xlsx", makeWorkbook(t, sheet), ReadOptions{})); got != want {
		t.Errorf("got %s", got)
	}
}

func TestEditedTables(t *testing.T) {
	const header = "sent_id;expression;polarity;confidence;expression_offsets;text;other_fields\n"
	for _, c := range []struct{ rows, want, problem string }{
		{"a;bad;Negative;0,5;[3:6];so bad;\nb;;;;;so so;\n", "a|so bad|//bad/Negative\nb|so so", ""},
		{"a;bad;neg;;[3:6];so bad;\n" + header + "a;so;pos;;[0:2];so bad;\n", "a|so bad|//bad/Negative|//so/Positive", ""},
		{"a;bad;neg;;[3:6];so bad;\na;ok;pos;;[0:2];ok;\n", "a|so bad|//bad/Negative\na|ok|//ok/Positive", ""},
		{"a;bad;neg;;[3:6];\"so\r\nbad\";\r\n", "a|so\nbad|//bad/Negative", ""},
		{"a;bad;neg;;[4:7];\"so\nbad\";\n", "a|so\r\nbad|//bad/Negative", ""},
		{`a;bad;neg;;[3:6];so bad;"{""n"": [1, 2]}"`, "a|so bad|n=[1,2]|//bad/Negative", ""},
		{"a;sad;neg;;[3:6];so bad;\n", "a|so bad|//bad/Negative", `line 2: id "a": expression: the text at [3:6] is "bad", not "sad"`},
		{"a;bad;neg;;[3:6];so bad;\na;so;neg;;;so bad;\n", "a|so bad|//bad/Negative|//so/Negative", ""},
		{"a;bad;neg;;[3:6];so bad;\n;so;pos;;;;\n", "a|so bad|//bad/Negative|//so/Positive", ""},
		{"a;not .. good;neg;;;not so good;\n", "a|not so good|//not+good/Negative", ""},
		{"a;so;neg;;;sofa so bad;\n", "a|sofa so bad|//so/Negative", ""},
		{"a;so;neg;;;é so so;\n", "a|é so so", `line 2: id "a": expression: "so" is in the text 2 times: put one of [2:4], [5:7] in expression_offsets`},
		{"a;sad;neg;;;so bad;\n", "a|so bad", `"sad" is not in the text`},
		{"a;bad;neg;;[3:9];so bad;\n", "a|so bad", "outside the text"},
		{"a;bad;neg;;3-6;so bad;\n", "a|so bad", "not of the form"},
		{"a;bad;mixed;;[3:6];so bad;\n", "a|so bad", "polarity"},
	} {
		var problems []string
		docs := mustRead(t, "a.csv", header+c.rows, ReadOptions{OnProblem: func(p Problem) { problems = append(problems, p.Error()) }})
		said := strings.Join(problems, "\n")
		if got := sketch(docs); got != c.want || !strings.Contains(said, c.problem) || (said == "") != (c.problem == "") {
			t.Errorf("%q: got %q and %q", c.rows, got, said)
		}
	}
	if got := sketch(mustRead(t, "a.csv", header+"a;bad;neg;;[3:6];so bad;\n", ReadOptions{TextField: "expression"})); !strings.HasPrefix(got, `a|bad|polarity="neg"`) {
		t.Errorf("with an opinion's column as the text: %s", got)
	}
}
