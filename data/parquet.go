package data

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/parquet-go/parquet-go"
)

// readParquet spells each row as a JSON record, so that the same rules apply.
func readParquet(in *input) error {
	if in.file != nil {
		return in.readParquetFile(in.file)
	}
	// Parquet's index is at its end, so a stream has to be stored first.
	temporary, err := os.CreateTemp("", "sentigraph-*.parquet")
	if err != nil {
		return err
	}
	defer func() { _, _ = temporary.Close(), os.Remove(temporary.Name()) }() // it is scratch
	if _, err := io.Copy(temporary, in.text); err != nil {
		return err
	}
	return in.readParquetFile(temporary)
}

func (in *input) readParquetFile(source *os.File) error {
	info, err := source.Stat()
	if err != nil || info.Size() == 0 {
		return err
	}
	file, err := guarded(func() (*parquet.File, error) {
		return parquet.OpenFile(source, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(bufferSize))
	})
	if err != nil {
		return fmt.Errorf("not a whole Parquet file: %w", err)
	}
	r := parquetReader{recordReader: recordReader{in: in}, assembler: newAssembler(file.Root())}
	_, r.ours = file.Lookup(parquetMarker)
	for _, group := range file.RowGroups() {
		if err := r.readGroup(group); err != nil {
			return err
		}
	}
	return nil
}

type parquetReader struct {
	recordReader
	assembler *assembler
	ours      bool
	raw       []byte
}

func (r *parquetReader) readGroup(group parquet.RowGroup) error {
	rows, err := guarded(func() (parquet.Rows, error) { return group.Rows(), nil })
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // it was only read
	batch := make([]parquet.Row, 64)
	for {
		n, err := guarded(func() (int, error) { return rows.ReadRows(batch) })
		for _, row := range batch[:n] {
			if err := r.emit(row); err != nil {
				return err
			}
		}
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return fmt.Errorf("record %d: %w", r.in.records+1, err)
		}
	}
}

func (r *parquetReader) emit(row parquet.Row) error {
	var err error
	r.raw, err = guarded(func() ([]byte, error) { return r.assembler.appendRow(r.raw[:0], row), nil })
	if err == nil && len(r.raw) > MaxRecordSize {
		err = ErrTooLarge
	}
	if err != nil {
		return fmt.Errorf("record %d: %w", r.in.records+1, err)
	}
	fields := r.assembler.fields(r.fields[:0], r.raw)
	if last := len(fields) - 1; r.ours && last >= 0 && fields[last].Name == overflowColumn {
		fields = r.spliceOverflow(fields[:last], fields[last].Value)
	}
	r.fields = fields
	id, text, err := r.locate(fields)
	if err != nil {
		return err // every row has the same columns
	}
	if isNull(fields[text].Value) {
		fields[text].Value = []byte(`""`) // an empty cell
	}
	doc, err := r.documentAt(fields, id, text)
	if r.assembler.badText {
		err = errors.New("a column of strings has bytes that are not UTF-8")
	}
	return r.in.emit(doc, r.raw, err)
}
