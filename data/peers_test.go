package data

import (
	"encoding/xml"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data/internal/datatest"
	"github.com/sentigraph/sentigraph/internal/testcorpus"
)

// These tests hand our files to other people's programs, and take theirs.

func awkwardFolder(t *testing.T, name string, f Format) string {
	return makeFolder(t, map[string]string{name: mustWrite(t, f, awkwardDocs(t))})
}

// The schema is that of github.com/jsongraph/json-graph-specification.
func TestJGFPassesThePublishedSchema(t *testing.T) {
	schema := testcorpus.Path(t, "cases/jgf/json-graph-schema_v2.json")
	got := datatest.Python(t, awkwardFolder(t, "a.jgf", JGF), `
import json, sys, jsonschema
graphs = json.load(open("a.jgf"))
jsonschema.validate(graphs, json.load(open(sys.argv[1])))
print(len(graphs["graphs"]))`, schema)
	if got != "4" {
		t.Errorf("%s graphs", got)
	}
}

func TestManualLoadsGraphsIntoNetworkX(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join("..", "docs", "formats.md"))
	if err != nil {
		t.Fatal(err)
	}
	recipe := regexp.MustCompile("(?s)```python\n(.*?networkx.*?)```").FindSubmatch(manual)
	if recipe == nil {
		t.Fatal("the manual has no recipe")
	}
	got := datatest.Python(t, awkwardFolder(t, "opinions.jgf", JGF), string(recipe[1])+`
print([(len(g), g.size()) for g in graphs], graphs[2].nodes["2:4"]["label"], [e["polarity"] for *_, e in graphs[0].edges(data=True)])`)
	if want := "[(3, 2), (2, 1), (3, 2), (0, 0)] We ['Negative', 'Neutral']"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestPyarrowReadsOurParquet(t *testing.T) {
	got := datatest.Python(t, awkwardFolder(t, "a.parquet", Parquet), `
import pyarrow.parquet as pq
table = pq.read_table("a.parquet")
table.validate(full=True)
rows = table.to_pylist()
print(table.column_names, [r["stars"] for r in rows], rows[0]["opinions"][1]["confidence"], rows[2]["opinions"][0]["Polar_expression"], rows[1]["opinions"][0]["Source"], rows[3]["opinions"])`)
	want := `['sent_id', 'text', 'opinions', 'stars', 'tags', 'other_fields'] [2, -5, 1, 0] 0.875 [['not\r\nlike', 'at all'], ['9:18', '28:34']] [[], []] []`
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestReadPyarrowsParquet(t *testing.T) {
	folder := t.TempDir()
	datatest.Python(t, folder, `
import datetime as d, decimal, pyarrow as pa, pyarrow.parquet as pq
table = pa.table({
    "id": pa.array([2**63, 1], pa.uint64()),
    "review": pa.array(["café", None]).dictionary_encode(),
    "day": [d.date(2024, 2, 29), None],
    "at": pa.array([d.datetime(1969, 1, 2, 3, 4, 5, 6), None], pa.timestamp("us", "UTC")),
    "price": [decimal.Decimal("-1.50"), None],
    "score": [2.0, float("nan")],
    "blob": [b"\xff", b"a"],
    "tags": [[["a", None], [], None], []],
    "who": [{"name": "x", "ages": [1, 2]}, None],
    "map": pa.array([[("k", 1)], None], pa.map_(pa.string(), pa.int32())),
})
pq.write_table(table, "a.parquet", row_group_size=1, compression="zstd")
pq.write_table(table, "b.parquet", use_deprecated_int96_timestamps=True, data_page_version="2.0")`)
	want := `9223372036854775808|café|day="2024-02-29"|at="1969-01-02T03:04:05.000006Z"|price=-1.50|score=2.0|blob="/w=="|tags=[["a",null],[],null]|who={"name":"x","ages":[1,2]}|map=[{"key":"k","value":1}]` +
		"\n" + `1||day=null|at=null|price=null|score=null|blob="a"|tags=[]|who=null|map=null`
	docs, err := ReadAll(folder, ReadOptions{})
	if got := sketch(docs); err != nil || got != want+"\n"+want {
		t.Errorf("got\n%s\n%v", got, err)
	}
}

func TestGraphvizDrawsTextAsText(t *testing.T) {
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("needs Graphviz's dot")
	}
	docs := append(awkwardDocs(t), mustRead(t, "", `{"text":"\u0001\\"}`+"\n"+`{"text":"`+strings.Repeat("长", 30000)+`"}`, ReadOptions{})...)
	cmd := exec.CommandContext(t.Context(), "dot", "-Tsvg")
	cmd.Stdin, cmd.Stderr = strings.NewReader(mustWrite(t, DOT, docs)), t.Output()
	svg, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for decoder := xml.NewDecoder(strings.NewReader(string(svg))); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			break
		}
		if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
	for _, want := range []string{docs[0].Text, `\N meh`, "(Negative)", "holder 1", "no opinions"} {
		if !slices.Contains(texts, want) {
			t.Errorf("the picture lacks %q", want)
		}
	}
}

func TestOpenpyxlReadsOurWorkbook(t *testing.T) {
	got := datatest.Python(t, awkwardFolder(t, "a.xlsx", Excel), `
import openpyxl
rows = list(openpyxl.load_workbook("a.xlsx").active.rows)
print(len(rows), [(c.value, c.data_type) for c in (rows[3][0], rows[3][10], rows[3][11], rows[2][6])], rows[3][10].number_format, repr(rows[4][10].value))`)
	if want := `6 [('=A1', 's'), ('=1+1 was great', 's'), (-5, 'n'), (0.875, 'n')] @ '😍 We did not\r\nlike the view at all.'`; got != want {
		t.Errorf("got %s", got)
	}
}
