package table

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/plural"
)

// Read emits the table's records.
func (t *Table) Read() error {
	if t.IsEmpty() {
		return nil
	}
	t.describeLayout()
	build := &source.Builder{File: t.file}
	add, flush := func(row Row) error { return t.emit(build, row) }, func() error { return nil }
	if opinions := newOpinionReader(t, build); opinions != nil {
		t.file.MarkAnnotated()
		if t.file.OnOpinionTable != nil {
			t.file.OnOpinionTable()
		}
		add, flush = opinions.add, opinions.flush
	}
	for {
		row, err := t.nextRow()
		t.file.Line = row.Line
		switch {
		case err == io.EOF:
			return flush()
		case err != nil:
			return err
		case t.isHeading(row):
			t.file.Notes.Add("repeats of the header left out")
		default:
			if err := add(row); err != nil {
				return err
			}
		}
	}
}

func (t *Table) describeLayout() {
	layout := &t.file.Layout
	t.choice.Describe(layout)
	if t.delimiter != 0 && len(t.names) > 1 {
		layout.Delimiter = string(rune(t.delimiter))
	}
	if t.titles > 0 {
		layout.Skipped = append(layout.Skipped, plural.Count(t.titles, "title row"))
	}
	if len(t.headings) > 1 {
		layout.Skipped = append(layout.Skipped, plural.Count(len(t.headings)-1, "further header row"))
	}
}

func (t *Table) nextRow() (Row, error) {
	switch {
	case len(t.sample) > 0:
		row := t.sample[0]
		t.sample = t.sample[1:]
		return row, nil
	case t.end != nil:
		return Row{Line: t.endLine}, t.end
	}
	return t.next()
}

// isHeading is true of a row that files joined end to end have.
func (t *Table) isHeading(row Row) bool {
	return len(t.names) > 1 && (isImportRow(row) || slices.ContainsFunc(t.headings, func(h Row) bool { return slices.Equal(row.Cells, h.Cells) }))
}

// cells returns the row's cells, if it has a width that fits the header.
func (t *Table) cells(row Row) ([]string, error) {
	cells := row.Cells
	if row.Err != nil || t.delimiter == 0 {
		return cells, row.Err
	}
	if len(t.names) == 1 && len(cells) > 1 && row.Raw[0] != '"' {
		cells = []string{string(row.Raw)}
	}
	if extent(cells) > len(t.names) || len(t.texts) > 0 && len(cells) <= slices.Max(t.texts) {
		return nil, fmt.Errorf("the row's width is %d, not %d: a cell with %q or a line end in it needs quotes around it",
			len(cells), len(t.names), rune(t.delimiter))
	}
	return cells, nil
}

func (t *Table) emit(build *source.Builder, row Row) error {
	cells, err := t.cells(row)
	if err != nil {
		return t.file.Emit(graph.Document{}, row.Raw, err)
	}
	doc := build.Start(cellAt(cells, t.texts[0]))
	t.setID(&doc, t.idCell(cells))
	for i := range max(len(cells), len(t.names)) {
		if cell := cellAt(cells, i); t.isCarried(i, cell) {
			doc.Fields = append(doc.Fields, rawjson.StringField(source.CarriedName(t.fieldName(i), t.names), cell))
		}
	}
	if len(t.texts) == 1 {
		if doc.Text == "" { // such as a row of totals
			t.file.Notes.Add("rows with an empty text")
		}
		return t.file.EmitAll(doc)
	}
	answers := make([]string, len(t.texts))
	for i, column := range t.texts {
		answers[i] = cellAt(cells, column)
	}
	return t.choice.EmitAnswers(t.file, doc, answers)
}

func (t *Table) idCell(cells []string) string {
	if t.id < 0 {
		return ""
	}
	return cellAt(cells, t.id)
}

func (t *Table) setID(doc *graph.Document, cell string) {
	if strings.TrimSpace(cell) == "" {
		cell = t.choice.MissingID(*doc)
	}
	doc.ID = cell
}

// isCarried is false of the id, the texts, and the empty cells that pad a row.
func (t *Table) isCarried(column int, cell string) bool {
	isPadding := cell == "" && len(t.headings) > 0 && cellAt(t.headings[0].Cells, column) == ""
	return column != t.id && !slices.Contains(t.texts, column) && !isPadding
}

func (t *Table) fieldName(column int) string {
	if len(t.headings) == 0 || column >= len(t.names) {
		return unnamedColumn(column)
	}
	return t.names[column].Name
}
