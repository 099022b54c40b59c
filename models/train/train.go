// Package train teaches a model from labelled texts.
//
// A run is repeatable: the same recipe, data and number of workers give the same
// model on one machine, whether or not the run was stopped and resumed.
package train

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/filelock"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/internal/network"
	"github.com/sentigraph/sentigraph/models/lexicon"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

// A Job is one run of a recipe.
type Job struct {
	Recipe Recipe
	// Output is the model's path. Until it is written, the run keeps a checkpoint
	// at Output + ".checkpoint".
	Output string
	// Init, unless nil, is the file of a model to go on from, and InitName its
	// name or path, from which a local encoder is found.
	Init     []byte
	InitName string
	// Teacher, unless nil, is used in place of the file that the recipe's teacher names.
	Teacher []byte
	// Resume goes on from the checkpoint, if there is one.
	Resume bool
	// Workers is the number of cores to use; 0 means all.
	Workers      int
	ModelOptions []models.Option

	// Each of these may be nil.
	Notify  func(message string)
	OnStep  func(epoch, sentencesDone, sentences int)
	OnEpoch func(Epoch)
	// OnSoftTargets follows the teacher, before the first epoch. Its calls start
	// from 0 and never overlap, though they come from several goroutines.
	OnSoftTargets func(sentencesDone, sentences int)
}

// An Epoch is the result of a pass over the data. Number 0 is the model that
// the run started from.
type Epoch struct {
	Number, Of int
	// Loss is the mean for a sentence.
	Loss float64
	// SF1 is the mean of Scores. MinConfidence is the default style's threshold.
	SF1           float64
	Scores        []Score
	MinConfidence float32
	Best          bool
	Time          time.Duration
}

// A trainer is a job under way.
type trainer struct {
	Job
	lock      *filelock.Lock
	corpus    *corpus
	model     *network.Model
	optimizer *nn.Optimizer
	progress  progress
	earlier   []byte // the file that Recipe.AverageWith names
	best      []byte // the file of the best model so far
}

// Run trains a model, writes its best epoch to Output and returns the run's record.
func (j Job) Run(ctx context.Context) (models.Run, error) {
	t := &trainer{Job: j}
	if err := t.claimOutput(); err != nil {
		return models.Run{}, err
	}
	defer t.lock.Remove()
	if err := t.start(ctx); err != nil {
		return models.Run{}, err
	}
	if t.Init != nil && t.best == nil && !t.model.AwaitsPruning() {
		if err := t.finishEpoch(ctx, 0, time.Now()); err != nil {
			return models.Run{}, err
		}
	}
	t.recordSpellings() // not before: the starting model, if it is kept, has not learned them
	for t.progress.Epoch < t.Recipe.Epochs {
		start := time.Now()
		loss, err := t.learnEpoch(ctx)
		if err == nil {
			t.progress.Epoch++
			err = t.finishEpoch(ctx, loss, start)
		}
		if err != nil {
			return models.Run{}, err
		}
	}
	err := atomicfile.Write(t.Output, func(w io.Writer) error {
		_, err := w.Write(t.best)
		return err
	})
	if err != nil {
		return models.Run{}, err
	}
	return *t.record(), os.Remove(t.CheckpointPath())
}

// claimOutput checks the job, and keeps other runs from its output and its checkpoint.
func (t *trainer) claimOutput() (err error) {
	t.Workers = cmp.Or(t.Workers, runtime.GOMAXPROCS(0))
	if t.Notify == nil {
		t.Notify = func(string) {}
	}
	if t.OnStep == nil {
		t.OnStep = func(int, int, int) {}
	}
	if t.Workers < 0 {
		return errors.New("the number of workers cannot be negative")
	}
	if err := cmp.Or(t.Recipe.Check(), t.checkOutput()); err != nil {
		return err
	}
	t.lock, err = filelock.Take(atomicfile.Resolve(t.Output) + ".checkpoint.lock")
	if errors.Is(err, filelock.ErrHeld) {
		return fmt.Errorf("another run is training %s", t.Output)
	}
	return err
}

