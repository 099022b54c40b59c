package data

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
)

func readDelimited(in *input) error {
	delimiter := findDelimiter(in.text, in.Format, in.namesText)
	return in.readTable(newRowReader(in.text, delimiter).next, delimiter)
}

// namesText reports whether a header's cell could be that of the text.
func (in *input) namesText(cell string) bool {
	if in.TextField != "" {
		return spells(cell, in.TextField)
	}
	return isTextName(cell)
}

// A table makes documents of the rows under a header.
type table struct {
	recordReader
	delimiter byte // 0 in a spreadsheet
	header    []string
	names     []string
	id, text  int // columns; id may be -1
}

// readTable reads the rows that next returns up to io.EOF, none of them empty.
func (in *input) readTable(next func() (Row, error), delimiter byte) error {
	first, err := in.firstRows(next)
	if err != nil || len(first) == 0 {
		return err
	}
	t := table{recordReader: recordReader{in: in}, delimiter: delimiter}
	if first, err = t.readHeader(first); err != nil {
		return err
	}
	add, flush := t.emit, func() error { return nil }
	if opinions := t.opinionTable(); opinions != nil {
		if in.markAnnotated(); in.OnOpinionTable != nil {
			in.OnOpinionTable()
		}
		add, flush = opinions.add, opinions.flush
	}
	for _, row := range first {
		if err := add(row); err != nil {
			return err
		}
	}
	for {
		row, err := next()
		in.line = row.Line
		if err == nil {
			err = add(row)
		}
		if err == io.EOF {
			return flush()
		}
		if err != nil {
			return err
		}
	}
}

// firstRows reads as many rows as it takes to find the header.
func (in *input) firstRows(next func() (Row, error)) ([]Row, error) {
	var rows []Row
	for len(rows) < layoutRows && namedHeader(rows, in.namesText) < 0 {
		row, err := next()
		in.line = row.Line
		if err == io.EOF {
			break
		}
		if err != nil {
			return nil, err
		}
		row.raw = bytes.Clone(row.raw)
		rows = append(rows, row)
	}
	return rows, nil
}

// readHeader settles the columns, and returns the rows that are records.
func (t *table) readHeader(rows []Row) ([]Row, error) {
	t.in.line = rows[0].Line
	if rows[0].err != nil {
		return nil, rows[0].err
	}
	if _, err := strconv.Atoi(t.in.TextField); err == nil { // a table without a header
		width, _ := commonWidth(rows)
		for i := range max(width, len(rows[0].Cells)) {
			t.names = append(t.names, strconv.Itoa(i+1))
		}
		return rows, t.findColumns(rows[0].Cells)
	}

	at := findHeader(rows, t.in.namesText)
	t.in.line, t.header = rows[at].Line, rows[at].Cells
	seen := map[string]int{}
	for i, cell := range t.header {
		name := strings.TrimSpace(cell)
		if name == "" {
			name = unnamedColumn(i)
		}
		for base := name; seen[name] > 0; {
			seen[base]++
			name = base + "_" + strconv.Itoa(seen[base])
		}
		seen[name]++
		t.names = append(t.names, name)
	}
	example := t.header
	if at+1 < len(rows) {
		example = rows[at+1].Cells
	}
	if err := t.findColumns(example); err != nil {
		return nil, err
	}
	name := t.names[t.text]
	if seen[name] > 1 {
		return nil, fmt.Errorf("%d columns are named %q: rename all but the text's", seen[name], name)
	}
	// Without this, a table that has no header would lose its first record unseen.
	if t.in.TextField == "" && !isTextName(name) && t.id < 0 && (strings.Contains(name, " ") || slices.ContainsFunc(t.header, isNumeral)) {
		return nil, fmt.Errorf("cannot tell whether this row is a header; give --text-field the text column's name, or its number if there is no header: %s", listChoices(t.fields))
	}
	return rows[at+1:], nil
}

func unnamedColumn(i int) string { return "column_" + strconv.Itoa(i+1) }

func (t *table) findColumns(example []string) (err error) {
	t.fields = t.fields[:0]
	for i, name := range t.names {
		value := appendString(nil, cellAt(example, i))
		if name == unnamedColumn(i) {
			value = []byte("0") // a column without a name is never the obvious text
		}
		t.fields = append(t.fields, graph.Field{Name: name, Value: value})
	}
	t.id, t.text, err = t.locate(t.fields)
	return err
}

func cellAt(cells []string, i int) string {
	if i < len(cells) {
		return cells[i]
	}
	return ""
}

func (t *table) emit(row Row) error {
	t.in.line = row.Line
	if t.repeatsHeader(row) {
		return nil
	}
	doc, err := t.parse(row)
	return t.in.emit(doc, row.raw, err)
}

// repeatsHeader is true of a row that files joined end to end have.
func (t *table) repeatsHeader(row Row) bool {
	return len(t.header) > 1 && slices.Equal(row.Cells, t.header)
}

// cells returns the row's cells, if it has a width that fits the header.
func (t *table) cells(row Row) ([]string, error) {
	cells := row.Cells
	if row.err != nil {
		return nil, row.err
	}
	if t.delimiter != 0 {
		if len(t.names) == 1 && len(cells) > 1 && row.raw[0] != '"' {
			cells = []string{string(row.raw)}
		}
		if len(cells) <= t.text || len(cells) > len(t.names) && filled(cells[len(t.names):]) > 0 {
			return nil, fmt.Errorf("the row's width is %d, not %d: a cell with %q or a line end in it needs quotes around it",
				len(cells), len(t.names), rune(t.delimiter))
		}
	}
	return cells, nil
}

func (t *table) parse(row Row) (graph.Document, error) {
	cells, err := t.cells(row)
	if err != nil {
		return graph.Document{}, err
	}
	doc := t.in.newDocument(cellAt(cells, t.text))
	for i := range max(len(cells), len(t.names)) {
		cell, name := cellAt(cells, i), cellAt(t.names, i)
		switch {
		case i == t.id && strings.TrimSpace(cell) != "":
			doc.ID = cell
		case i == t.id || i == t.text:
		case t.header != nil && cell == "" && cellAt(t.header, i) == "":
		default:
			if name == "" || t.header == nil {
				name = unnamedColumn(i)
			}
			doc.Fields = append(doc.Fields, graph.Field{Name: carriedName(name, t.fields), Value: appendString(nil, cell)})
		}
	}
	return doc, nil
}
