package table

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

const (
	polarityColumn  = "polarity"
	intensityColumn = "intensity"
)

var (
	offsetsColumns = []string{graph.Holder: "holder_offsets", graph.Target: "target_offsets", graph.Expression: "expression_offsets"}
	opinionColumns = append([]string{"holder", "target", "expression", polarityColumn, intensityColumn, source.ConfidenceKey}, offsetsColumns...)

	// Columns are those that every written table starts with.
	Columns = slices.Concat([]string{source.IDKey}, opinionColumns, []string{source.TextKey})
)

// longRecord is the size past which a record's text and fields go on its first
// row only. Repeating them would make the output quadratic in a book's length.
const longRecord = 16 << 10

// repeatKey, among a row's other fields, numbers the neighbouring records that have
// one id and one text, which would otherwise be read as one.
const repeatKey = "sentigraph_repeat"

// A Cell is one to write.
type Cell struct {
	Text string
	Kind Kind
}

// A Kind says what a spreadsheet may make of a cell.
type Kind uint8

// The kinds of cell.
const (
	Words  Kind = iota // a text, or a part of one
	Value              // an id or a field that came as a string, and may spell a number
	Number             // a JSON number
)

// A RowWriter is a format that holds rows. The first is the header.
type RowWriter interface {
	WriteRow([]Cell) error
	// Flush ends a record.
	Flush() error
	Close() error
}

type writer struct {
	sink.Losses
	rows        RowWriter
	columns     *sink.Columns
	offsets     codepoint.Index
	cells, tail []Cell
	started     bool

	lastID, lastText string
	repeats          int
}

// NewWriter returns a writer of a row an opinion.
func NewWriter(rows RowWriter) sink.Writer {
	return &sink.Sampled{Start: func(sample []graph.Document) sink.Writer {
		return &writer{rows: rows, columns: sink.NewColumns(sample, Columns...)}
	}}
}

func (w *writer) start() error {
	if w.started {
		return nil
	}
	w.started = true
	var header []Cell
	for _, name := range slices.Concat(Columns, w.columns.Headings, []string{source.OverflowKey}) {
		header = append(header, Cell{Text: name})
	}
	return w.rows.WriteRow(header)
}

func (w *writer) Write(doc graph.Document) error {
	if err := cmp.Or(w.start(), w.setTail(&doc)); err != nil {
		return err
	}
	w.offsets.Reset(doc.Text)
	id := Cell{doc.ID, Value}
	if doc.NumericID {
		id.Kind = Number
	}
	for i := range max(len(doc.Opinions), 1) {
		w.cells = append(w.cells[:0], id)
		if len(doc.Opinions) == 0 {
			w.cells = append(w.cells, make([]Cell, len(opinionColumns))...)
		} else {
			w.addOpinionCells(&doc.Opinions[i])
		}
		w.cells = append(w.cells, w.tail...)
		if err := w.rows.WriteRow(w.cells); err != nil {
			return fmt.Errorf("write id %q: %w", doc.ID, err)
		}
		if i == 0 && len(doc.Text)+sink.FieldsSize(doc.Fields) > longRecord {
			clear(w.tail)
		}
	}
	return w.rows.Flush()
}

// setTail makes the cells that each of a record's rows ends in.
func (w *writer) setTail(doc *graph.Document) error {
	w.columns.Place(doc.Fields)
	others := w.columns.Overflow
	if w.repeats > 0 && doc.ID == w.lastID && (doc.Text == w.lastText || doc.Text == "") {
		w.repeats++
		others = append(others, graph.Field{Name: repeatKey, Value: rawjson.AppendInt(nil, w.repeats)})
	} else {
		w.repeats = 1
	}
	w.lastID, w.lastText = doc.ID, doc.Text

	w.tail = append(w.tail[:0], Cell{Text: doc.Text})
	for _, value := range w.columns.Values {
		cell := Cell{rawjson.Text(value), Value}
		if rawjson.IsNumber(value) {
			cell.Kind = Number
		}
		w.tail = append(w.tail, cell)
	}
	overflow, err := rawjson.AppendObject(nil, others)
	w.tail = append(w.tail, Cell{Text: string(overflow)})
	return err
}

func (w *writer) addOpinionCells(opinion *graph.Opinion) {
	for _, role := range graph.Roles {
		w.cells = append(w.cells, Cell{Text: opinion.Span(role).Text(w.offsets.Text)})
	}
	var confidence Cell
	if opinion.Confidence > 0 {
		confidence = Cell{string(rawjson.AppendFloat(nil, opinion.Confidence)), Number}
	}
	w.cells = append(w.cells, Cell{Text: opinion.Polarity.String()}, Cell{Text: opinion.Intensity.String()}, confidence)
	for _, role := range graph.Roles {
		w.cells = append(w.cells, Cell{Text: offsetsCell(opinion.Span(role), &w.offsets)})
	}
	w.DropIf(len(opinion.Fields) > 0, "opinions' other keys")
}

// offsetsCell has brackets because a spreadsheet takes a bare 9:25 for a time.
func offsetsCell(span graph.Span, offsets *codepoint.Index) string {
	if len(span) == 0 {
		return ""
	}
	var small [32]byte
	return string(append(offsets.AppendRanges(append(small[:0], '['), span, ':', ' '), ']'))
}

func (w *writer) Close() error {
	if err := w.start(); err != nil {
		return err
	}
	return w.rows.Close()
}
