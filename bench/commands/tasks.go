//go:build unix

package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/extract/summary"
	"github.com/sentigraph/sentigraph/extract/summary/cluster"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/lexicon"
	"github.com/sentigraph/sentigraph/models/lexicon/assess"
	"github.com/sentigraph/sentigraph/models/lexicon/labelled"
	"github.com/sentigraph/sentigraph/models/lexicon/learn"
)

// A task is a command, and the Go call that does its work.
type task struct {
	name      string
	arguments []string
	call      func(context.Context, *models.Model) error
	// model names the one that the call needs, if any.
	model string
	// fits, if set, says which inputs to run on.
	fits func(input) bool
}

func hasSeveral(in input) bool { return in.size > 1 }
func hasOne(in input) bool     { return in.size == 1 }
func isShort(in input) bool    { return in.size == 1 || in.size == 1000 }

// suitsFolds is true of enough records for cross-validation, and too few to take minutes.
func suitsFolds(in input) bool { return in.size > 1 && in.size <= 10_000 && !in.isProbe }

func tasks() []task {
	extractWith := func(model string, fits func(input) bool) task {
		return task{
			name: "extract --model " + model, arguments: []string{"extract", "--model", model, textsFile, "--to", "jsonl", "-o", outputFile},
			call: callExtract, model: model, fits: fits,
		}
	}
	list := []task{extractWith("tiny", nil), extractWith("base", isShort)}
	for name := range strings.FieldsSeq("jsonl semeval csv parquet aste conllu labelstudio jgf dot html brat") {
		list = append(list, task{
			name: "export --to " + name, arguments: []string{"export", opinionsFile, "--to", name, "-o", outputFile},
			call: func(ctx context.Context, _ *models.Model) error {
				_, err := data.Export(ctx, []string{opinionsFile}, data.ExportOptions{Output: outputFile, To: data.Format(name)})
				return err
			},
		})
	}
	return append(list, []task{
		{name: "data check", arguments: []string{"data", "check", opinionsFile}, call: callCheck},
		{name: "eval", arguments: []string{"eval", opinionsFile, otherFile}, call: callEval},
		{name: "eval --errors", arguments: []string{"eval", opinionsFile, otherFile, "--errors"}, call: callAnalyze},
		{name: "compare", arguments: []string{"compare", opinionsFile, otherFile, opinionsFile}, call: callCompare, fits: hasSeveral},
		{name: "summarize", arguments: []string{"summarize", opinionsFile, "--model", "tiny"}, call: callSummarize},
		{name: "cluster", arguments: []string{"cluster", opinionsFile}, call: callCluster, model: "tiny"},
		{name: "lexicon learn", arguments: []string{"lexicon", "learn", textsFile, "--label-field", classField, "-o", outputFile}, call: callLearn, fits: hasSeveral},
		{name: "lexicon classify", arguments: []string{"lexicon", "classify", lexiconFile, textsFile, "-o", outputFile}, call: callClassify, model: "tiny"},
		{name: "lexicon eval", arguments: []string{"lexicon", "eval", textsFile, "--label-field", classField}, call: callAssess, fits: suitsFolds},
		{name: "lexicon show", arguments: []string{"lexicon", "show", lexiconFile, shownWord}, call: callShow, fits: hasOne},
	}...)
}

func callExtract(ctx context.Context, model *models.Model) error {
	_, err := extract.New(model).Run(ctx, extract.Job{Inputs: []string{textsFile}, Output: outputFile, Format: data.JSONL})
	return err
}

func callCheck(ctx context.Context, _ *models.Model) error {
	_, err := data.Check(ctx, opinionsFile, data.ReadOptions{}, func(error) {})
	return err
}

func withFiles(use func(files [][]graph.Document) error, paths ...string) (err error) {
	files := make([][]graph.Document, len(paths))
	for i, path := range paths {
		if files[i], err = data.ReadAll(path, data.ReadOptions{}); err != nil {
			return err
		}
	}
	return use(files)
}

func callEval(context.Context, *models.Model) error {
	return withFiles(func(files [][]graph.Document) error {
		_, err := eval.Score(files[0], files[1])
		return err
	}, opinionsFile, otherFile)
}

func callAnalyze(context.Context, *models.Model) error {
	return withFiles(func(files [][]graph.Document) error {
		_, err := eval.Options{}.Analyze(files[0], files[1], 3)
		return err
	}, opinionsFile, otherFile)
}

func callCompare(ctx context.Context, _ *models.Model) error {
	return withFiles(func(files [][]graph.Document) error {
		_, err := eval.Bootstrap{Seed: 1}.Compare(ctx, files[0], files[1], files[2])
		return err
	}, opinionsFile, otherFile, opinionsFile)
}

func callSummarize(ctx context.Context, _ *models.Model) error {
	_, err := summary.Summarize(ctx, data.Read(opinionsFile, data.ReadOptions{}), summary.Options{Quotes: 3})
	return err
}

func callCluster(ctx context.Context, model *models.Model) error {
	return withFiles(func(files [][]graph.Document) error {
		options := cluster.DefaultOptions()
		options.Lexicon = model.Lexicon
		_, err := cluster.Run(ctx, files[0], options)
		return err
	}, opinionsFile)
}

func callLearn(ctx context.Context, _ *models.Model) error {
	reader, err := labelled.NewReader(ctx, labelled.Options{LabelField: classField})
	if err != nil {
		return err
	}
	model, err := learn.FromFiles(ctx, reader, []string{textsFile}, learn.DefaultOptions())
	if err != nil {
		return err
	}
	return model.Lexicon.Write(io.Discard)
}

func callClassify(_ context.Context, model *models.Model) error {
	encoder := json.NewEncoder(io.Discard)
	for doc, err := range data.Read(textsFile, data.ReadOptions{}) {
		if err = errors.Join(err, encoder.Encode(model.Lexicon.Classify(doc.Text))); err != nil {
			return err
		}
	}
	return nil
}

func callAssess(ctx context.Context, _ *models.Model) error {
	_, err := assess.Run(ctx, assess.Options{
		Train: []string{textsFile}, Folds: 5, Rivals: assess.RivalNames(),
		Input: labelled.Options{LabelField: classField}, Learn: learn.DefaultOptions(),
	})
	return err
}

const shownWord = "good"

func callShow(context.Context, *models.Model) error {
	l, err := lexicon.Load(lexiconFile)
	if err != nil {
		return err
	}
	return l.WriteRows(io.Discard, []string{shownWord})
}
