package data

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
)

// An opinionTable reads what a csvWriter wrote, also after a spreadsheet has saved
// it: neighbouring rows with one id and one text are the opinions of a record.
type opinionTable struct {
	*table
	columns map[string]int // the places of opinionColumns and of overflowColumn
	places  []int          // the same, without their names
	rows    []Row          // of the record being read
	raw     []byte         // those rows as the file has them
}

// opinionTable returns nil unless the header is that of a table of opinions, and
// the user has not asked for a column of them as the text or the id.
func (t *table) opinionTable() *opinionTable {
	o := &opinionTable{table: t, columns: map[string]int{}}
	for _, name := range append(slices.Clone(opinionColumns), overflowColumn) {
		if i := findField(t.fields, name); i >= 0 {
			if i == t.text || i == t.id {
				return nil
			}
			o.columns[name], o.places = i, append(o.places, i)
		}
	}
	if !o.has(polarityColumn) || !o.has(offsetsColumns[graph.Expression]) {
		return nil
	}
	return o
}

func (t *opinionTable) has(column string) bool {
	_, ok := t.columns[column]
	return ok
}

func (t *opinionTable) cell(row Row, column string) string {
	if i, ok := t.columns[column]; ok {
		return strings.TrimSpace(cellAt(row.Cells, i))
	}
	return ""
}

func (t *opinionTable) add(row Row) error {
	if t.repeatsHeader(row) {
		return nil
	}
	_, bad := t.cells(row)
	if bad != nil || !t.continuesRecord(row) {
		if err := t.flush(); err != nil {
			return err
		}
	}
	if t.in.line = row.Line; bad != nil {
		return t.in.emit(graph.Document{}, row.raw, bad)
	}
	if len(t.raw)+len(row.raw) > MaxRecordSize {
		return ErrTooLarge
	}
	t.rows, t.raw = append(t.rows, row), append(append(t.raw, row.raw...), '\n')
	return nil
}

// continuesRecord allows for a long text being on its record's first row only.
func (t *opinionTable) continuesRecord(row Row) bool {
	if len(t.rows) == 0 || t.id >= 0 && cellAt(row.Cells, t.id) != cellAt(t.rows[0].Cells, t.id) {
		return false
	}
	text := cellAt(row.Cells, t.text)
	return text == "" || text == cellAt(t.rows[0].Cells, t.text)
}

// flush emits the record being read, if there is one.
func (t *opinionTable) flush() error {
	if len(t.rows) == 0 {
		return nil
	}
	doc, err := t.record()
	raw := bytes.TrimSuffix(t.raw, []byte("\n"))
	t.rows, t.raw = t.rows[:0], t.raw[:0]
	return t.in.emit(doc, raw, err)
}

func (t *opinionTable) record() (graph.Document, error) {
	t.in.line = t.rows[0].Line
	cells := t.rows[0].exactCells()
	doc := t.in.newDocument(t.fittingText(cellAt(cells, t.text)))
	for i, name := range t.names {
		switch cell := withoutApostrophe(cellAt(cells, i)); {
		case i == t.id && strings.TrimSpace(cell) != "":
			doc.ID = cell
		case i == t.id || i == t.text || slices.Contains(t.places, i):
		case cell != "" || t.header[i] != "":
			doc.Fields = append(doc.Fields, graph.Field{Name: carriedName(withoutApostrophe(name), t.fields), Value: appendString(nil, cell)})
		}
	}
	if overflow := t.cell(t.rows[0], overflowColumn); overflow != "" {
		doc.Fields = t.spliceOverflow(doc.Fields, appendString(nil, overflow))
		for i, field := range doc.Fields {
			doc.Fields[i] = graph.Field{Name: carriedName(field.Name, doc.Fields), Value: keepValue(field.Value)}
		}
	}
	if t.in.IgnoreOpinions {
		return doc, nil
	}
	for _, row := range t.rows {
		if slices.ContainsFunc(opinionColumns, func(column string) bool { return t.cell(row, column) != "" }) {
			t.in.line = row.Line
			if err := t.in.addOpinion(&doc, t.opinion(row)); err != nil {
				return doc, err
			}
		}
	}
	return doc, nil
}

// fittingText returns the text that a cell stands for: the one that the offsets fit
// best. Its apostrophe may be the writer's or its own, and a program that saved the
// file may have changed its line ends.
func (t *opinionTable) fittingText(cell string) string {
	texts := []string{withoutApostrophe(cell), cell}
	if strings.ContainsAny(cell, "\r\n") {
		for _, text := range slices.Compact(slices.Clone(texts)) {
			text = strings.ReplaceAll(text, "\r\n", "\n")
			texts = append(texts, text, strings.ReplaceAll(text, "\n", "\r\n"))
		}
	}
	if texts = slices.Compact(texts); len(texts) == 1 {
		return cell
	}
	var best string
	fewest := -1
	for _, text := range texts {
		t.in.offsets.reset(text)
		t.in.problems = t.in.problems[:0]
		for _, row := range t.rows {
			t.opinion(row)
		}
		if n := len(t.in.problems); fewest < 0 || n < fewest {
			best, fewest = text, n
		}
		if fewest == 0 {
			break
		}
	}
	return best
}

func (t *opinionTable) opinion(row Row) graph.Opinion {
	opinion := graph.Opinion{
		Polarity:  t.in.polarity(t.cell(row, polarityColumn)),
		Intensity: t.in.intensity(t.cell(row, intensityColumn)),
		// A spreadsheet may have saved it with a decimal comma.
		Confidence: t.in.confidence(strings.Replace(t.cell(row, confidenceKey), ",", ".", 1)),
	}
	for _, role := range graph.Roles {
		t.readSpan(&opinion, role, row)
	}
	return opinion
}

// readSpan reads offsets such as [9:12 28:34], and checks them against the words.
func (t *opinionTable) readSpan(opinion *graph.Opinion, role graph.Role, row Row) {
	offsets, words := t.cell(row, offsetsColumns[role]), t.cell(row, role.String())
	before := len(t.in.problems)
	for pair := range strings.FieldsSeq(strings.Trim(offsets, "[]")) {
		from, to, _ := strings.Cut(pair, ":")
		start, errStart := strconv.Atoi(from)
		end, errEnd := strconv.Atoi(to)
		if cmp.Or(errStart, errEnd) != nil {
			t.in.fault(role.String(), "the offsets %.40q are not of the form [start:end]", offsets)
			return
		}
		t.in.addFragment(opinion, role, start, end, "")
	}
	span := opinion.Span(role)
	switch found := span.Text(t.in.offsets.text); {
	case len(t.in.problems) > before || words == "":
	case len(span) == 0:
		t.in.fault(role.String(), "%.60q has no offsets in %s", words, offsetsColumns[role])
	case found != words && !slices.Equal(bareWords(found), bareWords(words)):
		t.in.doubt(role.String(), "the text at %.40s is %.60q, not %.60q", offsets, found, words)
	}
}

func bareWords(cell string) []string { return strings.Fields(strings.TrimLeft(cell, "' \t\r\n")) }

// withoutApostrophe undoes [inert].
func withoutApostrophe(cell string) string {
	if bare, ok := strings.CutPrefix(cell, "'"); ok && inert(bare) != bare {
		return bare
	}
	return cell
}
