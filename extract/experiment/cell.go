package experiment

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/models"
)

// A Cell is one model's result on one test set.
type Cell struct {
	Seed   uint64      `json:"seed"`
	Report eval.Report `json:"report"`
	// Predictions is the path of a JSON Lines file within the job's output.
	Predictions       string `json:"predictions"`
	PredictionsSHA256 string `json:"predictions_sha256"`
	TestSHA256        string `json:"test_sha256"`
	// Style is the one that the model was asked for, if any.
	Style string `json:"style,omitempty"`
	// History has the model's recipes, and the hashes of what it learned from.
	History []models.Run `json:"history"`
}

func (j *Job) cellPaths(r *run, t task) (record, predictions string) {
	stem := filepath.Join(j.Output, r.folder, t.test.Name)
	return stem + ".cell.json", stem + ".jsonl"
}

// restoreCells fills the run's cells that an earlier job finished, and returns the others.
func (j *Job) restoreCells(r *run) (pending []task) {
	for _, t := range r.tasks {
		if !j.restoreCell(r, t) {
			pending = append(pending, t)
		}
	}
	return pending
}

// restoreCell takes a cell that is missing, damaged or out of date for one not yet run.
func (j *Job) restoreCell(r *run, t task) bool {
	record, predictions := j.cellPaths(r, t)
	content, err := os.ReadFile(record)
	if err != nil || json.Unmarshal(content, t.cell) != nil || t.cell.TestSHA256 != t.test.sha256 || t.cell.Style != t.test.styleAmong(r.start.Config.Styles) {
		return false
	}
	hash, err := hashFiles(predictions)
	return err == nil && hash == t.cell.PredictionsSHA256 && t.score(predictions) == nil
}

// score goes by the file, so that the table says what eval would of it.
func (t task) score(predictions string) error {
	predicted, err := data.ReadAll(predictions, data.ReadOptions{})
	if err == nil {
		t.cell.Report, err = t.test.manner.Options.Score(t.test.gold, predicted)
	}
	return err
}

func (j *Job) fillCell(ctx context.Context, r *run, t task, model extract.Model, history []models.Run) (err error) {
	record, predictions := j.cellPaths(r, t)
	style := t.test.styleAmong(r.start.Config.Styles)
	if styled, ok := model.(*models.Model); ok {
		if model, err = styled.InStyle(style); err != nil {
			return fmt.Errorf("system %s, tested on %s: %w", r.system.Name, t.test.Name, err)
		}
	}
	texts := func(yield func(graph.Document, error) bool) {
		for _, doc := range t.test.gold {
			if !yield(graph.Document{ID: doc.ID, NumericID: doc.NumericID, Text: doc.Text}, nil) {
				return
			}
		}
	}
	extractor := extract.New(model, extract.Workers(j.Workers), extract.Pretokenized(t.test.manner.Pretokenized))
	if _, err := data.WriteFile(predictions, data.JSONL, extractor.Stream(ctx, texts)); err != nil {
		return err
	}
	*t.cell = Cell{
		Seed: r.recipe.Seed, Predictions: filepath.ToSlash(filepath.Join(r.folder, filepath.Base(predictions))),
		TestSHA256: t.test.sha256, Style: style, History: history,
	}
	if t.cell.PredictionsSHA256, err = hashFiles(predictions); err != nil {
		return err
	}
	if err := t.score(predictions); err != nil {
		return err
	}
	return atomicfile.Write(record, func(w io.Writer) error { return writeJSON(w, t.cell) })
}
