package data

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"sync/atomic"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/sentigraph/sentigraph/data/internal/brat"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// ReadOptions say how to read a file. The zero value suits most.
type ReadOptions struct {
	// Format is found from the extension or the content if it is empty.
	Format Format
	// TextField and IDField name keys or columns; obvious ones need no naming. Dots
	// lead into JSON objects, as in "attributes.body".
	TextField, IDField string
	// TextFields name further texts, such as a survey's open questions. With more than
	// one in all, each answer that is not blank is a document, with a field "question".
	TextFields []string
	// Encoding is a name such as "windows-1252". The default is UTF-8.
	Encoding string
	// Sheet names a workbook's sheet; an obvious one needs no naming.
	Sheet string
	// IgnoreOpinions drops the file's opinions unchecked.
	IgnoreOpinions bool
	// OnProblem is told of each bad span or label, and an opinion that cannot be
	// represented is then dropped. Without it, such an opinion is a [RecordError].
	OnProblem func(Problem)
	// OnSkip is told of each file of a folder that is not in a format to read.
	OnSkip func(path string)
	// OnLayout is told what was chosen to read of each file, before its first record.
	OnLayout func(Layout)
	// OnNote is told, at a file's end, of the records that were left out or were read
	// in a way worth knowing, as in "skipped tasks left out (2)".
	OnNote func(file, counts string)
	// Trusted lifts the limits on a line's size and items, for a file of the program's own.
	Trusted bool
	// Strict lets no opinion with a problem through, as training needs.
	Strict bool
	// Annotated, if set, becomes true at the first record that has a place for
	// opinions, even an empty one, and so is no plain text.
	Annotated *atomic.Bool
	// OnOpinionTable is called for each table that has a row an opinion. One from the
	// first version lacks the records that have none; see [ReadForScoring].
	OnOpinionTable func()
}

// Read streams the documents of a file, of a folder's files, or of standard input
// for "-". A record without an id gets its position, from 1.
func Read(path string, o ReadOptions) iter.Seq2[graph.Document, error] {
	return ReadFiles([]string{path}, o)
}

