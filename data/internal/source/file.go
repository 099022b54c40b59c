// Package source is what the readers of all formats have in common: an open file,
// its limits and errors, and a builder that checks each opinion against its text.
package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/tally"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// Options are those of the user's choices that a format's reader needs.
type Options struct {
	TextFields     []string
	IDField, Sheet string
	IgnoreOpinions bool
	Strict         bool
	// Trusted lifts the limits on a record's size and items.
	Trusted bool

	// Any of these may be nil.
	OnProblem      func(Problem)
	OnLayout       func(Layout)
	OnAnnotated    func()
	OnOpinionTable func()
}

// A File is what a format's reader is given. The reader takes its bytes from Text,
// keeps Line up to date, and calls Emit or Skip once for each record, good or bad.
// An error that the reader returns ends the stream, and gets the position added.
type File struct {
	Options
	Name string
	// Label goes before positions in ids, where the file is one of several.
	Label string
	// Text is UTF-8 that is still to be checked, or a binary format's bytes.
	Text *bufio.Reader
	// Disk has the same bytes, if they are a plain file.
	Disk *os.File
	// Live says that the bytes may come slowly, as from a pipe.
	Live bool
	// Partition has the fields that the file's folders give to all its records.
	Partition []graph.Field
	Yield     func(graph.Document, error) bool

	Line int
	// Layout is for the reader to fill in before its first record.
	Layout Layout
	// Notes count the records that were left out, or read in a way worth knowing.
	Notes tally.Counts

	records   int
	described bool // OnLayout has been told
}

// ErrStopped unwinds a reader whose consumer has stopped ranging.
var ErrStopped = errors.New("stopped")

// Position is that of the next record, from 1.
func (f *File) Position() int { return f.records + 1 }

// Emit hands over doc or, if err is set, rejects the record that raw spells.
func (f *File) Emit(doc graph.Document, raw []byte, err error) error {
	if err == nil {
		return f.EmitAll(doc)
	}
	f.records++
	err = &RecordError{File: f.Name, Line: f.Line, Record: f.records, Raw: bytes.Clone(raw), Err: err}
	if !f.Yield(graph.Document{}, err) {
		return ErrStopped
	}
	return nil
}

// EmitAll hands over the documents that one record makes.
func (f *File) EmitAll(docs ...graph.Document) error {
	f.advance()
	for _, doc := range docs {
		for _, field := range f.Partition {
			if rawjson.Index(doc.Fields, field.Name) < 0 {
				doc.Fields = append(doc.Fields, field)
			}
		}
		if !f.Yield(doc, nil) {
			return ErrStopped
		}
	}
	return nil
}

// Skip counts a record that is left out. The kind is a plural noun.
func (f *File) Skip(kind string) {
	f.advance()
	f.Notes.Add(kind + " left out")
}

func (f *File) advance() {
	if !f.described && f.OnLayout != nil {
		f.OnLayout(f.Layout)
	}
	f.described = true
	f.records++
}

// MarkAnnotated says that the records have a place for opinions, even an empty one.
func (f *File) MarkAnnotated() {
	if f.OnAnnotated != nil {
		f.OnAnnotated()
	}
}

// Paused reports whether reading on may mean waiting for whoever writes the file.
func (f *File) Paused() bool {
	waiting, _ := f.Text.Peek(f.Text.Buffered())
	return f.Live && len(textfile.TrimLeadingSpace(waiting)) == 0
}

// EachLine calls do with each line, Line being its number.
func (f *File) EachLine(do func(line []byte) error) error {
	lines := textfile.Lines{Reader: f.Text, Limit: f.SizeLimit()}
	for number := 1; ; number++ {
		f.Line = number
		line, err := lines.Next()
		switch err {
		case nil:
			err = do(line)
		case io.EOF:
			return nil
		case textfile.ErrLongLine:
			return ErrTooLarge
		}
		if err != nil {
			return err
		}
	}
}

// Stored returns the path of a plain file with the bytes, for a format whose index
// is at its end. A stream is first copied into the folder.
func (f *File) Stored(folder string) (string, error) {
	if f.Disk != nil {
		return f.Disk.Name(), nil
	}
	stored, err := os.CreateTemp(folder, "input")
	if err != nil {
		return "", err
	}
	_, err = io.Copy(stored, f.Text)
	return stored.Name(), errors.Join(err, stored.Close())
}
