package data

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/sentigraph/sentigraph/data/internal/datatest"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// makeWorkbook makes an .xlsx of sheets, each a name followed by its rows.
func makeWorkbook(t testing.TB, sheets ...[]any) string {
	t.Helper()
	book := excelize.NewFile()
	var err error
	for _, sheet := range sheets {
		name := sheet[0].(string)
		_, errSheet := book.NewSheet(name)
		err = errors.Join(err, errSheet)
		for i, row := range sheet[1:] {
			cells := row.([]any)
			err = errors.Join(err, book.SetSheetRow(name, fmt.Sprint("A", i+1), &cells))
		}
	}
	out, errWrite := book.WriteToBuffer()
	if err := errors.Join(err, errWrite, book.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

type readCase struct {
	name, file, content string
	options             ReadOptions
	want                string
}

func readCases(t *testing.T) []readCase {
	const table = "a|Nice, clean|stars=\"5\"\nb|Cold\ntea|stars=\"1\""
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("id\ttext\r\na\tcafé 😍\r\n")
	reviews := []any{"Reviews", []any{"Spring"}, []any{}, []any{"ID", "Guest review", "stars"}, []any{"a", "Nice, clean", 5}, []any{}, []any{"b", "Cold\ntea", 1}}
	return []readCase{
		{"no bytes", "a.json", "", ReadOptions{}, ""},
		{"no records", "", " [ ]\n", ReadOptions{}, ""},
		{"code points", "", `{"text":"😍😍 Loved the pool","opinions":[{"Target":[["pool"],["13:17"]],"Polar_expression":[["Loved"],["3:8"]],"Polarity":"pos","Intensity":null}]}`,
			ReadOptions{}, "1|😍😍 Loved the pool|/pool/Loved/Positive"},
		{"opinions before the text, fragments unsorted", "", `[{"opinions":[{"Source":null,"Polar_expression":[["all","not"],["11:14","0:3"]],"Polarity":"NEGATIVE"}],"text":"not bad at all"}]`,
			ReadOptions{}, "1|not bad at all|//not+all/Negative"},
		{"ids and fields", "a.jsonl", "\ufeff{\"id\":12345678901234567890,\"text\":\"a\",\"x\": {\"y\": [1.50, \"\\u00e9\"]}}\r\n\r\n{\"sent_id\":\"s\",\"id\":3,\"text\":\"\"}", ReadOptions{},
			"12345678901234567890|a|x={\"y\":[1.50,\"\\u00e9\"]}\ns||id=3"},
		{"indented objects", "", "{\n \"text\": \"a\"\n}\n{\n \"text\": \"b\"\n}\n", ReadOptions{}, "1|a\n2|b"},
		{"an array named .jsonl", "a.jsonl", `[{"text":"a"},{"text":"b"}]`, ReadOptions{}, "1|a\n2|b"},
		{"a usual name", "a.jsonl", `{"title":"t","reviewText":"a"}`, ReadOptions{}, `1|a|title="t"`},
		{"named fields", "a.jsonl", `{"key":7,"text":"t","said":"a"}`, ReadOptions{TextField: "said", IDField: "key"}, `7|a|input_text="t"`},
		{"opinions ignored", "a.jsonl", `{"text":"a","opinions":[{"Polarity":"both"}]}`, ReadOptions{IgnoreOpinions: true}, "1|a"},

		{"lines", "a.txt", "one\r\n\n[two]\rthree", ReadOptions{}, "1|one\n2|\n3|[two]\n4|three"},
		{"text that starts like JSON", "", "[sic] fine\n{really}\n", ReadOptions{}, "1|[sic] fine\n2|{really}"},
		{"text that starts like markup", "", "<b>Nice</b>\n<3 it\n", ReadOptions{}, "1|<b>Nice</b>\n2|<3 it"},
		{"a sheet saved as text", "a.txt", "stars\treview\n5\tWarm, clean\n", ReadOptions{}, `1|Warm, clean|stars="5"`},
		{"CSV named .txt", "a.txt", "id,review\na,Warm\n", ReadOptions{}, "a|Warm"},
		{"text that starts like a header", "a.txt", "good,feedback\nWarm\n", ReadOptions{}, "1|good,feedback\n2|Warm"},
		{"JSONL that Spark names .txt", "part-0.txt", `{"sent_id":"a","text":"ok","opinions":[]}`, ReadOptions{}, "a|ok"},
		{"ACOS", "a.tsv", "bad tea\t1,2 TEA#TASTE 0 0,1\n", ReadOptions{}, "1|bad tea|/tea/bad/Negative"},
		{"ASQP", "a.txt", "bad tea####[['tea', 'drinks', 'negative', 'bad']]\n", ReadOptions{}, "1|bad tea|/tea/bad/Negative"},
		{"XML without a name", "", "<sentences><sentence id='a'><text>ok</text></sentence></sentences>", ReadOptions{}, "a|ok"},
		{"doccano", "a.jsonl", `{"id":4,"text":"so bad","label":[[3,6,"Negative"]]}`, ReadOptions{}, "4|so bad|//bad/Negative"},
		{"whole", "a.txt", "one\r\ntwo\n", ReadOptions{Format: WholeText}, "a.txt|one\r\ntwo\n"},
		{"gzip", "a.jsonl.gz", compressed(t, ".gz", `{"text":"a"}`), ReadOptions{}, "1|a"},
		{"zstd without a name", "", compressed(t, ".zst", `{"text":"a"}`), ReadOptions{}, "1|a"},
		{"windows-1252", "a.txt", "caf\xe9 \x80", ReadOptions{Encoding: "windows-1252"}, "1|café €"},
		{"UTF-16", "a.tsv", utf16, ReadOptions{}, "a|café 😍"},

		{"ASTE ranges", "a.txt", "not at all bad####[([-1], [0, 3], 'POS')]####Home\n", ReadOptions{}, `1|not at all bad|category="Home"|//not at all bad/Positive`},
		{"ASTE lists, known from a later line", "a.txt", "not at all bad #### #### ####[([], [0, 3], 'POS')]\nw x y z####[([0], [1, 2, 3], 'NEU')]", ReadOptions{},
			"1|not at all bad|//not+bad/Positive\n2|w x y z|/w/x y z/Neutral"},
		{"ASTE lists, named", "", "not at all bad####[([], [0, 3], 'POS')]", ReadOptions{Format: ASTEList}, "1|not at all bad|//not+bad/Positive"},
		{"ASTE with tags", "", "bad tea####bad=O tea=T-NEG####bad=S tea=O####[([1], [0], 'NEG')]\nf####g hot####[]", ReadOptions{}, "1|bad tea|/tea/bad/Negative\n2|f####g hot"},

		{"CSV", "a.csv", "id,text,stars\na,\"Nice, clean\",5\nb,\"Cold\ntea\",1\n", ReadOptions{}, table},
		{"CSV as Excel saves it", "a.csv", "\ufeffsep=;\r\nReviews;;\r\n;;\r\nID;Text ;stars;\r\na;Nice, clean;5;\r\n;;;\r\nb;\"Cold\r\ntea\";1;", ReadOptions{}, table},
		{"CSV with a title and unusual names", "a.csv", "Spring, by guest\nid;remarks;stars\na;Nice, clean;5\nb;\"Cold\ntea\";1\n", ReadOptions{}, table},
		{"CSV on standard input", "", "id,said,stars\na,\"Nice, clean\",5\nb,\"Cold\ntea\",1\n", ReadOptions{TextField: "said"}, table},
		{"a cell that looks like a header", "a.csv", "id,said,kind\na,Fine,comment\n", ReadOptions{TextField: "said"}, `a|Fine|kind="comment"`},
		{"one column", "a.csv", "text\nNice, clean\n\"Cold, bad\"\n\"\"\nGood, cheap\n", ReadOptions{}, "1|Nice, clean\n2|Cold, bad\n3|\n4|Good, cheap"},
		{"a bare quote", "a.csv", "text,n\nA 5\" screen,\"1\"\n", ReadOptions{}, `1|A 5" screen|n="1"`},
		{"TSV without quoting", "a.tsv", "text\tn\n\"Great\" it is not\t1\n\"Never again\t2\nFine\t3\n", ReadOptions{}, "1|\"Great\" it is not|n=\"1\"\n2|\"Never again|n=\"2\"\n3|Fine|n=\"3\""},
		{"TSV whose stray quotes pair up", "a.tsv", "text\tn\n\"Never\t1\nagain\"\t2\n", ReadOptions{}, "1|\"Never|n=\"1\"\n2|again\"|n=\"2\""},
		{"spaces after commas", "a.csv", "id, text, stars\na, \"Nice, clean\", 5\nb, \"Cold\ntea\", 1\n", ReadOptions{}, table},
		{"no header", "a.tsv", "Fine, thanks\t0\tx\nBad, sorry\t1\ty\n", ReadOptions{TextField: "1", IDField: "3"}, "x|Fine, thanks|column_2=\"0\"\ny|Bad, sorry|column_2=\"1\""},
		{"Excel", "a.xlsx", makeWorkbook(t, []any{"Notes", []any{"Exported in May"}}, reviews), ReadOptions{}, table},
		{"Excel without a name", "", makeWorkbook(t, []any{"Old", []any{"text"}, []any{"x"}}, reviews), ReadOptions{Sheet: "reviews"}, table},

		{"Label Studio's export", "a.json", `[{"id":9,"data":{"text":"😍 We love tea and buns"},"predictions":[4],"annotations":[
			{"result":[
				{"id":"e","type":"labels","value":{"start":5,"end":9,"labels":["Positive"]}},
				{"type":"relation","from_id":"t","to_id":"e","direction":"left","labels":["target"]},
				{"id":"t","type":"labels","value":{"start":10,"end":13,"text":"tea","labels":["Target"]}},
				{"id":"u","type":"labels","value":{"start":18,"end":22,"labels":["Target"]}},
				{"id":"h","type":"labels","value":{"start":2,"end":4,"labels":["Holder"]}},
				{"id":"n","type":"textarea","value":{"text":["checked"]}},
				{"type":"relation","from_id":"e","to_id":"u","direction":"right"},
				{"type":"relation","from_id":"e","to_id":"h","direction":"right","labels":[]}]},
			{"was_cancelled":true,"result":[]}]}]`, ReadOptions{}, "9|😍 We love tea and buns|We/tea/love/Positive|We/buns/love/Positive"},
		{"offsets from a data frame", "", `{"data":{"text":"so good"},"annotations":[{"result":[{"id":"e","type":"labels","value":{"start":3.0,"end":"7","labels":["Positive"]}}]}]}`,
			ReadOptions{}, "1|so good|//good/Positive"},
		{"headings typed as words", "a.csv", "Sent ID,Polarity,Expression Offsets,Text\na,neg,[3:6],so bad\n", ReadOptions{}, "a|so bad|//bad/Negative"},
		{"an annotation that removes every prediction", "", `{"data":{"text":"ok"},"annotations":[{"result":[]}],"predictions":[{"result":[{"id":"e","type":"labels","value":{"start":0,"end":2,"labels":["Positive"]}}]}]}`,
			ReadOptions{}, "1|ok"},
	}
}

func TestRead(t *testing.T) {
	for _, c := range readCases(t) {
		t.Run(c.name, func(t *testing.T) {
			for _, r := range []io.Reader{strings.NewReader(c.content), iotest.OneByteReader(strings.NewReader(c.content))} {
				docs, errs := collect(ReadFrom(r, c.file, c.options))
				if got := sketch(docs); got != c.want || len(errs) > 0 {
					t.Fatalf("got\n%s\nwant\n%s\nerrors: %v", got, c.want, errs)
				}
			}
		})
	}
}

func TestReadErrors(t *testing.T) {
	cut := compressed(t, ".gz", "one\ntwo")
	for _, c := range []struct {
		file, content string
		options       ReadOptions
		good          int
		raw           string // of the bad record; empty if the error ends the stream
		message       string
	}{
		{"a.jsonl", "{\"text\":\"a\"}\n{\"text\":\n{\"text\":\"c\"}\n", ReadOptions{}, 2, `{"text":`, "a.jsonl: line 2: invalid JSON"},
		{"a.jsonl", "{\"text\":\"a\"}{\"text\":\"b\"}", ReadOptions{}, 0, `{"text":"a"}{"text":"b"}`, "more on the line"},
		{"a.jsonl", "{\"text\":\"a\"}\n{\"review\":\"b\"}\n", ReadOptions{}, 1, `{"review":"b"}`, `no field "text"`},
		{"a.jsonl", `{"text":"a","text":"b"}`, ReadOptions{}, 0, `{"text":"a","text":"b"}`, "duplicate"},
		{"a.jsonl", `{"a":"x","b":"y"}`, ReadOptions{}, 0, "", `which field is the text: the fields are "a", "b"`},
		{"a.json", `[{"text":"a"},{"text":5},{"text":"c"}]`, ReadOptions{}, 2, `{"text":5}`, "a.json: record 2: the text"},
		{"a.json", "[{\"text\":\"caf\xe9\"}]", ReadOptions{}, 0, "{\"text\":\"caf\xe9\"}", "not text in this encoding"},
		{"a.json", `{"status":"ok","feed":{"entry":[{"text":"a"}]}}`, ReadOptions{}, 0, "", `inside "feed.entry"`},
		{"a.jsonl", `{"text":"a","n":NaN}`, ReadOptions{}, 0, `{"text":"a","n":NaN}`, "no NaN"},
		{"a.json", `[{"text":"a"},`, ReadOptions{}, 1, "", "a.json: record 2: invalid JSON"},
		{"a.json", `[{"text":"a"}`, ReadOptions{}, 1, "", "unexpected EOF"},
		{"a.json", `[{"x":` + strings.Repeat("[", 20000), ReadOptions{}, 0, "", "depth"},
		{"a.txt", "a\ncaf\xe9\nc", ReadOptions{}, 2, "caf\xe9", "line 2: the bytes are not text"},
		{"a.txt", "a\x00b\x00", ReadOptions{}, 0, "a\x00b\x00", "there is a NUL byte, so the bytes are not text"},
		{"a.txt", "a\n\x81 \nc", ReadOptions{Encoding: "shift_jis"}, 2, "\xff\xbf\xbd ", "line 2: the bytes are not text"},
		{"a.txt", "a", ReadOptions{Encoding: "klingon"}, 0, "", "unknown encoding"},
		{"a.txt.gz", cut[:len(cut)-4], ReadOptions{}, 1, "", "line 2: unexpected EOF"},
		{"a.json", `[{"data":{"text":"a"},"annotations":[{"result":[{"value":{"end":0.5}}]}]}]`, ReadOptions{}, 0, `{"data":{"text":"a"},"annotations":[{"result":[{"value":{"end":0.5}}]}]}`, "the offset 0.5 is not a whole number"},
		{"a.aste", "a b####[([0], [1] 'POS')]\na####[]", ReadOptions{}, 1, "a b####[([0], [1] 'POS')]", "line 1: the triplets"},
		{"a.aste", "a b####[([0], [2], 'POS')]", ReadOptions{}, 0, "a b####[([0], [2], 'POS')]", "expression: the tokens [2] are outside"},
		{"a.aste", strings.Repeat("a b c####[([], [0, 2], 'POS')]\n", 200) + "a b c####[([], [0, 1, 2], 'POS')]", ReadOptions{}, 200, "", "line 201: a span lists"},
		{"a.csv", "id,text\n1,Nice, clean\n2,b\n", ReadOptions{}, 1, "1,Nice, clean", "line 2: the row's width is 3, not 2"},
		{"a.csv", "id,text\n1,\"Nice\n2,b\n3,c\n", ReadOptions{}, 2, `1,"Nice`, "line 2: a quoted cell is not closed"},
		{"a.csv", "pros,cons\na,b\n", ReadOptions{}, 0, "", `the fields are "pros", "cons"`},
		{"a.csv", "text,text\na,b\n", ReadOptions{}, 0, "", `2 columns are named "text"`},
		{"a.csv", "id,text\n1,a\n", ReadOptions{IDField: "key"}, 0, "", `no field "key" for option Read.IDField`},
		{"a.csv", "1,The room was fine\n2,The tea was not\n", ReadOptions{}, 0, "", "its number if there is no header"},
		{"a.xlsx", makeWorkbook(t, []any{"May", []any{"text"}}, []any{"June", []any{"text"}}), ReadOptions{}, 0, "", `which sheet has the texts: the sheets are ["May" "June"]`},
		{"a.xlsx", "id,text\n", ReadOptions{}, 0, "", "not a whole Excel workbook"},
		{"a.xls", "\xd0\xcf\x11\xe0", ReadOptions{}, 0, "", "save it as a plain .xlsx"},
		{"a.parquet", "PAR1 cut short", ReadOptions{}, 0, "", "not a whole Parquet file"},
		{"a.json", `{"graphs":[{"label":"a b"}]}`, ReadOptions{}, 0, "", "JSON Graph Format"},
		{"", "<!DOCTYPE html>\n<p>Nice", ReadOptions{}, 0, "", "cannot read html"},
		{"a.xls.txt", "<?xml version=\"1.0\"?>\n<rss>", ReadOptions{}, 0, "", "markup that starts with <rss>"},
		{"a.txt", "%PDF-1.7\n", ReadOptions{}, 0, "", "this is a PDF"},
		{"a.yaml", "- text: Nice\n", ReadOptions{}, 0, "", "this is YAML"},
		{"", "digraph opinions {\n", ReadOptions{}, 0, "", "cannot read dot"},
		{"a.txt", "Train set\na####[]\n", ReadOptions{}, 1, "Train set", "line 1: an ASTE line needs"},
		{"a.dot", "digraph {}", ReadOptions{}, 0, "", "cannot read dot"},
	} {
		docs, errs := collect(ReadFrom(strings.NewReader(c.content), c.file, c.options))
		if len(docs) != c.good || len(errs) != 1 || !strings.Contains(errs[0].Error(), c.message) {
			t.Errorf("%.60q: %d documents and %v; want %d and %q", c.content, len(docs), errs, c.good, c.message)
			continue
		}
		raw := ""
		if record, ok := errors.AsType[*RecordError](errs[0]); ok {
			raw = string(record.Raw)
		}
		if raw != c.raw {
			t.Errorf("%.60q: the bad record is %q, want %q", c.content, raw, c.raw)
		}
	}
}

func TestProblems(t *testing.T) {
	for _, c := range []struct {
		opinion, role string
		kept          bool
	}{
		{`"Target":[["tea"],["9:4"]]`, "target", false},
		{`"Target":[["tea"],["0:99"]]`, "target", false},
		{`"Target":[["tea"],["a:b"]]`, "target", false},
		{`"Source":"we"`, "holder", false},
		{`"Target":[["bun"],["4:7"]]`, "target", true},
		{`"Target":[["tea"],["4:8"]]`, "target", true},
		{`"Intensity":"huge"`, "intensity", true},
		{`"confidence":7`, "confidence", true},
	} {
		record := `{"sent_id":"s","text":"bad tea","opinions":[{"Polar_expression":[["bad"],["0:3"]],"Polarity":"neg",` + c.opinion + `}]}`
		for _, strict := range []bool{false, true} {
			kept := c.kept && !strict
			var problems []Problem
			docs := mustRead(t, "f.jsonl", record, ReadOptions{Strict: strict, OnProblem: func(p Problem) { problems = append(problems, p) }})
			if len(problems) != 1 || problems[0] != (Problem{File: "f.jsonl", Line: 1, ID: "s", Role: c.role, Message: problems[0].Message, Kept: kept}) || (len(docs[0].Opinions) == 1) != kept {
				t.Errorf("%s, strict %v: %+v, %s", c.opinion, strict, problems, sketch(docs))
			}
			_, errs := collect(ReadFrom(strings.NewReader(record), "", ReadOptions{Strict: strict}))
			if _, failed := errors.AsType[Problem](errors.Join(errs...)); failed == kept {
				t.Errorf("%s, strict %v, without OnProblem: %v", c.opinion, strict, errs)
			}
		}
	}
}

// An endless reader repeats a string.
type endless struct {
	unit  string
	given int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, strings.Repeat(e.unit, len(p)/len(e.unit)+1))
	e.given += n
	return n, nil
}

func TestEndlessRecordIsRefused(t *testing.T) {
	for file, start := range map[string]string{"a.json": `[{"text":"`, "a.txt": "", "a.csv": "id,text\n1,"} {
		rest := &endless{unit: "a"}
		_, errs := collect(ReadFrom(io.MultiReader(strings.NewReader(start), rest), file, ReadOptions{}))
		if len(errs) != 1 || !errors.Is(errs[0], ErrTooLarge) || rest.given > 2*MaxRecordSize+textfile.BufferSize {
			t.Errorf("%s: %v after %d bytes", file, errs, rest.given)
		}
	}
}

func TestLargeFieldIsKept(t *testing.T) {
	value := `"` + strings.Repeat("x", 2<<20) + `"`
	docs := mustRead(t, "", `{"text":"a","blob":`+value+"}\n", ReadOptions{})
	if len(docs) != 1 || string(docs[0].Fields[0].Value) != value {
		t.Error("the field was not kept")
	}
}

// A stalledPipe has nothing more to give, and fails the test if it is waited on.
type stalledPipe struct{ t *testing.T }

func (p stalledPipe) Read([]byte) (int, error) {
	p.t.Error("the reader waited for more than its first record")
	return 0, io.EOF
}

func TestRecordIsHandedOverAsItArrives(t *testing.T) {
	for _, c := range [][2]string{{"", "a\n"}, {"", "(\n"}, {"", "{\"text\":\"a\"}\n"}, {"", `[{"text":"a"}`}, {"", `{"said":"a b"}` + "\n"}, {"", `{"review":null}` + "\n"}, {"", "a####[]\n"}, {"a.csv", "id,text\n1,\"a\"\n"}} {
		next, stop := iter.Pull2(ReadFrom(io.MultiReader(strings.NewReader(c[1]), stalledPipe{t}), c[0], ReadOptions{}))
		if doc, err, _ := next(); err != nil || doc.ID != "1" {
			t.Errorf("%q: %q, %v", c[1], doc.Text, err)
		}
		stop()
	}
}

func makeFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestFolder(t *testing.T) {
	folder := makeFolder(t, map[string]string{
		"b.txt": "one\ntwo\n", "a/c.jsonl": `{"id":"k","text":"three"}`, "photo.png": "\x89PNG", ".git/x.txt": "no", "_SUCCESS": "",
	})
	var skipped []string
	docs, err := ReadAll(folder, ReadOptions{OnSkip: func(path string) { skipped = append(skipped, filepath.Base(path)) }})
	if got := sketch(docs); err != nil || got != "k|three\nb.txt:1|one\nb.txt:2|two" || !reflect.DeepEqual(skipped, []string{"photo.png"}) {
		t.Errorf("%s\nskipped %v, %v", got, skipped, err)
	}
	docs, err = ReadAll(folder, ReadOptions{Format: WholeText})
	if got := sketch(docs); err != nil || got != "b.txt|one\ntwo\n" {
		t.Errorf("whole: %s, %v", got, err)
	}
	if err := CheckOutput(filepath.Join(folder, "a", "..", "b.txt"), []string{folder}, ReadOptions{}); !errors.Is(err, ErrOverwrite) {
		t.Errorf("an output over a folder's file: %v", err)
	}
}

func TestPartitionedFolder(t *testing.T) {
	files := map[string]string{
		"inn=Sol%2FMar/year=2024/part-0.parquet":             mustWrite(t, Parquet, []graph.Document{{ID: "a", Text: "Warm"}}),
		"inn=__HIVE_DEFAULT_PARTITION__/text=x/part-0.jsonl": `{"id":"b","text":"Cold"}`,
		"about.xml": "<about/>",
	}
	docs, err := ReadAll(makeFolder(t, files), ReadOptions{})
	if got := sketch(docs); err != nil || got != `a|Warm|inn="Sol/Mar"|year="2024"`+"\n"+`b|Cold|inn=null|input_text="x"` {
		t.Errorf("%s, %v", got, err)
	}
	files["_delta_log/0.json"] = "{}"
	if _, err := ReadAll(makeFolder(t, files), ReadOptions{}); err == nil || !strings.Contains(err.Error(), "Delta Lake") {
		t.Errorf("with a log: %v", err)
	}
}

func TestBratFromElsewhere(t *testing.T) {
	folder := makeFolder(t, map[string]string{
		"a.txt": "😍 We love tea and buns, not\nrain at all",
		"a.ann": "E1\tPositive:T1 Target:T2 Target2:T3 Holder:T4\r\nT1\tPositive 5 9\tlove\rT2\tTarget 10 13\ttea\nT3\tTarget 18 22\tbuns\r\n" +
			"T4\tHolder 2 4\tWe\r\nT5\tNegative 24 27;33 39\tnot at all\r\nT6\tTarget 28 32\train\r\n#1\tAnnotatorNotes E1\tsure?\r\n",
		"b.txt": "Not looked at yet", "visual.conf": "", "more.csv": "text\nNot brat",
	})
	var problems []Problem
	var skipped []string
	docs, err := ReadAll(folder, ReadOptions{
		OnProblem: func(p Problem) { problems = append(problems, p) },
		OnSkip:    func(path string) { skipped = append(skipped, filepath.Base(path)) },
	})
	if !reflect.DeepEqual(skipped, []string{"more.csv"}) {
		t.Errorf("skipped %q", skipped)
	}
	want := "a|😍 We love tea and buns, not\nrain at all|We/tea/love/Positive|We/buns/love/Positive|//not+at all/Negative\nb|Not looked at yet"
	if got := sketch(docs); err != nil || got != want {
		t.Errorf("%s, %v", got, err)
	}
	if len(problems) != 1 || problems[0].Line != 7 || !strings.Contains(problems[0].Message, "linked to no expression") {
		t.Errorf("problems: %v", problems)
	}
}

func TestRows(t *testing.T) {
	path := filepath.Join(makeFolder(t, map[string]string{"a.txt": "Fine, \"sir\"\t1\n\n\"a\nb\"\t2,3\nc\t4"}), "a.txt")
	var got []string
	for row, err := range Rows(path) {
		got = append(got, fmt.Sprintf("%d %q %v", row.Line, row.Cells, err))
	}
	if want := []string{`1 ["Fine, \"sir\"" "1"] <nil>`, `3 ["a\nb" "2,3"] <nil>`, `5 ["c" "4"] <nil>`}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

var sketch = datatest.Sketch

func compressed(t *testing.T, extension, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a"+extension)
	err := textfile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	})
	stored, errRead := os.ReadFile(path)
	if err := errors.Join(err, errRead); err != nil {
		t.Fatal(err)
	}
	return string(stored)
}
