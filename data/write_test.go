package data

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data/internal/choose"
	"github.com/sentigraph/sentigraph/graph"
)

// awkwardJSONL has texts and ids that mean something to some format, and opinions
// that share and overlap spans.
const awkwardJSONL = `{"sent_id":"../../x","text":"The <b>\"deluxe\"</b> room &amp; bar \\N meh","stars":2,"tags":["a"],"opinions":[` +
	`{"Target":[["<b>\"deluxe\"</b> room"],["4:24"]],"Polar_expression":[["\\N meh"],["35:41"]],"Polarity":"Negative","Intensity":"Slight","confidence":0.25},` +
	`{"Target":[["room &amp; bar"],["20:34"]],"Polar_expression":[["\\N meh"],["35:41"]],"Polarity":"Neutral","confidence":0.875}]}
{"sent_id":"=A1","text":"=1+1 was great","stars":-5,"tags":"@b","opinions":[{"Target":[["=1+1"],["0:4"]],"Polar_expression":[["great"],["9:14"]],"Polarity":"Positive"}]}
{"sent_id":"=a1","text":"😍 We did not\r\nlike the view at all.","stars":1,"tags":{"c":1},"opinions":[{"Source":[["We"],["2:4"]],"Target":[["the view"],["19:27"]],"Polar_expression":[["not\r\nlike","at all"],["9:18","28:34"]],"Polarity":"Negative","Intensity":"Strong"}]}
{"sent_id":"","text":"","stars":0,"tags":true}
`

func awkwardDocs(t testing.TB) []graph.Document {
	return mustRead(t, "", awkwardJSONL, ReadOptions{Strict: true})
}

// roundTrip goes through a file, or a folder, that has to be recognised unnamed.
func roundTrip(t *testing.T, f Format, docs []graph.Document) []graph.Document {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out")
	if _, err := WriteFile(path, f, streamOf(docs)); err != nil {
		t.Fatal(err)
	}
	back, err := ReadAll(path, ReadOptions{Strict: true})
	if err != nil {
		t.Fatal(err)
	}
	return back
}

func TestRoundTrip(t *testing.T) {
	numbered := mustRead(t, "", `{"id":7,"text":"a"}`, ReadOptions{})
	for _, f := range []Format{SemEval, JSONL, Parquet, Brat, LabelStudio} {
		for _, docs := range [][]graph.Document{awkwardDocs(t), numbered, nil} {
			if back := roundTrip(t, f, docs); !reflect.DeepEqual(back, docs) {
				t.Errorf("%s: got\n%s\nwant\n%s", f, mustWrite(t, JSONL, back), mustWrite(t, JSONL, docs))
			}
		}
	}
}

func TestGoldSurvivesAnnotationTools(t *testing.T) {
	gold := readCorpus(t, "semeval22/*/*.json", ReadOptions{})
	if os.Getenv("SENTIGRAPH_REQUIRE_CORPORA") == "" {
		gold = readCorpus(t, "semeval22/*/dev.json", ReadOptions{}) // brat takes two files a record
	}
	if back := roundTrip(t, Brat, gold); !reflect.DeepEqual(back, gold) {
		t.Error("brat changed the gold")
	}
	for _, doc := range gold {
		for i := range doc.Opinions {
			doc.Opinions[i].Fields = nil
		}
	}
	for _, f := range []Format{LabelStudio, Parquet} {
		if back := roundTrip(t, f, gold); !reflect.DeepEqual(back, gold) {
			t.Errorf("%s changed the gold", f)
		}
	}
}

func TestASTECorporaRoundTrip(t *testing.T) {
	for f, pattern := range map[Format]string{ASTEList: "polish-aste/hotels/valid.txt", ASTERange: "dmaste/home/dev.txt"} {
		docs := readCorpus(t, pattern, ReadOptions{})
		for i := range docs {
			docs[i].Fields = nil
		}
		if back := roundTrip(t, f, docs); !reflect.DeepEqual(back, docs) {
			t.Errorf("%s changed %s", f, pattern)
		}
	}
}

func TestWriteASTE(t *testing.T) {
	var out strings.Builder
	summary, err := WriteAll(&out, ASTE, streamOf(awkwardDocs(t)[2:3]))
	if want := "😍 We did not like the view at all .####[([5, 6], [3, 4, 7, 8], 'NEG')]\n"; err != nil || out.String() != want {
		t.Errorf("%q, %v", out.String(), err)
	}
	if want := "holders (1), intensities (1), ids (1), records' other fields (1)"; summary.Dropped != want {
		t.Errorf("dropped %q", summary.Dropped)
	}
}

func TestWriteCSV(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(mustWrite(t, CSV, awkwardDocs(t)))).ReadAll()
	if err != nil || len(rows) != 6 {
		t.Fatal(rows, err)
	}
	for i, want := range map[int]string{
		0: "sent_id|holder|target|expression|polarity|intensity|confidence|holder_offsets|target_offsets|expression_offsets|text|stars|tags|other_fields",
		2: `../../x||room &amp; bar|\N meh|Neutral|Standard|0.875||[20:34]|[35:41]|The <b>"deluxe"</b> room &amp; bar \N meh|2|["a"]|`,
		3: "'=A1||'=1+1|great|Positive|Standard|||[0:4]|[9:14]|'=1+1 was great|-5|'@b|",
		5: "|||||||||||0|true|",
	} {
		if got := strings.Join(rows[i], "|"); got != want {
			t.Errorf("row %d is %s", i, got)
		}
	}
}

