package filerun

import (
	"encoding/json"
	"os"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/data"
)

// Rejects keeps the records that could not be read, one JSON object a line.
// It is written as the run goes, so that it can be watched. A resumed run reads
// the whole input again, and so writes the whole log again.
type Rejects struct {
	file    *os.File
	encoder *json.Encoder
}

type reject struct {
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Record int    `json:"record"`
	Error  string `json:"error"`
	Raw    string `json:"raw"`
	// RawBase64 has the exact bytes of a record that is not UTF-8.
	RawBase64 []byte `json:"raw_base64,omitempty"`
}

// CreateRejects returns nil if there is no path.
func CreateRejects(path string) (*Rejects, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return nil, err
	}
	encoder := json.NewEncoder(file)
	encoder.SetEscapeHTML(false)
	return &Rejects{file, encoder}, nil
}

// Add keeps one record.
func (l *Rejects) Add(bad *data.RecordError) error {
	entry := reject{File: bad.File, Line: bad.Line, Record: bad.Record, Error: bad.Err.Error(), Raw: string(bad.Raw)}
	if !utf8.Valid(bad.Raw) {
		entry.RawBase64 = bad.Raw
	}
	return l.encoder.Encode(entry)
}

// Close does nothing for nil.
func (l *Rejects) Close() error {
	if l == nil {
		return nil
	}
	return l.file.Close()
}
