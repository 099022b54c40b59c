package table

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/choose"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/option"
)

// A Table is a sheet or a delimited file whose header and columns have been chosen.
type Table struct {
	file      *source.File
	next      func() (Row, error)
	delimiter byte  // 0 in a workbook
	end       error // what next last returned, if the sample has met the table's end
	endLine   int

	titles   int
	headings []Row // the header, then any further rows of it; none if the columns are numbered
	sample   []Row // the rows below them that have been read
	names    []graph.Field
	choice   choose.Choice
	id       int // a column, or -1
	texts    []int
}

// Open reads the first rows that next returns, none of them empty, and chooses how
// to read the table. It returns a Table even if it cannot choose.
func Open(file *source.File, next func() (Row, error), delimiter byte) (*Table, error) {
	t := &Table{file: file, next: next, delimiter: delimiter}
	var rows []Row
	for size := 0; len(rows) <= choose.SampleRecords && size < choose.SampleBytes; {
		row, err := next()
		if err != nil {
			t.end, t.endLine = err, row.Line
			break
		}
		row.Raw = bytes.Clone(row.Raw)
		rows = append(rows, row)
		for _, cell := range row.Cells {
			size += len(cell) + 16 // with its header in memory
		}
		if delimiter != 0 && len(rows) > 1 && file.Paused() && t.plan(rows) == nil && t.choice.IsSettled() {
			return t, nil
		}
	}
	var err error
	if len(rows) > 0 {
		err = t.plan(rows)
	}
	if t.end != nil && t.end != io.EOF && (err != nil || len(rows) == 0) {
		file.Line, err = t.endLine, t.end
	}
	return t, err
}

// IsEmpty reports whether the table has no rows at all.
func (t *Table) IsEmpty() bool { return len(t.headings)+len(t.sample) == 0 }

// HasTexts reports whether the table has records, and more than labels in their texts.
func (t *Table) HasTexts() bool {
	return len(t.sample) > 0 && len(t.choice.Texts) > 0 && (t.choice.Named || t.choice.Texts[0].HoldsPhrases())
}

// plan settles the header and the columns from a table's first rows.
func (t *Table) plan(rows []Row) (err error) {
	at := FindHeader(rows, t.file.TextFields)
	first := rows[max(at, 0)]
	t.file.Line, t.titles, t.headings, t.sample, t.texts = first.Line, max(at, 0), nil, rows, nil
	if first.Err != nil {
		return first.Err
	}
	if at < 0 {
		width, _ := CommonWidth(rows)
		t.names = make([]graph.Field, max(width, len(first.Cells)))
		for i := range t.names {
			t.names[i].Name = strconv.Itoa(i + 1)
		}
	} else {
		end := at + 1 + countSurveyHeadings(first.Cells, rows[at+1:])
		t.headings, t.sample, t.names = rows[at:end], rows[end:], columnNames(first.Cells)
	}
	sample := t.describe()
	if t.choice, err = sample.Choose(t.file.Options); err != nil {
		return err
	}
	t.id = slices.Index(sample.Fields, t.choice.ID)
	for _, field := range t.choice.Texts {
		t.texts = append(t.texts, slices.Index(sample.Fields, field))
	}
	if at < 0 {
		return nil
	}
	return t.checkHeader(sample)
}

// describe returns a sample with a field for each column.
func (t *Table) describe() *choose.Sample {
	sample := new(choose.Sample)
	for i, name := range t.names {
		field := sample.Field(name.Name)
		field.Unnamed = name.Name == unnamedColumn(i)
		if len(t.headings) > 1 {
			field.Alias = cellAt(t.headings[1].Cells, i)
		}
	}
	// Our own tables have "text" whatever it holds.
	if hasOpinionColumns(t.names) && sample.Find(source.OpinionsKey) == nil {
		sample.Field(source.OpinionsKey).Unnamed = true
	}
	for _, row := range t.sample {
		if cells, err := t.cells(row); err == nil && !t.isHeading(row) {
			sample.Records++
			for i, cell := range cells[:min(len(cells), len(t.names))] {
				sample.Fields[i].Add(cell)
			}
		}
	}
	return sample
}

// checkHeader refuses a header that may be a record, which would be lost unseen.
func (t *Table) checkHeader(sample *choose.Sample) error {
	header, name := t.headings[0].Cells, t.choice.Texts[0].Name
	if same := count(header, func(cell string) bool { return strings.TrimSpace(cell) == name }); same > 1 {
		return fmt.Errorf("%d columns are named %q: rename all but the text's", same, name)
	}
	isSure := len(t.file.TextFields) > 0 || t.id >= 0 || choose.IsKeyName(name)
	isName := t.choice.Named || !strings.Contains(name, " ") || strings.HasSuffix(name, "?")
	headsNumbers := slices.ContainsFunc(sample.Fields, func(f *choose.Field) bool {
		return f.HoldsNumbers() && !f.Unnamed && choose.CountWords(f.Name) > 0
	})
	if isSure || (isName || headsNumbers) && !slices.ContainsFunc(header, choose.IsNumeral) {
		return nil
	}
	return option.Errorf("Read.TextField", "cannot tell whether this row is a header without the text column's name, or its number if there is no header: %s", choose.ListFields(header))
}

// CommonWidth returns the commonest number of cells above 1, and how many rows have it.
func CommonWidth(rows []Row) (width, most int) {
	counts := map[int]int{}
	for _, row := range rows {
		n := len(row.Cells)
		counts[n]++
		if n > 1 && (counts[n] > most || counts[n] == most && n > width) {
			width, most = n, counts[n]
		}
	}
	return width, most
}
