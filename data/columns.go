package data

import (
	"slices"

	"github.com/sentigraph/sentigraph/graph"
)

// A table's columns are chosen from this many records, or bytes of them.
const (
	sampleRecords = 1000
	sampleBytes   = 16 << 20
	mostColumns   = 1000
)

// overflowColumn holds, as a JSON object, the fields that fit no other column.
const overflowColumn = "other_fields"

// A sampledWriter holds back the first documents, so that a format with fixed
// columns can choose them.
type sampledWriter struct {
	start  func(sample []graph.Document) Writer
	sample []graph.Document
	size   int
	next   Writer
}

func (w *sampledWriter) Write(doc graph.Document) error {
	if w.next != nil {
		return w.next.Write(doc)
	}
	w.sample = append(w.sample, doc)
	w.size += len(doc.Text) + fieldsSize(doc.Fields)
	if len(w.sample) < sampleRecords && w.size < sampleBytes {
		return nil
	}
	return w.release()
}

func (w *sampledWriter) release() error {
	sample := w.sample
	w.sample, w.next = nil, w.start(sample)
	for _, doc := range sample {
		if err := w.next.Write(doc); err != nil {
			return err
		}
	}
	return nil
}

func (w *sampledWriter) Close() error {
	if w.next == nil {
		if err := w.release(); err != nil {
			return err
		}
	}
	return w.next.Close()
}

func (w *sampledWriter) dropped() string { return Dropped(w.next) }

func fieldsSize(fields []graph.Field) int {
	size := 0
	for _, field := range fields {
		size += len(field.Value)
	}
	return size
}

// fieldColumns gives each of a sample's carried fields a column.
type fieldColumns struct {
	headings []string
	places   map[string]int // by the field's name
	values   [][]byte       // of the last record, by column
	overflow []graph.Field
}

// newFieldColumns renames the fields that have the name of a reserved column.
func newFieldColumns(sample []graph.Document, reserved ...string) *fieldColumns {
	c := &fieldColumns{places: map[string]int{}}
	for _, doc := range sample {
		for _, field := range doc.Fields {
			if _, seen := c.places[field.Name]; !seen && len(c.headings) < mostColumns {
				c.places[field.Name] = len(c.headings)
				c.headings = append(c.headings, field.Name)
			}
		}
	}
	for i, name := range c.headings {
		if name == overflowColumn || name == "" || slices.Contains(reserved, name) {
			c.headings[i] = freeName(name, func(name string) bool { return slices.Contains(c.headings, name) })
		}
	}
	c.values = make([][]byte, len(c.headings))
	return c
}

// place sorts a record's fields into c.values and c.overflow.
func (c *fieldColumns) place(fields []graph.Field) {
	clear(c.values)
	c.overflow = c.overflow[:0]
	for _, field := range fields {
		if i, ok := c.places[field.Name]; ok {
			c.values[i] = field.Value
		} else {
			c.overflow = append(c.overflow, field)
		}
	}
}

// appendObject appends fields as a JSON object, or nothing if there are none.
func appendObject(b []byte, fields []graph.Field) ([]byte, error) {
	if len(fields) == 0 {
		return b, nil
	}
	start := len(b)
	b, err := appendFields(b, fields)
	b[start] = '{' // in place of the first comma
	return append(b, '}'), err
}

// spliceOverflow puts back the values that did not fit their columns.
func (r *recordReader) spliceOverflow(fields []graph.Field, overflow []byte) []graph.Field {
	if isNull(overflow) {
		return fields
	}
	others, err := r.parser.members(nil, []byte(plainValue(overflow)))
	if err != nil {
		return append(fields, graph.Field{Name: overflowColumn, Value: overflow})
	}
	columns := len(fields)
	for _, other := range others {
		if i := exactField(fields[:columns], other.Name); i >= 0 {
			fields[i] = other
		} else {
			fields = append(fields, other)
		}
	}
	return fields
}
