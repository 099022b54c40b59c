package summary

import (
	"context"
	"errors"
	"iter"
	"sync/atomic"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/graph"
)

// An Input is a file of opinions, or of texts to find them in.
type Input struct {
	// Path is a file, a folder, or "-" for standard input.
	Path string
	Read data.ReadOptions
	// Model is called, once at most, if the opinions have to be found.
	Model func() (extract.Model, error)
	// OnUnlearnedLanguage, if set, is as for [extract.OnUnlearnedLanguage].
	OnUnlearnedLanguage func()
	// Extract finds them even if the file has its own.
	Extract bool
	// Where spares the model the records that the same [Options.Where] will drop.
	Where []Condition
}

// errAnnotated takes a record past the model, since an extractor hands on errors in their turn.
var errAnnotated = errors.New("the record has its opinions")

// Documents streams the records with their opinions, up to the first error. Each
// file is taken for plain texts unless its format or its first records say otherwise.
func (in Input) Documents(ctx context.Context) iter.Seq2[graph.Document, error] {
	return func(yield func(graph.Document, error) bool) {
		use := func(doc graph.Document, err error) bool {
			if err == errAnnotated {
				err = nil
			}
			return yield(doc, err) && err == nil
		}
		next, stop := iter.Pull2(in.records)
		doc, err, ok := next()
		for ; ok && err != nil; doc, err, ok = next() {
			if !use(doc, err) {
				stop()
				return
			}
		}
		if !ok {
			return
		}
		model, err := in.Model()
		if err != nil {
			stop()
			yield(graph.Document{}, err)
			return
		}
		// An extractor reads this on a goroutine of its own, so only this may stop it.
		rest := func(yield func(graph.Document, error) bool) {
			defer stop()
			for ok && yield(doc, err) {
				doc, err, ok = next()
			}
		}
		extract.New(model, extract.OnUnlearnedLanguage(in.OnUnlearnedLanguage)).Stream(ctx, rest)(use)
	}
}

// records yields the input's records: those of annotated files with errAnnotated.
func (in Input) records(yield func(graph.Document, error) bool) {
	const lookAhead = 1000
	read, filter := in.Read, newFilter(in.Where, "")
	read.IgnoreOpinions, read.Annotated = in.Extract, new(atomic.Bool)
	for file := range data.ReadEach(in.Path, read) {
		read.Annotated.Store(false)
		var held []graph.Document
		var mark error
		release := func() bool {
			for _, doc := range held {
				mark := mark
				if keep, err := filter.keeps(&doc); !keep && err == nil {
					mark = errAnnotated
				}
				if !yield(doc, mark) {
					return false
				}
			}
			held = held[:0]
			return true
		}
		settled := in.Extract
		for doc, err := range file {
			if err != nil {
				yield(doc, err)
				return
			}
			if !settled && read.Annotated.Load() {
				mark = errAnnotated
			}
			held = append(held, doc)
			settled = settled || mark != nil || len(held) == lookAhead
			if settled && !release() {
				return
			}
		}
		if !release() {
			return
		}
	}
}
