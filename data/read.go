package data

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"

	"github.com/sentigraph/sentigraph/graph"
)

// ReadOptions say how to read a file. The zero value suits most.
type ReadOptions struct {
	// Format is found from the extension or the content if it is empty.
	Format Format
	// TextField and IDField name keys or columns; obvious ones need no naming.
	TextField, IDField string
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
	// Strict lets no opinion with a problem through, as training needs.
	Strict bool
	// Annotated, if set, becomes true at the first record that has a place for
	// opinions, even an empty one, and so is no plain text.
	Annotated *atomic.Bool
	// OnOpinionTable is called for each table that has a row an opinion, and so
	// lacks the records that have none.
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

func fileReaders(path string, oneOfMany bool, o ReadOptions) iter.Seq[fileReader] {
	return func(use func(fileReader) bool) {
		sources, format, err := sourcesOf(path, o)
		if err != nil || format == Brat && len(sources) > 0 && sources[0].path != path {
			use(func(yield func(graph.Document, error) bool) error {
				if err != nil {
					return err
				}
				in := input{ReadOptions: o, yield: yield}
				return in.readBratFolder(path, sources)
			})
			return
		}
		for _, file := range sources {
			if oneOfMany {
				file.label = filepath.ToSlash(file.path)
			}
			read := func(yield func(graph.Document, error) bool) error {
				in := input{ReadOptions: o, label: file.label, yield: yield}
				return in.readFile(file.path)
			}
			if !use(read) {
				return
			}
		}
	}
}

// ReadFrom is [Read] for an open stream. The name is for messages, and its
// extension tells the format.
func ReadFrom(r io.Reader, name string, o ReadOptions) iter.Seq2[graph.Document, error] {
	return stream(func(yield func(graph.Document, error) bool) error {
		in := input{ReadOptions: o, name: name, yield: yield}
		return in.read(r)
	})
}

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

// errStopped unwinds a reader whose consumer has stopped ranging.
var errStopped = errors.New("stopped")

// stream makes an iterator whose last item is the error, if any, that read returns.
func stream[T any](read func(yield func(T, error) bool) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		if err := read(yield); err != nil && !errors.Is(err, errStopped) {
			var none T
			yield(none, err)
		}
	}
}

// An input is one file being read. A format's reader takes its bytes from text,
// keeps line up to date, and calls emit once for each record, good or bad. An
// error that the reader returns ends the stream, and gets the position added.
type input struct {
	ReadOptions
	name  string
	label string // goes before positions in ids
	yield func(graph.Document, error) bool

	text    *bufio.Reader // UTF-8, still to be checked with CheckText, or a binary format's bytes
	file    *os.File      // the same, if that is a plain file on disk
	line    int
	records int // emitted so far

	offsets  codePoints // of the record being read
	problems []Problem  // of the opinion being read
	brat     standoff   // of the record being read
}

func (in *input) readFile(path string) error {
	file, name, err := openFile(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	in.name = name
	if onDisk, ok := file.(*os.File); ok {
		if info, err := onDisk.Stat(); err == nil && info.Mode().IsRegular() {
			in.file = onDisk
		}
	}
	return in.read(file)
}

func (in *input) read(r io.Reader) error {
	if err := in.open(r); err != nil {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	if err := in.Format.codec().read(in); err != nil {
		return fmt.Errorf("%s: %w", position(in.name, in.line, 0), err)
	}
	return nil
}

// open sets up in.text and settles the format.
func (in *input) open(r io.Reader) error {
	stored := newPeeker(r)
	var err error
	if in.text, err = decompress(stored); err != nil {
		return err
	}
	if in.text != stored {
		in.file = nil
	}
	if in.Format == "" {
		in.Format = in.detectBinary()
	}
	if in.Format.codec().magic != "" {
		return nil
	}
	if in.text, err = decode(in.text, in.Encoding); err != nil {
		return err
	}
	if in.Format == "" {
		in.Format = in.detectText()
	}
	if !in.Format.CanRead() {
		return fmt.Errorf("cannot read %s: use --from with one of %s", in.Format, FormatNames(Format.CanRead))
	}
	return nil
}

func (in *input) markAnnotated() {
	if in.Annotated != nil {
		in.Annotated.Store(true)
	}
}

// newDocument starts the next record, with its position for an id.
func (in *input) newDocument(text string) graph.Document {
	in.offsets.reset(text)
	in.problems = in.problems[:0]
	id := strconv.Itoa(in.records + 1)
	if in.label != "" {
		id = in.label + ":" + id
	}
	return graph.Document{ID: id, Text: text}
}

// emit hands over doc or, if err is set, rejects the record that raw spells.
func (in *input) emit(doc graph.Document, raw []byte, err error) error {
	in.records++
	if err != nil {
		doc = graph.Document{}
		err = &RecordError{File: in.name, Line: in.line, Record: in.records, Raw: bytes.Clone(raw), Err: err}
	}
	if !in.yield(doc, err) {
		return errStopped
	}
	return nil
}
