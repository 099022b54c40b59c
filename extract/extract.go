// Package extract turns texts into sentiment graphs with a model.
//
// [Extractor.Text] does one text. [Extractor.Stream] does any number, in order,
// on all cores and in bounded memory. [Extractor.Run] goes from files to a file,
// and can resume a run that was killed. The number of cores never changes a result.
package extract

import (
	"context"
	"runtime"
	"slices"

	"github.com/sentigraph/sentigraph/graph"
)

// A Model finds opinions in texts. The models of package models are Models.
type Model interface {
	// Predict returns each text's opinions, working on one core. It must be safe
	// for concurrent use, and a text's result must not depend on the others.
	Predict(ctx context.Context, texts []string) ([][]graph.Opinion, error)
	// BatchBytes is how much text Predict needs in a call to run at full speed.
	BatchBytes() int
	// Fingerprint is a name for the model that changes when its weights do.
	Fingerprint() string
}

// An Extractor runs a model over texts. It is safe for concurrent use.
type Extractor struct {
	model         Model
	workers       int
	pretokenized  bool
	minConfidence float64
	onUnlearned   func()
}

// An Option changes how an Extractor works.
type Option func(*Extractor)

// maxWorkers keeps a mistyped number from reserving all memory for read-ahead.
const maxWorkers = 1024

// Workers sets how many cores each call may use. The default, and any n below 1,
// is all of them.
func Workers(n int) Option { return func(e *Extractor) { e.workers = min(n, maxWorkers) } }

// Pretokenized widens spans to whole space-separated tokens, as the official
// SemEval scorer needs.
func Pretokenized(on bool) Option { return func(e *Extractor) { e.pretokenized = on } }

// MinConfidence drops the opinions whose confidence is below p.
func MinConfidence(p float64) Option { return func(e *Extractor) { e.minConfidence = p } }

// New returns an Extractor that uses the model.
func New(model Model, options ...Option) *Extractor {
	e := &Extractor{model: model}
	for _, option := range options {
		option(e)
	}
	if e.workers < 1 {
		e.workers = runtime.GOMAXPROCS(0)
	}
	return e
}

// Text returns s with its opinions. A long text is spread over the workers.
func (e *Extractor) Text(ctx context.Context, s string) (graph.Document, error) {
	doc := graph.Document{Text: s}
	if len(s) > e.model.BatchBytes() {
		for result, err := range e.Stream(ctx, Texts(s)) {
			if err != nil {
				return graph.Document{}, err
			}
			doc.Opinions = result.Opinions
		}
		return doc, nil
	}
	opinions, err := e.model.Predict(ctx, []string{s})
	if err != nil {
		return graph.Document{}, err
	}
	language := e.watchLanguage()
	language.add(s)
	language.finish()
	doc.Opinions = e.refine(s, opinions[0])
	return doc, nil
}

// refine applies the options to what the model found in s.
func (e *Extractor) refine(s string, opinions []graph.Opinion) []graph.Opinion {
	opinions = slices.DeleteFunc(opinions, func(o graph.Opinion) bool { return o.Confidence < e.minConfidence })
	if e.pretokenized {
		return graph.WidenToTokens(s, opinions)
	}
	return opinions
}
