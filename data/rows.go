package data

import (
	"bytes"
	"fmt"
	"io"
	"iter"

	"github.com/sentigraph/sentigraph/data/internal/delimited"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// A Row is the cells of one row of a delimited file.
type Row struct {
	Line  int // where the row starts, from 1
	Cells []string
}

// Rows streams the rows of a delimited file in UTF-8. The header, if there is one, is
// a row like the others, and empty rows are left out. A row that cannot be read is a
// [RecordError].
func Rows(path string) iter.Seq2[Row, error] {
	return stream(func(yield func(Row, error) bool) error {
		file, err := textfile.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // it was only read
		usual := byte(',')
		if format, _ := FormatOf(path); format == TSV {
			usual = '\t'
		}
		next := delimited.Rows(textfile.Buffer(file), usual)
		for count := 1; ; count++ {
			row, err := next()
			switch {
			case err == io.EOF:
				return nil
			case err != nil:
				return fmt.Errorf("%s: %w", source.Place(path, row.Line, 0), err)
			case row.Err != nil:
				err = &RecordError{File: path, Line: row.Line, Record: count, Raw: bytes.Clone(row.Raw), Err: row.Err}
			}
			if !yield(Row{row.Line, row.Cells}, err) {
				return nil
			}
		}
	})
}
