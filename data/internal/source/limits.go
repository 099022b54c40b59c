package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// The limits on one record.
const (
	// MaxRecordSize is in bytes of the file, and so bounds a cell too.
	MaxRecordSize = 64 << 20
	// MaxColumns is as many as a spreadsheet has.
	MaxColumns = rawjson.MaxMembers
	// MaxItems bounds opinions, JSON objects, and the elements of a list.
	MaxItems = 1_000_000
)

// The errors for a record past a limit.
var (
	ErrTooLarge = errors.New("the record is larger than the limit of 64 MiB")
	ErrTooWide  = errors.New("the row has more than the limit of 16,384 columns")
	ErrTooMany  = errors.New("the record has more than the limit of 1,000,000 opinions or other items")
)

// SizeLimit is the most bytes in one of the file's records.
func (f *File) SizeLimit() int {
	if f.Trusted {
		return math.MaxInt
	}
	return MaxRecordSize
}

// ReadWhole reads the rest of r as one record, in place of the buffer's content.
func ReadWhole(buffer *bytes.Buffer, r io.Reader) ([]byte, error) {
	buffer.Reset()
	_, err := buffer.ReadFrom(io.LimitReader(r, MaxRecordSize+1))
	if buffer.Len() > MaxRecordSize {
		return nil, ErrTooLarge
	}
	return buffer.Bytes(), err
}

// Guarded makes an error of a library's panic over a damaged file.
func Guarded[T any](call func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the file is damaged: %v", cause)
		}
	}()
	return call()
}

// A LimitedReader stops a decoder from buffering a record without end.
type LimitedReader struct {
	Reader io.Reader
	// RecordStart is the offset of the record being read, for the caller to keep up.
	RecordStart int64
	offset      int64
}

func (l *LimitedReader) Read(p []byte) (int, error) {
	if l.offset-l.RecordStart > MaxRecordSize+textfile.BufferSize {
		return 0, ErrTooLarge
	}
	n, err := l.Reader.Read(p)
	l.offset += int64(n)
	return n, err
}
