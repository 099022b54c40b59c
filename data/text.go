package data

import (
	"io"
	"strings"
)

// readText makes a record of each line, blank ones too.
func readText(in *input) error {
	return in.eachLine(func(line []byte) error {
		return in.emit(in.newDocument(string(line)), line, CheckText(line))
	})
}

// readWholeText makes one record of the file, with its name for an id.
func readWholeText(in *input) error {
	text, err := in.readRest()
	if err != nil {
		return err
	}
	doc := in.newDocument(string(text))
	doc.ID = in.name
	if in.idPrefix != "" {
		doc.ID = strings.TrimSuffix(in.idPrefix, ":")
	}
	return in.emit(doc, text, CheckText(text))
}

// readRest reads the rest of the input as one record.
func (in *input) readRest() ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(in.text, MaxRecordSize+1))
	if len(text) > MaxRecordSize {
		return nil, ErrTooLarge
	}
	return text, err
}