// ReadFiles is [Read] for several paths in turn. To keep ids apart, positions
// come after the file's name, as in "a.txt:3", if there is more than one file.
func ReadFiles(paths []string, o ReadOptions) iter.Seq2[graph.Document, error] {
	return stream(func(yield func(graph.Document, error) bool) error {
		for _, path := range paths {
			for read := range fileReaders(path, len(paths) > 1, o) {
				if err := read(yield); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// ReadEach is [Read] with a stream for each file. A brat folder is one file.
func ReadEach(path string, o ReadOptions) iter.Seq[iter.Seq2[graph.Document, error]] {
	return func(yield func(iter.Seq2[graph.Document, error]) bool) {
		for read := range fileReaders(path, false, o) {
			if !yield(stream(read)) {
				return
			}
		}
	}
}

// A fileReader yields a file's records, and returns the error that ends them.
type fileReader = func(yield func(graph.Document, error) bool) error

// ReadAll returns all the documents of [Read], or its first error.
func ReadAll(path string, o ReadOptions) ([]graph.Document, error) {
	var docs []graph.Document
	for doc, err := range Read(path, o) {
		if err != nil {
			return nil, err
		}
		docs = append(docs, doc)
	}
	return docs, nil
}

// ReadFrom is [Read] for an open stream. The name is for messages, and its
// extension tells the format.
func ReadFrom(r io.Reader, name string, o ReadOptions) iter.Seq2[graph.Document, error] {
	return stream(func(yield func(graph.Document, error) bool) error {
		file := o.newFile(name, yield)
		file.Live = true
		return o.read(file, r)
	})
}

// stream makes an iterator whose last item is the error, if any, that read returns.
func stream[T any](read func(yield func(T, error) bool) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		if err := read(yield); err != nil && !errors.Is(err, source.ErrStopped) {
			var none T
			yield(none, err)
		}
	}
}

func fileReaders(path string, oneOfMany bool, o ReadOptions) iter.Seq[fileReader] {
	return func(use func(fileReader) bool) {
		names, format, isFolder, err := listInput(path, o)
		switch {
		case err != nil:
			use(func(func(graph.Document, error) bool) error { return err })
			return
		case isFolder && format == Brat:
			use(func(yield func(graph.Document, error) bool) error {
				file := o.newFile(path, yield)
				file.Layout.Format = string(Brat)
				if err := brat.ReadFolder(file, path, names); err != nil {
					return err
				}
				o.tellNotes(path, file)
				return nil
			})
			return
		}
		for _, name := range names {
			read := func(yield func(graph.Document, error) bool) error {
				file := o.newFile(name, yield)
				if isFolder {
					file.Name, file.Label = filepath.Join(path, filepath.FromSlash(name)), name
					file.Partition = partitionFields(name)
				}
				if oneOfMany {
					file.Label = filepath.ToSlash(file.Name)
				}
				return o.readPath(file)
			}
			if !use(read) {
				return
			}
		}
	}
}

func (o ReadOptions) newFile(name string, yield func(graph.Document, error) bool) *source.File {
	file := &source.File{Name: name, Yield: yield, Layout: Layout{File: name}, Options: source.Options{
		TextFields: o.TextFields, IDField: o.IDField, Sheet: o.Sheet,
		IgnoreOpinions: o.IgnoreOpinions, Strict: o.Strict, Trusted: o.Trusted,
		OnProblem: o.OnProblem, OnLayout: o.OnLayout, OnOpinionTable: o.OnOpinionTable,
	}}
	if o.TextField != "" {
		file.TextFields = append([]string{o.TextField}, o.TextFields...)
	}
	if o.Annotated != nil {
		file.OnAnnotated = func() { o.Annotated.Store(true) }
	}
	return file
}

// readPath opens the path that file.Name has.
func (o ReadOptions) readPath(file *source.File) error {
	content, name, err := textfile.OpenBytes(file.Name)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // it was only read
	file.Name, file.Live = name, true
	if onDisk, ok := content.(*os.File); ok {
		if info, err := onDisk.Stat(); err == nil && info.Mode().IsRegular() {
			file.Disk, file.Live = onDisk, false
		}
	}
	return o.read(file, content)
}

func (o ReadOptions) read(file *source.File, content io.Reader) error {
	format, err := o.open(file, content)
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	file.Layout = Layout{File: file.Name, Format: string(format)}
	if err := format.codec().read(file); err != nil {
		return fmt.Errorf("%s: %w", source.Place(file.Name, file.Line, 0), err)
	}
	o.tellNotes(file.Name, file)
	return nil
}

func (o ReadOptions) tellNotes(name string, file *source.File) {
	if notes := file.Notes.String(); notes != "" && o.OnNote != nil {
		o.OnNote(name, notes)
	}
}

// open sets up file.Text and settles the format.
func (o ReadOptions) open(file *source.File, content io.Reader) (format Format, err error) {
	stored := textfile.Buffer(content)
	if file.Text, err = textfile.Decompress(stored); err != nil {
		return "", err
	}
	if file.Text != stored {
		file.Disk = nil
	}
	format = o.Format
	if format == "" {
		format = detectBinary(file)
	}
	if format.codec().magic != "" {
		return format, nil
	}
	charset, err := htmlindex.Get(cmp.Or(o.Encoding, "utf-8"))
	if err != nil {
		return "", fmt.Errorf("unknown encoding %q: use a name such as utf-8, utf-16le, windows-1252, latin1 or shift_jis", o.Encoding)
	}
	file.Text = textfile.Decode(file.Text, charset)
	if format == "" {
		if kind := foreignKind(file); kind != "" {
			return "", option.Errorf("Read.Format", "this is %s, which is not read unless it is converted or taken for another format", kind)
		}
		format = detectText(file)
	}
	if !format.CanRead() {
		return "", option.Errorf("Read.Format", "cannot read %s: the formats that are read are %s", format, FormatNames(Format.CanRead))
	}
	return format, nil
}