func (t *trainer) start(ctx context.Context) (err error) {
	if t.Recipe.Teacher != "" && t.Teacher == nil {
		if t.Teacher, err = pretrained.Read(t.Recipe.Teacher); err != nil {
			return err
		}
	}
	shape, err := t.shape()
	if err != nil {
		return err
	}
	if t.corpus, err = readCorpus(t.Recipe, shape, t.Notify); err != nil {
		return err
	}
	if t.model, err = t.newModel(ctx); err != nil {
		return err
	}
	if t.Recipe.AverageWith != "" {
		if err := t.average(ctx); err != nil {
			return err
		}
	}
	if t.Recipe.Teacher != "" {
		if err := t.addSoftTargets(ctx); err != nil {
			return err
		}
	}
	if err := t.recordSeen(); err != nil {
		return err
	}
	t.model.Path = t.Output
	t.Recipe = t.Recipe.withDefaults(t.model.Config, t.Init != nil)
	t.Recipe.Model = new(t.model.Config)
	recipe, err := json.Marshal(t.Recipe)
	if err != nil {
		return err
	}
	t.model.History = append(t.model.History, models.Run{Recipe: recipe, Sources: t.corpus.sources})
	t.Workers = min(t.Workers, t.Recipe.Batch)
	t.optimizer = nn.NewOptimizer(t.model.Params(), t.Workers)
	if t.progress.Identity, err = t.identity(false); err != nil {
		return err
	}
	if !t.Resume {
		return t.setCheckpointAside()
	}
	return t.resume()
}

// checkOutput fails now for what would otherwise fail, or do harm, hours later.
func (t *trainer) checkOutput() error {
	if t.Output == "" || t.Output == "-" {
		return option.Errorf("Output", "a model is written to a file")
	}
	inputs := slices.Concat(t.Recipe.dataFiles()...)
	if t.Recipe.Lexicon != "" {
		inputs = append(inputs, t.Recipe.Lexicon)
	}
	if err := data.CheckOutput(t.Output, inputs, data.ReadOptions{}); err != nil {
		return err
	}
	return cmp.Or(atomicfile.Check(t.Output), atomicfile.Check(t.CheckpointPath()))
}

// shape says how the model will split texts, so that faults in the data are found
// before its encoder is downloaded.
func (t *trainer) shape() (models.Config, error) {
	if t.Init == nil {
		return *cmp.Or(t.Recipe.Model, DefaultModel("")), nil
	}
	start, err := models.ParseProvenance(t.Init, t.InitName)
	return network.Adapted(start.Config, t.Recipe.Model), err
}

// recordSeen adds the corpus's sentences to those that the starting model saw.
func (t *trainer) recordSeen() error {
	if t.Init != nil {
		if err := t.corpus.inherit(t.model); err != nil {
			return err
		}
	}
	t.model.Seen = t.corpus.seen.Bytes()
	return nil
}

func (t *trainer) newModel(ctx context.Context) (_ *network.Model, err error) {
	var words *lexicon.Lexicon
	if t.Recipe.Lexicon != "" {
		if words, err = lexicon.Load(t.Recipe.Lexicon); err != nil {
			return nil, err
		}
	}
	options := append(slices.Clip(t.ModelOptions), network.AddingStyles(t.Recipe.styles()...))
	if t.Init != nil {
		return network.Parse(ctx, t.Init, t.InitName, append(options, network.ForTraining(t.Recipe.Model, words))...)
	}
	return network.New(ctx, *cmp.Or(t.Recipe.Model, DefaultModel("")), words, t.Recipe.Seed, options...)
}

// record is this run's entry in the model's history.
func (t *trainer) record() *models.Run { return &t.model.History[len(t.model.History)-1] }

func (t *trainer) finishEpoch(ctx context.Context, loss float64, start time.Time) (err error) {
	e := Epoch{Number: t.progress.Epoch, Of: t.Recipe.Epochs, Loss: loss}
	if e.SF1, e.Scores, err = evaluate(ctx, t.model, t.corpus.dev, t.Workers); err != nil {
		return err
	}
	// A tie goes to the later epoch, which has learned more.
	if e.Best = e.SF1 >= t.record().DevSF1; e.Best {
		t.record().Epoch, t.record().DevSF1 = e.Number, e.SF1
		var file bytes.Buffer
		if err := t.model.Write(&file); err != nil {
			return err
		}
		t.best = file.Bytes()
	}
	if err := t.saveCheckpoint(); err != nil {
		return err
	}
	e.MinConfidence, e.Time = t.model.Style().MinConfidence, time.Since(start)
	if t.OnEpoch != nil {
		t.OnEpoch(e)
	}
	return nil
}
