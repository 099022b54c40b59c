// Package spool keeps documents that come once, from a pipe or a model, to be read again.
package spool

import (
	"bufio"
	"bytes"
	"encoding/gob"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/scratch"
)

// heldBytes is how much waits in memory. Less than that needs no temporary folder.
const heldBytes = 4 << 20

// A Spool's zero value is empty. It must be closed, and not copied.
type Spool struct {
	held    bytes.Buffer
	encoder *gob.Encoder
	count   int
	file    *os.File
	remove  func()
}

// Add appends a document.
func (s *Spool) Add(doc *graph.Document) error {
	if s.encoder == nil {
		s.encoder = gob.NewEncoder(&s.held)
	}
	s.count++
	err := s.encoder.Encode(doc)
	if err == nil && s.held.Len() > heldBytes {
		err = s.spill()
	}
	if err != nil {
		return fmt.Errorf("keep the records in a temporary file: %w", err)
	}
	return nil
}

func (s *Spool) spill() (err error) {
	if s.file == nil {
		var folder string
		if folder, s.remove, err = scratch.Folder(); err != nil {
			return err
		}
		if s.file, err = os.Create(filepath.Join(folder, "records")); err != nil {
			return err
		}
	}
	_, err = s.held.WriteTo(s.file)
	return err
}

// All yields the documents in their order, up to the first error.
func (s *Spool) All(yield func(graph.Document, error) bool) {
	var r io.Reader = bytes.NewReader(s.held.Bytes())
	if s.file != nil {
		r = io.MultiReader(io.NewSectionReader(s.file, 0, math.MaxInt64), r)
	}
	decoder := gob.NewDecoder(bufio.NewReaderSize(r, 1<<16))
	for range s.count {
		var doc graph.Document
		if err := decoder.Decode(&doc); !yield(doc, err) || err != nil {
			return
		}
	}
}

// Close removes what was written.
func (s *Spool) Close() {
	if s.file != nil {
		_ = s.file.Close() // nothing more is wanted of it
	}
	if s.remove != nil {
		s.remove()
	}
}
