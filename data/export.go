package data

import (
	"bufio"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// ExportOptions say what [Export] reads and writes.
type ExportOptions struct {
	Read ReadOptions
	// Output is a path; if it is empty or "-", the output goes to Stdout.
	Output string
	Stdout io.Writer
	// To is found from Output's extension if it is empty.
	To Format
	// MinConfidence drops the opinions below it. Those with no confidence stay.
	MinConfidence float64
}

// Export converts files to another format.
func Export(ctx context.Context, inputs []string, o ExportOptions) (Summary, error) {
	if !source.IsProbability(o.MinConfidence) {
		return Summary{}, option.Errorf("MinConfidence", "option MinConfidence is %v: use a number from 0 to 1", o.MinConfidence)
	}
	if o.To == "" {
		o.To, _ = FormatOf(o.Output)
		if !o.To.CanWrite() {
			return Summary{}, option.Errorf("To", "cannot tell which format to write")
		}
	}
	docs := func(yield func(graph.Document, error) bool) {
		for doc, err := range ReadFiles(inputs, o.Read) {
			doc.Opinions = slices.DeleteFunc(doc.Opinions, func(opinion graph.Opinion) bool {
				return opinion.Confidence > 0 && opinion.Confidence < o.MinConfidence
			})
			if ctx.Err() != nil {
				err = ctx.Err()
			}
			if !yield(doc, err) {
				return
			}
		}
	}
	if o.Output != "" && o.Output != "-" {
		if err := CheckOutput(o.Output, inputs, o.Read); err != nil {
			return Summary{}, err
		}
		return WriteFile(o.Output, o.To, docs)
	}
	buffered := bufio.NewWriterSize(o.Stdout, textfile.BufferSize)
	summary, err := WriteAll(buffered, o.To, docs)
	if flushErr := buffered.Flush(); !errors.Is(err, flushErr) {
		err = errors.Join(err, flushErr)
	}
	return summary, err
}
