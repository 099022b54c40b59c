package data

import (
	"bytes"
	"cmp"
)

// readText makes a record of each line, blank ones too.
func readText(in *input) error {
	return in.eachLine(func(line []byte) error {
		return in.emit(in.newDocument(string(line)), line, CheckText(line))
	})
}

// readWholeText makes one record of the file, with its name for an id.
func readWholeText(in *input) error {
	text, err := readRecord(new(bytes.Buffer), in.text)
	if err != nil {
		return err
	}
	doc := in.newDocument(string(text))
	doc.ID = cmp.Or(in.label, in.name)
	return in.emit(doc, text, CheckText(text))
}
