// Package parquetfile reads and writes Parquet. A row is a record with the keys of
// SemEval's JSON, then the carried fields, then other_fields for those that fit no
// column. Any other table is read for its texts.
//
// The first 1,000 records decide each written field's type: string, boolean, 64-bit integer,
// double, or JSON for nested and mixed values. A later value that does not fit goes in
// other_fields, and reading puts it back. A row group is written at 16 MiB.
//
// On reading, dates and times become ISO 8601 strings, maps become lists of key and value, NaN
// becomes null, and bytes that are not UTF-8 become base64. A page of one column may have
// 16,000,000 values and 512 MiB. A file from a pipe is stored in a temporary one first.
package parquetfile

import (
	"fmt"
	"io"
	"os"

	"github.com/parquet-go/parquet-go"

	"github.com/sentigraph/sentigraph/data/internal/jsonrecord"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/scratch"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// Magic starts a Parquet file.
const Magic = "PAR1"

// Read spells each row as a JSON record, so that the same rules apply.
func Read(file *source.File) error {
	stored := file.Disk
	if stored == nil {
		folder, remove, err := scratch.Folder()
		if err != nil {
			return err
		}
		defer remove()
		path, err := file.Stored(folder)
		if err == nil {
			stored, err = os.Open(path)
		}
		if err != nil {
			return err
		}
		defer func() { _ = stored.Close() }() // it was only read
	}
	file.Live = false
	info, err := stored.Stat()
	if err != nil || info.Size() == 0 {
		return err
	}
	content, err := source.Guarded(func() (*parquet.File, error) {
		return parquet.OpenFile(stored, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(textfile.BufferSize))
	})
	if err != nil {
		return fmt.Errorf("not a whole Parquet file: %w", err)
	}
	if err := checkSizes(stored, content.Metadata()); err != nil {
		return err
	}
	named := map[string]bool{}
	for _, column := range content.Root().Columns() {
		if named[column.Name()] {
			return fmt.Errorf("two columns are named %.60q: rename one", column.Name())
		}
		named[column.Name()] = true
	}
	r := reader{records: jsonrecord.NewReader(file), assembler: newAssembler(content.Root())}
	if _, ours := content.Lookup(parquetMarker); ours {
		r.records.Prepare = spliceOverflow
	}
	for _, group := range content.RowGroups() {
		if err := r.readGroup(group); err != nil {
			return r.records.End(err)
		}
	}
	return r.records.End(nil)
}

func spliceOverflow(fields []graph.Field) []graph.Field {
	if last := len(fields) - 1; last >= 0 && fields[last].Name == source.OverflowKey {
		return source.SpliceOverflow(fields[:last], fields[last].Value)
	}
	return fields
}

type reader struct {
	records   *jsonrecord.Reader
	assembler *assembler
	rows      int
	raw       []byte
}

func (r *reader) readGroup(group parquet.RowGroup) error {
	rows, err := source.Guarded(func() (parquet.Rows, error) { return group.Rows(), nil })
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // it was only read
	batch := make([]parquet.Row, 64)
	switch listed := countListed(group); {
	case listed/max(group.NumRows(), 1) > maxPageValues:
		return source.ErrTooMany
	case listed > maxPageValues:
		batch = batch[:1] // a few rows may have them all
	}
	for {
		n, err := source.Guarded(func() (int, error) { return rows.ReadRows(batch) })
		for _, row := range batch[:n] {
			if err := r.add(row); err != nil {
				return err
			}
		}
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return fmt.Errorf("record %d: %w", r.rows+1, err)
		}
	}
}

func (r *reader) add(row parquet.Row) (err error) {
	r.rows++
	r.raw, err = source.Guarded(func() ([]byte, error) { return r.assembler.appendRow(r.raw[:0], row), nil })
	if err == nil && len(r.raw) > source.MaxRecordSize {
		err = source.ErrTooLarge
	}
	if err != nil {
		return fmt.Errorf("record %d: %w", r.rows, err)
	}
	return r.records.Add(r.raw)
}
