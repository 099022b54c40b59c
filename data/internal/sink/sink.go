// Package sink is what the writers of several formats have in common.
package sink

import (
	"fmt"
	"io"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/tally"
	"github.com/sentigraph/sentigraph/graph"
)

// A Writer is a format's writer. It may trust that its documents are sound.
type Writer interface {
	Write(graph.Document) error
	Close() error
	// Dropped lists what the format has had no place for.
	Dropped() string
}

// Losses counts what a writer leaves out.
type Losses struct{ counts tally.Counts }

// DropIf counts one more of a kind, if it is lost.
func (l *Losses) DropIf(lost bool, kind string) {
	if lost {
		l.counts.Add(kind)
	}
}

// Dropped lists the losses, as in "ids (20), holders (3)".
func (l *Losses) Dropped() string { return l.counts.String() }

// Records writes a format whose records are spelled one at a time:
// Header, records with a terminator each and separators between, footer.
type Records struct {
	Losses
	To                                    io.Writer
	Append                                func([]byte, *graph.Document, *codepoint.Index) ([]byte, error)
	Header, Separator, Terminator, Footer string

	doc     graph.Document // kept here so that it is not allocated for each call
	offsets codepoint.Index
	buffer  []byte
	started bool
}

func (w *Records) Write(doc graph.Document) error {
	before := w.Header
	if w.started {
		before = w.Separator
	}
	w.doc = doc
	w.offsets.Reset(doc.Text)
	b, err := w.Append(append(w.buffer[:0], before...), &w.doc, &w.offsets)
	if err != nil {
		return fmt.Errorf("write id %q: %w", doc.ID, err)
	}
	w.buffer, w.started = append(b, w.Terminator...), true
	_, err = w.To.Write(w.buffer)
	return err
}

func (w *Records) Close() error {
	end := w.Footer
	if !w.started {
		end = strings.Replace(w.Header+w.Footer, "\n\n", "", 1) // an empty list is []
	}
	if end == "" {
		return nil
	}
	_, err := io.WriteString(w.To, end)
	return err
}
