package delimited

import (
	"encoding/csv"
	"io"

	"github.com/sentigraph/sentigraph/data/internal/labelcolumns"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/table"
	"github.com/sentigraph/sentigraph/internal/formula"
)

type rowWriter struct {
	csv   *csv.Writer
	cells []string
}

// NewWriter returns a writer of a row an opinion.
func NewWriter(w io.Writer, delimiter rune) sink.Writer {
	// encoding/csv would take over a caller's own bufio.Writer, and flush it after each record.
	rows := &rowWriter{csv: csv.NewWriter(struct{ io.Writer }{w})}
	rows.csv.Comma = delimiter
	return labelcolumns.NewWriter(rows)
}

func (w *rowWriter) WriteRow(cells []table.Cell) error {
	w.cells = w.cells[:0]
	for _, cell := range cells {
		if cell.Kind == table.Words {
			w.cells = append(w.cells, formula.Escape(cell.Text))
		} else {
			w.cells = append(w.cells, formula.EscapeUnlessNumber(cell.Text))
		}
	}
	return w.csv.Write(w.cells)
}

func (w *rowWriter) Flush() error {
	w.csv.Flush()
	return w.csv.Error()
}

func (w *rowWriter) Close() error { return w.Flush() }
