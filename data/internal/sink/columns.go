package sink

import (
	"slices"

	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// A table's columns are chosen from this many records, or bytes of them.
const (
	sampleRecords = 1000
	sampleBytes   = 16 << 20
	mostColumns   = 1000
)

// Sampled holds back the first documents, so that a format with fixed
// columns can choose them.
type Sampled struct {
	Start  func(sample []graph.Document) Writer
	sample []graph.Document
	size   int
	next   Writer
}

func (w *Sampled) Write(doc graph.Document) error {
	if w.next != nil {
		return w.next.Write(doc)
	}
	w.sample = append(w.sample, doc)
	w.size += len(doc.Text) + FieldsSize(doc.Fields)
	if len(w.sample) < sampleRecords && w.size < sampleBytes {
		return nil
	}
	return w.release()
}

func (w *Sampled) release() error {
	sample := w.sample
	w.sample, w.next = nil, w.Start(sample)
	for _, doc := range sample {
		if err := w.next.Write(doc); err != nil {
			return err
		}
	}
	return nil
}

func (w *Sampled) Close() error {
	if w.next == nil {
		if err := w.release(); err != nil {
			return err
		}
	}
	return w.next.Close()
}

func (w *Sampled) Dropped() string {
	if w.next == nil {
		return ""
	}
	return w.next.Dropped()
}

// FieldsSize is the bytes in the values of fields.
func FieldsSize(fields []graph.Field) int {
	size := 0
	for _, field := range fields {
		size += len(field.Value)
	}
	return size
}

// Columns gives each of a sample's carried fields a column.
type Columns struct {
	Headings []string
	places   map[string]int // by the field's name
	Values   [][]byte       // of the last record, by column
	Overflow []graph.Field
}

// NewColumns renames the fields that have the name of a reserved column.
func NewColumns(sample []graph.Document, reserved ...string) *Columns {
	c := &Columns{places: map[string]int{}}
	for _, doc := range sample {
		for _, field := range doc.Fields {
			if _, seen := c.places[field.Name]; !seen && len(c.Headings) < mostColumns {
				c.places[field.Name] = len(c.Headings)
				c.Headings = append(c.Headings, field.Name)
			}
		}
	}
	for i, name := range c.Headings {
		if name == source.OverflowKey || name == "" || slices.Contains(reserved, name) {
			c.Headings[i] = source.FreeName(name, func(name string) bool { return slices.Contains(c.Headings, name) })
		}
	}
	c.Values = make([][]byte, len(c.Headings))
	return c
}

// Place sorts a record's fields into Values and Overflow.
func (c *Columns) Place(fields []graph.Field) {
	clear(c.Values)
	c.Overflow = c.Overflow[:0]
	for _, field := range fields {
		if i, ok := c.places[field.Name]; ok {
			c.Values[i] = field.Value
		} else {
			c.Overflow = append(c.Overflow, field)
		}
	}
}
