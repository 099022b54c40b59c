// Package experiment makes a paper's table of results from a plan: it trains
// systems on some sets, tests them on others, and averages over seeds.
//
// A plan that would leak is refused before anything is trained. Each model and
// cell is kept under a fingerprint of its inputs and of the program, so a stopped job
// goes on where it was, and only what a change affects is run again.
package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/extract/experiment/internal/pipeline"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/filelock"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/train"
)

// A Job carries out a plan.
type Job struct {
	Plan Plan
	// Data is the folder of the task's sets, as semeval.Fetch lays it out.
	Data string
	// Output is the folder for the table's files and the runs. Plans may share one.
	Output string
	// Workers is the number of cores to use; 0 means all.
	Workers      int
	ModelOptions []models.Option

	// Each of these may be nil.
	Notify  func(message string)
	OnStep  func(epoch, sentencesDone, sentences int)
	OnEpoch func(train.Epoch)
}

// Check makes all of Run's checks, and describes the runs that are left to do.
func (j Job) Check() (pending []string, err error) {
	s, err := j.schedule()
	if err != nil {
		return nil, err
	}
	for _, r := range s.runs {
		if tests := j.restoreCells(r); len(tests) > 0 {
			pending = append(pending, r.describe(tests))
		}
	}
	return pending, nil
}

// Run fills the plan's table, and writes it to Output in every format.
func (j Job) Run(ctx context.Context) (*Table, error) {
	s, err := j.schedule()
	if err != nil {
		return nil, err
	}
	for i, r := range s.runs {
		if pending := j.restoreCells(r); len(pending) > 0 {
			j.Notify(fmt.Sprintf("run %d/%d: %s", i+1, len(s.runs), r.describe(pending)))
			if err := j.finish(ctx, r, pending); err != nil {
				return nil, fmt.Errorf("%s: %w", r.describe(pending), err)
			}
		}
	}
	s.table.summarize()
	return &s.table, s.table.writeFiles(j.tablePath())
}

func (j *Job) tablePath() string { return filepath.Join(j.Output, cmp.Or(j.Plan.Name, "results")) }

func (j *Job) schedule() (*schedule, error) {
	if j.Notify == nil {
		j.Notify = func(string) {}
	}
	if j.Workers < 0 {
		return nil, errors.New("the number of workers cannot be negative")
	}
	s, err := newSchedule(&j.Plan, j.Data, j.Notify)
	if err != nil {
		return nil, fmt.Errorf("plan %s: %w", j.Plan.Name, err)
	}
	for _, format := range tableFormats {
		if err := data.CheckOutput(j.tablePath()+format.extension, slices.Collect(maps.Keys(s.inputs.files)), data.ReadOptions{}); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (r *run) describe(tasks []task) string {
	tests := strings.Join(names(tasks, func(t task) string { return t.test.Name }), ", ")
	if r.system.Pretrained != "" {
		return fmt.Sprintf("%s, tested on %s", r.system.Name, tests)
	}
	sets := names(r.recipe.Sets, func(s train.Set) string { return s.Name })
	return fmt.Sprintf("%s, seed %d, trained on %s, tested on %s", r.system.Name, r.recipe.Seed, strings.Join(sets, " + "), tests)
}

func (j *Job) finish(ctx context.Context, r *run, pending []task) error {
	folder := filepath.Join(j.Output, r.folder)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	lock, err := filelock.Take(filepath.Join(folder, ".lock"))
	if errors.Is(err, filelock.ErrHeld) {
		return fmt.Errorf("another experiment is at work in %s", folder)
	}
	if err != nil {
		return err
	}
	defer lock.Release()
	model, history, err := j.model(ctx, r, filepath.Join(folder, "trained.model"))
	if err != nil {
		return err
	}
	for _, t := range pending {
		if err := j.fillCell(ctx, r, t, model, history); err != nil {
			return err
		}
		j.Notify(fmt.Sprintf("%s: test SF1 %.1f", t.test.Name, 100*t.cell.Report.SF1))
	}
	return nil
}

// model returns the run's model and what it learned from, training it unless it is at path.
func (j *Job) model(ctx context.Context, r *run, path string) (extract.Model, []models.Run, error) {
	if r.system.Pipeline {
		return j.trainPipeline(ctx, r)
	}
	var model *models.Model
	var err error
	if r.system.Pretrained != "" {
		model, err = models.Parse(ctx, r.start.content, r.start.name, j.ModelOptions...)
	} else if err = j.train(ctx, r, path); err == nil {
		model, err = models.Load(ctx, path, j.ModelOptions...)
	}
	if err != nil {
		return nil, nil, err
	}
	return model, model.History, nil
}

func (j *Job) train(ctx context.Context, r *run, path string) error {
	if exists(path) {
		return nil
	}
	_, err := train.Job{
		Recipe: r.recipe, Output: path, Init: r.start.content, InitName: r.start.name, Resume: exists(path + ".checkpoint"),
		Workers: j.Workers, ModelOptions: j.ModelOptions, Notify: j.Notify, OnStep: j.OnStep, OnEpoch: j.OnEpoch,
	}.Run(ctx)
	return err
}

func (j *Job) trainPipeline(ctx context.Context, r *run) (extract.Model, []models.Run, error) {
	docs := map[string][]graph.Document{}
	for _, file := range r.files {
		docs[file.source.Use] = append(docs[file.source.Use], file.docs...)
	}
	model, record, err := pipeline.Job{
		Seed: r.recipe.Seed, Epochs: r.recipe.Epochs, Batch: r.recipe.Batch, Rate: r.recipe.Rate,
		Train: docs["train"], Dev: docs["dev"], Workers: j.Workers, OnEpoch: j.OnEpoch,
	}.Run(ctx)
	record.Sources = r.sources()
	return model, []models.Run{record}, err
}
