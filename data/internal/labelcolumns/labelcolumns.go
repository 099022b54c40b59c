// Package labelcolumns gives a table of opinions a column for each of their [sink.Labels],
// after the text. A record's own field of the same name is renamed, as for any column.
package labelcolumns

import (
	"slices"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/data/internal/table"
	"github.com/sentigraph/sentigraph/graph"
)

// NewWriter is [table.NewWriter] with those columns.
func NewWriter(rows table.RowWriter) sink.Writer {
	return &sink.Sampled{Start: func(sample []graph.Document) sink.Writer {
		labels := sink.LabelsIn(sample)
		if labels == nil {
			return table.NewWriter(rows)
		}
		wider := &widerRows{RowWriter: rows, labels: labels}
		return &writer{table.NewWriter(wider), wider}
	}}
}

// A writer takes the labels off the opinions, and queues them for their rows.
type writer struct {
	sink.Writer
	rows *widerRows
}

func (w *writer) Write(doc graph.Document) error {
	labels := w.rows.labels
	doc.Opinions = slices.Clone(doc.Opinions)
	for i := range max(len(doc.Opinions), 1) {
		cells := make([]table.Cell, len(labels))
		if len(doc.Opinions) > 0 {
			for at, name := range labels {
				cells[at].Text = rawjson.Text(rawjson.Member(doc.Opinions[i].Fields, name))
			}
			doc.Opinions[i].Fields = labels.Others(doc.Opinions[i].Fields)
		}
		w.rows.waiting = append(w.rows.waiting, cells)
	}
	return w.Writer.Write(doc)
}

type widerRows struct {
	table.RowWriter
	labels    sink.Labels
	waiting   [][]table.Cell
	hasHeader bool
}

func (r *widerRows) WriteRow(cells []table.Cell) error {
	var added []table.Cell
	if r.hasHeader {
		added, r.waiting = r.waiting[0], r.waiting[1:]
	} else {
		added, r.hasHeader = r.headings(cells), true
	}
	return r.RowWriter.WriteRow(slices.Concat(cells[:len(table.Columns)], added, cells[len(table.Columns):]))
}

// headings also renames those of the header that would be there twice.
func (r *widerRows) headings(header []table.Cell) (added []table.Cell) {
	isTaken := func(name string) bool { return slices.Contains(header, table.Cell{Text: name}) }
	for _, name := range r.labels {
		if i := slices.Index(header, table.Cell{Text: name}); i >= 0 {
			header[i].Text = source.FreeName(name, isTaken)
		}
		added = append(added, table.Cell{Text: name})
	}
	return added
}
