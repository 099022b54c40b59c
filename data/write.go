package data

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/data/internal/brat"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// A Writer writes documents in one format, the same bytes for the same
// documents. Unless the format has to see more first, each document reaches the
// underlying writer before Write returns, so buffering is the caller's to do.
// Close ends the format and leaves the underlying writer open.
type Writer interface {
	Write(graph.Document) error
	Close() error
}

// NewWriter returns a writer of a single-file format.
func NewWriter(w io.Writer, f Format) (Writer, error) {
	if f == Brat {
		return nil, option.Errorf("Output", "brat is a folder of files")
	}
	write := f.codec().write
	if write == nil {
		return nil, option.Errorf("Format", "cannot write %s", f)
	}
	return checkedWriter{write(w)}, nil
}

// A Summary says what was written.
type Summary struct {
	Records, Opinions int
	// Dropped is what the format had no place for, as [Dropped] words it.
	Dropped string
}

// WriteAll writes a stream of documents to w, up to its first error.
func WriteAll(w io.Writer, f Format, docs iter.Seq2[graph.Document, error]) (Summary, error) {
	writer, err := NewWriter(w, f)
	if err != nil {
		return Summary{}, err
	}
	return drain(writer, docs)
}

// drain does not close w after an error, so that part of the output does not
// look like all of it.
func drain(w Writer, docs iter.Seq2[graph.Document, error]) (Summary, error) {
	var summary Summary
	for doc, err := range docs {
		if err == nil {
			err = w.Write(doc)
		}
		if err != nil {
			return summary, err
		}
		summary.Records++
		summary.Opinions += len(doc.Opinions)
	}
	err := w.Close()
	summary.Dropped = Dropped(w)
	return summary, err
}

// WriteFile writes a stream of documents to a path, whole or not at all. A name
// that ends in .gz or .zst is compressed. For brat the path is a new or empty folder.
func WriteFile(path string, f Format, docs iter.Seq2[graph.Document, error]) (summary Summary, err error) {
	switch extension := extensionOf(path); {
	case f == Brat:
		err = brat.WriteFolder(path, func(w sink.Writer) error {
			summary, err = drain(checkedWriter{w}, docs)
			return err
		})
	case f == Excel && (extension == ".xls" || extension == ".xlsm"):
		err = fmt.Errorf("write %s: Excel would not open it under that name: end it in .xlsx", path)
	default:
		err = textfile.Write(path, func(w io.Writer) error {
			summary, err = WriteAll(w, f, docs)
			return err
		})
	}
	return summary, err
}

// Dropped lists what w's format has had no place for, as in "ids (20), holders
// (3)". It is empty if nothing was lost.
func Dropped(w Writer) string {
	if lossy, ok := w.(sink.Writer); ok {
		return lossy.Dropped()
	}
	return ""
}

// A checkedWriter lets each format's writer trust its documents.
type checkedWriter struct{ sink.Writer }

func checkDocument(doc *graph.Document) error {
	if !utf8.ValidString(doc.Text) {
		return errors.New("the text is not UTF-8")
	}
	if doc.NumericID && !rawjson.IsValidNumber(doc.ID) {
		return errors.New("the id is marked as a number but is not one")
	}
	isEdge := func(i int) bool {
		return i == len(doc.Text) || i >= 0 && i < len(doc.Text) && utf8.RuneStart(doc.Text[i])
	}
	for i := range doc.Opinions {
		opinion := &doc.Opinions[i]
		if int(opinion.Polarity) >= len(graph.Polarities) || int(opinion.Intensity) >= len(graph.Intensities) || !source.IsProbability(opinion.Confidence) {
			return errors.New("an opinion's polarity, intensity or confidence is out of range")
		}
		for _, role := range graph.Roles {
			for _, f := range opinion.Span(role) {
				if f.Start >= f.End || !isEdge(f.Start) || !isEdge(f.End) {
					return fmt.Errorf("%s: the bytes %d:%d are not a run of the text's characters", role, f.Start, f.End)
				}
			}
		}
	}
	return nil
}

func (w checkedWriter) Write(doc graph.Document) error {
	if err := checkDocument(&doc); err != nil {
		return fmt.Errorf("write id %q: %w", doc.ID, err)
	}
	return w.Writer.Write(doc)
}
