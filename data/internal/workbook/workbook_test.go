package workbook

import (
	"archive/zip"
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/sentigraph/sentigraph/data/internal/datatest"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// save returns a workbook whose sheets have rows of cells.
func save(t *testing.T, book *excelize.File, sheets map[string][][]any) string {
	t.Helper()
	var err error
	for _, name := range slices.Sorted(maps.Keys(sheets)) {
		_, errSheet := book.NewSheet(name)
		err = errors.Join(err, errSheet)
		for i, row := range sheets[name] {
			err = errors.Join(err, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
	}
	out, errWrite := book.WriteToBuffer()
	if err := errors.Join(err, errWrite); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func read(content string) *datatest.Result { return datatest.Read(Read, content, source.Options{}) }

func TestSheetIsChosenByItsContents(t *testing.T) {
	sheets := map[string][][]any{"May": {{"id", "review"}, {1, "Warm pool"}}, "Inns": {{"id", "name"}, {1, "Sol"}}}
	read(save(t, excelize.NewFile(), sheets)).Want(t, "1|Warm pool", `sheet "May"`, `skipped sheet "Inns"`)
	sheets["Juni"] = [][]any{{"id", "Meinung"}, {2, "Das Bett war hart"}}
	read(save(t, excelize.NewFile(), sheets)).Want(t, "", `the sheets are ["Inns" "Juni" "May"]`)
}

func TestDatesComeFromTheirValues(t *testing.T) {
	book := excelize.NewFile()
	for column, style := range map[string]*excelize.Style{
		"B": {CustomNumFmt: new("dd/mm/yyyy")}, "C": {CustomNumFmt: new(`m/d/yy\ h:mm`)}, "D": {NumFmt: 15}, "E": {CustomNumFmt: new(`0 "days"`)},
	} {
		id, err := book.NewStyle(style)
		if err := errors.Join(err, book.SetCellStyle("Sheet1", column+"2", column+"2", id)); err != nil {
			t.Fatal(err)
		}
	}
	read(save(t, book, map[string][][]any{"Sheet1": {{"text", "a", "b", "c", "d"}, {"Fine", 45352, 45352.5, 45352, 3}}})).
		Want(t, `1|Fine|a="2024-03-01"|b="2024-03-01 12:00:00"|c="2024-03-01"|d="3 days"`)
}

func zipOf(t *testing.T, name string, size int) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	part, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
	if err == nil {
		_, err = part.Write(make([]byte, size))
	}
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestRefusalsLeaveNoFiles(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	read(zipOf(t, "xl/worksheets/sheet1.xml", source.MaxRecordSize+1)).Want(t, "", "limit of 64 MiB")
	read(zipOf(t, "word/document.xml", 1)).Want(t, "", "this is a Word document")
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestWrittenTextStaysText(t *testing.T) {
	for _, text := range []string{"=1+1", " 007\t", "a\x01b\r\n<c>", "_x0041_x0042_"} {
		read(datatest.Write(t, NewWriter, graph.Document{ID: "1e5", Text: text})).Want(t, "1e5|"+text)
	}
}

func TestLongCellsLoseNothing(t *testing.T) {
	text := "a" + strings.Repeat("😍 text (continued): \r\n", 4000) + "end"
	docs := []graph.Document{
		{ID: "a", Text: text, Fields: []graph.Field{rawjson.StringField("note", strings.Repeat("é", maxCellLength+1))}, Opinions: []graph.Opinion{
			{Expression: graph.Span{{Start: len(text) - 3, End: len(text)}}}, {Expression: graph.Span{{Start: 0, End: len(text)}}},
		}},
		{ID: "b", Text: strings.Repeat("é", maxCellLength), Fields: []graph.Field{rawjson.StringField("note", "text (continued): no")}},
	}
	content := datatest.Write(t, NewWriter, docs...)
	if r := read(content); !reflect.DeepEqual(r.Docs, docs) {
		t.Errorf("got %.200q, %v, %v", datatest.Sketch(r.Docs), r.Errors, r.Problems)
	}
	book, err := excelize.OpenReader(strings.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	rows, err := book.GetRows("opinions")
	if err != nil || len(rows) != 4 {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	for _, cell := range slices.Concat(rows...) {
		if n := len(utf16.Encode([]rune(cell))); n > maxCellLength {
			t.Errorf("a cell of %d units", n)
		}
	}
}
