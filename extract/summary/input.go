package summary

import (
	"context"
	"iter"
	"sync/atomic"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/graph"
)

type stream = iter.Seq2[graph.Document, error]

// An Input is a file of opinions, or of texts to find them in.
type Input struct {
	// Path is a file, a folder, or "-" for standard input.
	Path string
	Read data.ReadOptions
	// Model is called, once at most, if the opinions have to be found.
	Model func() (extract.Model, error)
	// Extract finds them even if the file has its own.
	Extract bool
}

// Documents streams the records with their opinions, up to the first error. The file
// is taken for plain texts unless its format or its first records say otherwise.
func (in Input) Documents(ctx context.Context) iter.Seq2[graph.Document, error] {
	const lookAhead = 1000
	return func(yield func(graph.Document, error) bool) {
		read := in.Read
		read.IgnoreOpinions, read.Annotated = in.Extract, new(atomic.Bool)
		next, stop := iter.Pull2(joinOpinionRows(in.Path, data.Read(in.Path, read)))
		annotated := false
		var first []graph.Document
		for len(first) < lookAhead {
			doc, err, ok := next()
			if err != nil {
				stop()
				yield(doc, err)
				return
			} else if !ok {
				break
			}
			first, annotated = append(first, doc), annotated || len(doc.Opinions) > 0 || read.Annotated.Load()
		}
		// An extractor reads this on a goroutine of its own, so only this may stop it.
		docs := func(yield func(graph.Document, error) bool) {
			defer stop()
			for _, doc := range first {
				if !yield(doc, nil) {
					return
				}
			}
			for doc, err, ok := next(); ok && yield(doc, err) && err == nil; doc, err, ok = next() {
			}
		}
		if len(first) > 0 && (in.Extract || !annotated) {
			model, err := in.Model()
			if err != nil {
				stop()
				yield(graph.Document{}, err)
				return
			}
			docs = extract.New(model).Stream(ctx, docs)
		}
		docs(yield)
	}
}
