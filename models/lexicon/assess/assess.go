// Package assess measures a lexicon: as a language model, as a classifier beside
// its rivals, and against people's ratings of words. It keeps the documents in
// memory.
package assess

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/models/lexicon"
	"github.com/sentigraph/sentigraph/models/lexicon/labelled"
	"github.com/sentigraph/sentigraph/models/lexicon/learn"
)

// Options say what to measure, and on what.
type Options struct {
	// Train and Test are files. Without Test, Train is cut into Folds, and if that
	// is 0 nothing is classified.
	Train, Test []string
	Folds       int
	Input       labelled.Options
	// Lexicon is measured if it is set; otherwise one is learned with Learn.
	Lexicon *lexicon.Lexicon
	Learn   learn.Options
	// Rivals are some of RivalNames.
	Rivals []string
	// SingleLabel leaves out the test documents that have several classes.
	SingleLabel bool
	// Ratings are human polarities of words, of which those count that occur
	// RatedCount times in Train, or all if there is no Train.
	Ratings    *lexicon.Lexicon
	RatedCount int
}

func (o *Options) classifies() bool { return len(o.Test) > 0 || len(o.Train) > 0 && o.Folds > 0 }

func (o *Options) check() error {
	switch {
	case o.Folds < 0 || o.Folds == 1:
		return option.Errorf("Folds", "option Folds is %d: use 2 or more, or 0 to classify nothing", o.Folds)
	case len(o.Train) == 0 && o.Lexicon == nil:
		return option.Errorf("Lexicon", "there is no lexicon, and no documents to learn from")
	case !o.classifies() && o.Ratings == nil:
		return option.Errorf("Test", "nothing to measure")
	}
	for _, name := range o.Rivals {
		if !slices.Contains(RivalNames(), name) {
			return fmt.Errorf("unknown rival %q: use some of %v", name, RivalNames())
		}
	}
	return nil
}

// Run reads the files and measures what the options ask for.
func Run(ctx context.Context, o Options) (*Report, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	o.Input.IgnoreLabels = !o.classifies() && (o.Lexicon != nil || !o.Learn.Method.NeedsLabels())
	c, err := readCorpus(ctx, o)
	if err != nil {
		return nil, err
	}
	r := &run{Options: o, labels: c.labels, report: &Report{Labels: c.labels}}
	if o.Ratings != nil {
		if r.report.Ratings, err = r.correlate(c.train); err != nil {
			return nil, err
		}
	}
	if !o.classifies() {
		return r.report, nil
	}
	splits, err := c.splits(o.Folds)
	if err != nil {
		return nil, err
	}
	r.logLikelihoods, r.terms = make([]float64, len(c.labels)), make([]int, len(c.labels))
	for s := range splits {
		if err := r.measure(ctx, s); err != nil {
			return nil, err
		}
	}
	return r.finish()
}

// A run gathers the results of each split.
type run struct {
	Options
	labels         []string
	report         *Report
	logLikelihoods []float64
	terms          []int
}

// model returns the lexicon to measure, given training documents.
func (r *run) model(train []document) (*learn.Model, error) {
	if r.Lexicon != nil {
		return &learn.Model{Lexicon: r.Lexicon}, nil
	}
	learner, err := learn.New(r.Learn)
	if err != nil {
		return nil, err
	}
	for i, d := range train {
		if i > 0 && d.source != train[i-1].source {
			learner.EndSource()
		}
		if err := learner.Add(d.Text, d.Labels...); err != nil {
			return nil, err
		}
	}
	return learner.Learn()
}

func (r *run) measure(ctx context.Context, s split) error {
	if r.SingleLabel {
		s.test = slices.DeleteFunc(slices.Clone(s.test), func(d document) bool { return len(d.classes) > 1 })
	}
	model, err := r.model(s.train)
	if err != nil {
		return err
	}
	columns, err := r.columns(model.Lexicon)
	if err != nil {
		return err
	}
	r.report.Splits++
	r.report.Documents += len(s.test)
	if model.Lambdas != nil {
		r.report.Lambdas = append(r.report.Lambdas, model.Lambdas)
	}
	for _, d := range s.test {
		own, scores := model.Lexicon.Scores(d.Text), make([]float64, len(columns))
		for class, column := range columns {
			scores[class] = math.Inf(-1)
			if column >= 0 {
				scores[class] = own[column]
			}
		}
		r.record("lexicon", d, scores)
		for _, class := range d.classes {
			// Folds go by first classes, so one may have all the documents of a second.
			if columns[class] < 0 {
				continue
			}
			logLikelihood, terms := model.LogLikelihood(columns[class], d.Text)
			r.logLikelihoods[class] += logLikelihood
			r.terms[class] += terms
		}
	}
	if len(s.train) == 0 {
		return ctx.Err()
	}
	return r.measureRivals(ctx, s, model.Lexicon)
}

// columns returns the lexicon's column for each class, or -1 if it has none.
func (r *run) columns(l *lexicon.Lexicon) (columns []int, missing error) {
	for _, label := range r.labels {
		column, err := l.Class(label)
		if err != nil {
			column, missing = -1, err
		}
		columns = append(columns, column)
	}
	if slices.Max(columns) < 0 {
		return nil, option.Errorf("Map", "%w", missing)
	}
	return columns, nil
}

func (r *run) record(name string, d document, scores []float64) {
	at := slices.IndexFunc(r.report.Systems, func(s System) bool { return s.Name == name })
	if at < 0 {
		at = len(r.report.Systems)
		r.report.Systems = append(r.report.Systems, System{Name: name, Confusion: eval.NewClassConfusion(len(scores))})
	}
	s, ranking := &r.report.Systems[at], eval.Ranking(scores)
	s.MRR += eval.ReciprocalRank(ranking, d.classes)
	s.MAP += eval.AveragePrecision(ranking, d.classes)
	if len(d.classes) == 1 {
		s.Confusion[d.classes[0]][ranking[0]]++
	}
}

// finish turns the sums into means.
func (r *run) finish() (*Report, error) {
	if r.report.Documents == 0 {
		return nil, option.Errorf("SingleLabel", "no test document has a single label")
	}
	for i := range r.report.Systems {
		s := &r.report.Systems[i]
		s.MRR /= float64(r.report.Documents)
		s.MAP /= float64(r.report.Documents)
		s.MacroF1 = s.Confusion.MacroF1()
		for class := range r.labels {
			s.Classes = append(s.Classes, s.Confusion.Class(class))
		}
	}
	r.report.Perplexities = map[string]float64{}
	for class, terms := range r.terms {
		if terms > 0 {
			r.report.Perplexities[r.labels[class]] = math.Exp(-r.logLikelihoods[class] / float64(terms))
		}
	}
	return r.report, nil
}
