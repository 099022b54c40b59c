// Package brat reads and writes brat's standoff format: a folder with a .txt and an
// .ann for each record, in which an opinion is an event.
//
//	T1	Negative 9 12;28 34	not at all
//	T2	Target 19 27	the view
//	E1	Negative:T1 Target:T2
//
// Offsets count code points. File names cannot hold every id, so our folders also have
// an index, records.jsonl: a line for each record, with its file's name as its text,
// its id and its carried fields. A file's name is a number and the safe characters of the
// id, and one that the index does not list takes its name for an id.
//
// An event with several holders or targets is an opinion for each pair, up to 1,000. An
// attribute Intensity has its intensity, and a note of JSON its confidence and other keys.
// brat refuses spans that cross a line end and fragments that overlap, so the writer splits
// the first, which the reader joins again, and merges the second.
package brat

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/sentigraph/sentigraph/data/internal/jsonrecord"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

const (
	// Extension is that of the annotations.
	Extension = ".ann"

	configName = "annotation.conf"
	indexName  = "records.jsonl"
)

// MarksFolder reports whether a file's name shows that its folder is brat's.
func MarksFolder(name string) bool { return name == configName || filepath.Ext(name) == Extension }

// IsPart reports whether a file's name is one that a brat folder has.
func IsPart(name string) bool {
	return name == indexName || slices.Contains([]string{Extension, ".txt", ".conf"}, filepath.Ext(name))
}

// onDisk means nothing to a file on disk, but spares package os the calls that set and clear it.
const onDisk = syscall.O_NONBLOCK

type reader struct {
	build    source.Builder
	standoff standoff
	content  bytes.Buffer
}

// Read reads the record of a single .ann or .txt.
func Read(file *source.File) error {
	if file.Disk == nil {
		return errors.New("brat is read from a folder, or from an .ann file beside its .txt")
	}
	r := reader{build: source.Builder{File: file}}
	stem := strings.TrimSuffix(file.Name, filepath.Ext(file.Name))
	return r.emit(stem, graph.Document{ID: filepath.Base(stem)})
}

// ReadFolder reads the records of the index that are still there, then any others,
// which are named for their files. names are those of the folder's files.
func ReadFolder(file *source.File, folder string, names []string) error {
	unread := make(map[string]bool, len(names)/2)
	for _, name := range names {
		if extension := filepath.Ext(name); extension == ".txt" || extension == Extension {
			unread[strings.TrimSuffix(name, extension)] = true
		}
	}
	r := reader{build: source.Builder{File: file}}
	emit := func(stem string, about graph.Document) error {
		if !unread[stem] {
			return nil
		}
		delete(unread, stem)
		return r.emit(filepath.Join(folder, filepath.FromSlash(stem)), about)
	}
	if slices.Contains(names, indexName) {
		if err := readIndex(filepath.Join(folder, indexName), emit); err != nil {
			return err
		}
	}
	for _, name := range names {
		stem := strings.TrimSuffix(name, filepath.Ext(name))
		if err := emit(stem, graph.Document{ID: stem}); err != nil {
			return err
		}
	}
	return nil
}

func readIndex(path string, emit func(stem string, about graph.Document) error) error {
	content, err := textfile.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // it was only read
	var stop error
	index := &source.File{Name: path, Text: textfile.Buffer(content)}
	index.Yield = func(about graph.Document, bad error) bool {
		if bad != nil {
			stop = errors.New(bad.Error()) // it is the folder that is bad, not one record
		} else {
			stop = emit(about.Text, about)
		}
		return stop == nil
	}
	if err := jsonrecord.ReadLines(index); err != nil && stop == nil {
		return fmt.Errorf("%s: %w", source.Place(path, index.Line, 0), err)
	}
	return stop
}

// emit reads stem.txt and stem.ann. The id and the fields come from about.
func (r *reader) emit(stem string, about graph.Document) error {
	file := r.build.File
	file.Name, file.Line = stem+".txt", 0
	text, err := r.readPart(file.Name)
	if err != nil {
		return err
	}
	doc := r.build.Start(string(text))
	doc.ID, doc.NumericID, doc.Fields = about.ID, about.NumericID, about.Fields
	file.MarkAnnotated()
	if err := textfile.Check(bytes.ReplaceAll(text, []byte{0}, []byte(" "))); err != nil || file.IgnoreOpinions {
		return file.Emit(doc, text, err)
	}
	file.Name = stem + Extension
	annotations, err := r.readPart(file.Name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	err = r.standoff.addTo(&r.build, &doc, string(bytes.TrimPrefix(annotations, []byte(textfile.ByteOrderMark))))
	return file.Emit(doc, annotations, err)
}

// readPart reads a file as it is: brat's are UTF-8, and its offsets count even a
// byte-order mark. The result is valid until the next call.
func (r *reader) readPart(path string) ([]byte, error) {
	part, err := os.OpenFile(path, os.O_RDONLY|onDisk, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = part.Close() }() // it was only read
	content, err := source.ReadWhole(&r.content, part)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return content, nil
}
