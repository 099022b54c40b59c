package table

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sentigraph/sentigraph/data/internal/choose"
	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/formula"
)

// An opinionReader reads what a writer wrote, also after a spreadsheet has saved it.
type opinionReader struct {
	*Table
	build   *source.Builder
	text    int            // a column
	columns map[string]int // the places of opinionColumns and of the overflow
	places  []int          // the same, without their names
	rows    []Row          // of the record being read
	raw     []byte         // those rows as the file has them
}

func hasOpinionColumns(names []graph.Field) bool {
	has := func(name string) bool { return choose.Find(names, name) >= 0 }
	return has(polarityColumn) && (has(offsetsColumns[graph.Expression]) || has(graph.Expression.String()) && has(graph.Target.String()))
}

// newOpinionReader returns nil unless the header is that of a table of opinions, and
// the user has not asked for a column of them as the text or the id.
func newOpinionReader(t *Table, build *source.Builder) *opinionReader {
	if !hasOpinionColumns(t.names) || len(t.texts) > 1 {
		return nil
	}
	o := &opinionReader{Table: t, build: build, text: t.texts[0], columns: map[string]int{}}
	for _, name := range append(slices.Clone(opinionColumns), source.OverflowKey) {
		if i := choose.Find(t.names, name); i >= 0 {
			if i == o.text || i == t.id {
				return nil
			}
			o.columns[name], o.places = i, append(o.places, i)
		}
	}
	return o
}

func (t *opinionReader) cell(row Row, column string) string {
	if i, ok := t.columns[column]; ok {
		return strings.TrimSpace(cellAt(row.Cells, i))
	}
	return ""
}

func (t *opinionReader) add(row Row) error {
	row.Cells = t.joinLong(row.Cells)
	_, bad := t.cells(row)
	if bad != nil || !t.continuesRecord(row) {
		if err := t.flush(); err != nil {
			return err
		}
	}
	t.file.Line = row.Line
	switch {
	case bad != nil:
		return t.file.Emit(graph.Document{}, row.Raw, bad)
	case len(t.raw)+len(row.Raw) > source.MaxRecordSize:
		return source.ErrTooLarge
	case len(t.rows) == source.MaxItems:
		return source.ErrTooMany
	}
	t.rows, t.raw = append(t.rows, row), append(append(t.raw, row.Raw...), '\n')
	return nil
}

// continuesRecord allows for a long text being on its record's first row only, and
// for a row that was typed under its record without the id or the text.
func (t *opinionReader) continuesRecord(row Row) bool {
	if len(t.rows) == 0 {
		return false
	}
	first := t.rows[0]
	id, text := t.idCell(row.Cells), cellAt(row.Cells, t.text)
	if others := t.cell(row, source.OverflowKey); strings.Contains(others, repeatKey) && others != t.cell(first, source.OverflowKey) {
		return false
	}
	return (id == t.idCell(first.Cells) || id == "" && t.hasOpinion(row)) && (text == "" || text == cellAt(first.Cells, t.text))
}

func (t *opinionReader) hasOpinion(row Row) bool {
	return slices.ContainsFunc(opinionColumns, func(column string) bool { return t.cell(row, column) != "" })
}

// flush emits the record being read, if there is one.
func (t *opinionReader) flush() error {
	if len(t.rows) == 0 {
		return nil
	}
	doc, err := t.record()
	raw := bytes.TrimSuffix(t.raw, []byte("\n"))
	t.rows, t.raw = t.rows[:0], t.raw[:0]
	return t.file.Emit(doc, raw, err)
}

func (t *opinionReader) record() (graph.Document, error) {
	t.file.Line = t.rows[0].Line
	cells := t.rows[0].exactCells()
	doc := t.build.Start(t.fittingText(cellAt(cells, t.text)))
	t.setID(&doc, formula.Unescape(t.idCell(cells)))
	for i, column := range t.names {
		if cell := cellAt(cells, i); t.isCarried(i, cell) && !slices.Contains(t.places, i) {
			name := source.CarriedName(formula.Unescape(column.Name), t.names)
			doc.Fields = append(doc.Fields, rawjson.StringField(name, formula.Unescape(cell)))
		}
	}
	if overflow := t.cell(t.rows[0], source.OverflowKey); overflow != "" {
		doc.Fields = source.SpliceOverflow(doc.Fields, rawjson.AppendString(nil, overflow))
		for i, field := range doc.Fields {
			doc.Fields[i] = graph.Field{Name: source.CarriedName(field.Name, doc.Fields), Value: rawjson.Clone(field.Value)}
		}
		doc.Fields = slices.DeleteFunc(doc.Fields, func(f graph.Field) bool { return f.Name == repeatKey })
		if len(doc.Fields) == 0 {
			doc.Fields = nil
		}
	}
	if t.file.IgnoreOpinions {
		return doc, nil
	}
	for _, row := range t.rows {
		if t.hasOpinion(row) {
			t.file.Line = row.Line
			if err := t.build.AddOpinion(&doc, t.opinion(row)); err != nil {
				return doc, err
			}
		}
	}
	return doc, nil
}

