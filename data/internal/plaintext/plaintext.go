// Package plaintext reads text that has no fields: a record a line, or a record a file.
package plaintext

import (
	"bytes"
	"cmp"

	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// ReadLines makes a record of each line, blank ones too.
func ReadLines(file *source.File) error {
	b := source.Builder{File: file}
	return file.EachLine(func(line []byte) error {
		return file.Emit(b.Start(string(line)), line, textfile.Check(line))
	})
}

// ReadWhole makes one record of the file, with its name for an id.
func ReadWhole(file *source.File) error {
	b := source.Builder{File: file}
	text, err := source.ReadWhole(new(bytes.Buffer), file.Text)
	if err != nil {
		return err
	}
	doc := b.Start(string(text))
	doc.ID = cmp.Or(file.Label, file.Name)
	return file.Emit(doc, text, textfile.Check(text))
}
