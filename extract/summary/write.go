package summary

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/sentigraph/sentigraph/internal/formula"
	"github.com/sentigraph/sentigraph/internal/option"
)

// WriteJSON writes the whole summary on one line.
func (s *Summary) WriteJSON(w io.Writer) error {
	// encoding/json would hold all of the output in memory.
	if err := json.MarshalWrite(w, s, jsontext.AllowInvalidUTF8(true)); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// WriteCSV writes the [AspectTable], which has each opinion in one row.
func (s *Summary) WriteCSV(w io.Writer) error { return s.WriteCSVOf(w, AspectTable) }

// WriteCSVOf writes any of the tables.
func (s *Summary) WriteCSVOf(w io.Writer, t Table) error {
	write := s.tableWriter(t)
	if write == nil {
		return option.Errorf("Table", "option Table is one of %v", Tables())
	}
	out := csv.NewWriter(w)
	write(func(cells ...any) {
		texts := make([]string, len(cells))
		for i, cell := range cells {
			switch cell := cell.(type) {
			case string:
				texts[i] = formula.EscapeUnlessNumber(cell)
			case int:
				texts[i] = strconv.Itoa(cell)
			case float64:
				texts[i] = strconv.FormatFloat(cell, 'g', -1, 64)
			case fraction:
				texts[i] = strconv.FormatFloat(float64(cell), 'f', -1, 64)
			}
		}
		_ = out.Write(texts) // Error returns it
	})
	out.Flush()
	return out.Error()
}