func TestFieldsThatComeLateAreKept(t *testing.T) {
	const opinions = `"text":"a","opinions":[{"Polar_expression":[["a"],["0:1"]],"Polarity":"pos"}]`
	docs := mustRead(t, "", strings.Repeat(`{"id":1,"n":1,`+opinions+"}\n", choose.SampleRecords)+`{"id":"z","n":"one","late":true,`+opinions+"}", ReadOptions{})
	if back := roundTrip(t, Parquet, docs); !reflect.DeepEqual(back, docs) {
		t.Errorf("Parquet: %s", sketch(back[choose.SampleRecords:]))
	}
	if out := mustWrite(t, CSV, docs); !strings.HasSuffix(out, `,a,one,"{""late"":true}"`+"\n") {
		t.Errorf("CSV ends in %q", out[len(out)-60:])
	}
}

func TestWriteJGF(t *testing.T) {
	type labels struct {
		Opinion             int
		Polarity, Intensity string
		Confidence          float64
	}
	var file struct {
		Graphs []struct {
			ID, Label string
			Directed  bool
			Metadata  map[string]any
			Nodes     map[string]struct {
				Label    string
				Metadata map[string]any
			}
			Edges []struct {
				Source, Target, Relation string
				Metadata                 labels
			}
		}
	}
	decoder := json.NewDecoder(strings.NewReader(mustWrite(t, JGF, awkwardDocs(t))))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&file); err != nil || len(file.Graphs) != 4 {
		t.Fatal(err)
	}
	shared, empty := file.Graphs[0], file.Graphs[3]
	want := "[{35:41 4:24 target {0 Negative Slight 0.25}} {35:41 20:34 target {1 Neutral Standard 0.875}}]"
	if got := fmt.Sprint(shared.Edges); got != want || len(shared.Nodes) != 3 || shared.Nodes["35:41"].Label != `\N meh` {
		t.Errorf("%s, %v", got, shared.Nodes)
	}
	if empty.Nodes == nil || empty.Edges == nil {
		t.Error("a graph without opinions lacks its nodes or edges")
	}
}

func streamFormats() []Format {
	var formats []Format
	for _, c := range codecs {
		if c.write != nil {
			formats = append(formats, c.format)
		}
	}
	return formats
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestEveryWriter(t *testing.T) {
	docs := awkwardDocs(t)[:2]
	outside := graph.Document{Text: "é", Opinions: []graph.Opinion{{Expression: graph.Span{{Start: 1, End: 9}}}}}
	for _, f := range streamFormats() {
		if first, second := mustWrite(t, f, docs), mustWrite(t, f, docs); first != second {
			t.Errorf("%s is not deterministic", f)
		}
		if _, err := WriteAll(fullDisk{}, f, streamOf(docs)); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s on a full disk: %v", f, err)
		}
		if _, err := WriteAll(io.Discard, f, streamOf([]graph.Document{outside})); err == nil {
			t.Errorf("%s wrote a span outside its text", f)
		}
	}
	for f, want := range map[Format]string{SemEval: "[]\n", JSONL: "", JGF: `{"graphs":[]}` + "\n"} {
		if got := mustWrite(t, f, nil); got != want {
			t.Errorf("empty %s is %q", f, got)
		}
	}
}

func TestFailedWriteLeavesNothing(t *testing.T) {
	for _, f := range []Format{JSONL, Brat} {
		folder := t.TempDir()
		_, err := WriteFile(filepath.Join(folder, "out"), f, ReadFrom(strings.NewReader(awkwardJSONL+"{"), "", ReadOptions{}))
		if left, _ := os.ReadDir(folder); err == nil || len(left) > 0 {
			t.Errorf("%s: %v, and left %v", f, err, left)
		}
	}
}

func TestBratFolder(t *testing.T) {
	folder := t.TempDir()
	if _, err := WriteFile(folder, Brat, streamOf(awkwardDocs(t)[:3])); err != nil {
		t.Fatal(err)
	}
	names, err := listFolder(folder)
	want := []string{"000001-______x.ann", "000001-______x.txt", "000002-_A1.ann", "000002-_A1.txt", "000003-_a1.ann", "000003-_a1.txt", "annotation.conf", "records.jsonl"}
	if err != nil || !slices.Equal(names, want) {
		t.Fatal(names, err)
	}
	standoff, err := os.ReadFile(filepath.Join(folder, names[4]))
	if want := "T1\tNegative 9 12;14 18;28 34\tnot like at all\nT2\tTarget 19 27\tthe view\nT3\tHolder 2 4\tWe\n" +
		"E1\tNegative:T1 Target:T2 Holder:T3\nA1\tIntensity E1 Strong\n"; err != nil || string(standoff) != want {
		t.Errorf("%q, %v", standoff, err)
	}
	if _, err := WriteFile(folder, Brat, streamOf(nil)); err == nil {
		t.Error("a folder that may hold corrections was replaced")
	}
}