// fittingText returns the text that a cell stands for: the one that the offsets fit
// best. Its apostrophe may be the writer's or its own, and a program that saved the
// file may have changed its line ends, or composed or decomposed its accents.
func (t *opinionReader) fittingText(cell string) string {
	texts := []string{formula.Unescape(cell), cell}
	if strings.ContainsAny(cell, "\r\n") {
		for _, text := range slices.Compact(slices.Clone(texts)) {
			text = strings.ReplaceAll(text, "\r\n", "\n")
			texts = append(texts, text, strings.ReplaceAll(text, "\n", "\r\n"))
		}
	}
	for _, form := range [...]norm.Form{norm.NFC, norm.NFD} {
		if form.QuickSpanString(cell) < len(cell) {
			for _, text := range slices.Compact(slices.Clone(texts)) {
				texts = append(texts, form.String(text))
			}
		}
	}
	texts = slices.Compact(texts)
	if len(texts) == 1 {
		return cell
	}
	var best string
	fewest := -1
	for _, text := range texts {
		t.build.Start(text)
		for _, row := range t.rows {
			if t.hasOpinion(row) {
				t.opinion(row)
			}
		}
		if n := t.build.Problems(); fewest < 0 || n < fewest {
			best, fewest = text, n
		}
		if fewest == 0 {
			break
		}
	}
	return best
}

func (t *opinionReader) opinion(row Row) graph.Opinion {
	opinion := graph.Opinion{
		Polarity:  t.build.Polarity(t.cell(row, polarityColumn)),
		Intensity: t.build.Intensity(t.cell(row, intensityColumn)),
		// A spreadsheet may have saved it with a decimal comma.
		Confidence: t.build.Confidence(strings.Replace(t.cell(row, source.ConfidenceKey), ",", ".", 1)),
	}
	for _, role := range graph.Roles {
		t.readSpan(&opinion, role, row)
	}
	return opinion
}

// readSpan reads offsets such as [9:12 28:34], and checks them against the words.
func (t *opinionReader) readSpan(opinion *graph.Opinion, role graph.Role, row Row) {
	offsets, words := t.cell(row, offsetsColumns[role]), t.cell(row, role.String())
	before := t.build.Problems()
	for pair := range strings.FieldsSeq(strings.Trim(offsets, "[]")) {
		from, to, _ := strings.Cut(pair, ":")
		start, errStart := strconv.Atoi(from)
		end, errEnd := strconv.Atoi(to)
		if cmp.Or(errStart, errEnd) != nil {
			t.build.Fault(role.String(), "the offsets %.40q are not of the form [start:end]", offsets)
			return
		}
		t.build.AddFragment(opinion, role, start, end, "")
	}
	span := opinion.Span(role)
	switch found := span.Text(t.build.Offsets.Text); {
	case t.build.Problems() > before || words == "":
	case len(span) == 0:
		opinion.SetSpan(role, t.locate(role, formula.Unescape(words)))
	case found != words && !slices.EqualFunc(bareWords(found), bareWords(words), codepoint.Same):
		t.build.Doubt(role.String(), "the text at %.40s is %.60q, not %.60q", offsets, found, words)
	}
}

// locate finds typed words, in which " .. " may stand for a gap, if they have one place.
func (t *opinionReader) locate(role graph.Role, words string) graph.Span {
	locator := t.build.Locator(role)
	if locator == nil {
		return nil
	}
	spans, err := locator.Spans([]string{words})
	if err != nil {
		spans, err = locator.Spans(strings.Split(words, " .. "))
	}
	switch {
	case err != nil:
		t.build.Fault(role.String(), "%v", err)
	case len(spans) > 1:
		var places []string
		for _, span := range spans[:min(len(spans), 5)] {
			places = append(places, offsetsCell(span, &t.build.Offsets))
		}
		t.build.Fault(role.String(), "%.60q is in the text %d times: put one of %s in %s",
			words, len(spans), strings.Join(places, ", "), offsetsColumns[role])
	default:
		return spans[0]
	}
	return nil
}

func bareWords(cell string) []string { return strings.Fields(strings.TrimLeft(cell, "' \t\r\n")) }
