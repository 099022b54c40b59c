package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/sentigraph/sentigraph/internal/checksum"
	"github.com/sentigraph/sentigraph/internal/encoder"
	"github.com/sentigraph/sentigraph/internal/fingerprint"
	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/sketch"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/lexicon"
	"github.com/sentigraph/sentigraph/models/pretrained"
	"github.com/sentigraph/sentigraph/models/train"
)

// A run is the making of one model, and the cells that test it.
type run struct {
	system *System
	start  *startingPoint
	recipe train.Recipe // the system's, with its seed and sets
	files  []labelledFile
	// folder is named by a fingerprint of all of the above, so changed inputs, or
	// another build, get a new one. The number of workers is not part of it, nor are
	// the test files: a changed one is only predicted again.
	folder string
	tasks  []task
}

// A task is a cell to fill.
type task struct {
	test *testFile
	cell *Cell
}

// A startingPoint is what a system has before it is trained.
type startingPoint struct {
	// name, content and Provenance are those of its Init or Pretrained model, if any.
	name    string
	content []byte
	models.Provenance
	// seen has the sentences that the model and its teachers saw.
	seen *sketch.Sketch
	// digests are of that model, the system's lexicon and a local encoder.
	digests []string
}

func readStartingPoint(s *System) (start *startingPoint, err error) {
	start = &startingPoint{name: cmp.Or(s.Init, s.Pretrained), seen: new(sketch.Sketch)}
	if start.name != "" {
		if start.content, err = pretrained.Read(start.name); err != nil {
			return nil, err
		}
		if start.Provenance, err = models.ParseProvenance(start.content, start.name); err != nil {
			return nil, err
		}
		if start.seen, err = sketch.Parse(start.Seen); err != nil {
			return nil, fmt.Errorf("model %s: %w", start.name, err)
		}
		start.digests = append(start.digests, start.Fingerprint)
	}
	if s.Lexicon != "" {
		if _, err := lexicon.Load(s.Lexicon); err != nil {
			return nil, err
		}
		sum, err := checksum.OfFile(s.Lexicon)
		if err != nil {
			return nil, err
		}
		start.digests = append(start.digests, sum.String())
	}
	// A model that has its encoder's digest runs with no other.
	if config := cmp.Or(s.Model, &start.Config).Encoder; start.EncoderDigest == "" && exists(config.Name) {
		digest, err := encoder.Digest(context.Background(), config, &hub.Client{Offline: true})
		if err != nil {
			return nil, err
		}
		start.digests = append(start.digests, digest)
	}
	return start, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// A schedule is an empty table and the runs that fill it, none of which leaks.
type schedule struct {
	plan      *Plan
	trainings []Training // the plan's, but for optional ones without their files
	inputs    *inputs
	table     Table
	runs      []*run
	byFolder  map[string]*run
}

func newSchedule(p *Plan, taskFolder string, notify func(string)) (s *schedule, err error) {
	s = &schedule{plan: p, table: Table{Plan: p.Name, Note: p.Note, Sets: slices.Clone(p.Test)}, byFolder: map[string]*run{}}
	if err := p.check(); err != nil {
		return nil, err
	}
	if s.inputs, err = newInputs(p.Sets, taskFolder, notify); err != nil {
		return nil, err
	}
	for _, name := range p.OptionalTest {
		if set, err := s.inputs.set(name); err != nil || exists(set.Test) {
			s.table.Sets = append(s.table.Sets, name)
		} else {
			notify(fmt.Sprintf("%s is left out: there is no %s", name, set.Test))
		}
	}
	for _, training := range p.Trainings {
		if path := s.missingFile(training); training.Optional && path != "" {
			notify(fmt.Sprintf("the training %q is left out: there is no %s", training.name(), path))
		} else {
			s.trainings = append(s.trainings, training)
		}
	}
	for i := range p.Systems {
		if err := s.addSystem(&p.Systems[i]); err != nil {
			return nil, err
		}
	}
	if len(s.table.Rows) == 0 {
		return nil, errors.New("there is nothing to train on: every training is optional, and lacks a file")
	}
	return s, nil
}

// missingFile returns the first of a training's train files that does not exist, if any.
func (s *schedule) missingFile(training Training) string {
	for _, name := range training.Sets {
		for _, path := range s.inputs.sets[name].Train {
			if !exists(path) {
				return path
			}
		}
	}
	return ""
}

func (s *schedule) addSystem(system *System) error {
	start, err := readStartingPoint(system)
	if err != nil {
		return fmt.Errorf("system %s: %w", system.Name, err)
	}
	trainings, seeds := s.trainings, s.plan.Seeds
	if system.Pretrained != "" {
		trainings, seeds = []Training{{Name: "pretrained"}}, []uint64{0}
	}
	for _, training := range trainings {
		row := Row{System: system.Name, Training: training.name(), Unchecked: start.seen.Partial, Scores: make([]Score, len(s.table.Sets))}
		for column, name := range s.table.Sets {
			test, err := s.inputs.test(name)
			if err != nil {
				return err
			}
			if row.Scores[column], err = s.addScore(system, start, training, test, seeds); err != nil {
				return fmt.Errorf("%s (%s), tested on %s: %w", row.System, row.Training, name, err)
			}
		}
		s.table.Rows = append(s.table.Rows, row)
	}
	return nil
}

func (s *schedule) addScore(system *System, start *startingPoint, training Training, test *testFile, seeds []uint64) (Score, error) {
	sets, err := s.trainingSets(training, test.Set)
	if err != nil {
		return Score{}, err
	}
	r := run{system: system, start: start, recipe: system.Recipe}
	for _, set := range sets {
		set.Style = set.styleAmong(start.Config.Styles)
		r.recipe.Sets = append(r.recipe.Sets, set.Set)
	}
	if system.Pretrained == "" {
		if len(sets) == 0 {
			return Score{}, errors.New("there is nothing to train on: the training has no sets, or without_tested_language leaves none")
		}
		if err := r.recipe.Check(); err != nil {
			return Score{}, err
		}
	}
	if r.files, err = s.inputs.learnedFrom(sets); err != nil {
		return Score{}, err
	}

	score := Score{Set: test.Name, TrainedOn: names(sets, Set.name), Cells: make([]Cell, len(seeds))}
	score.Crosslingual = len(sets) > 0 && !slices.ContainsFunc(sets, func(set Set) bool { return sameLanguage(set, test.Set) })
	if s.plan.Crosslingual != nil {
		score.Crosslingual = *s.plan.Crosslingual
	}
	if err := s.inputs.leak(&r, test, score.Crosslingual); err != nil {
		return Score{}, err
	}
	for i, seed := range seeds {
		r.recipe.Seed = seed
		s.addTask(r, task{test, &score.Cells[i]})
	}
	return score, nil
}

func (s *schedule) trainingSets(training Training, tested Set) (sets []Set, err error) {
	for _, name := range training.Sets {
		set := tested
		if name != Tested {
			if set, err = s.inputs.set(name); err != nil {
				return nil, err
			}
		}
		leftOut := training.WithoutTestedLanguage && sameLanguage(set, tested)
		if !leftOut && !slices.Contains(names(sets, Set.name), set.Name) {
			sets = append(sets, set)
		}
	}
	return sets, nil
}

// addTask lets cells whose models would be the same share a run.
func (s *schedule) addTask(r run, t task) {
	id := fingerprint.Of(r.system.Pipeline, r.start.digests, r.recipe, r.sources())
	r.folder = filepath.Join("runs", r.system.Name, fmt.Sprintf("seed%d-%.16s", r.recipe.Seed, id))
	if s.byFolder[r.folder] == nil {
		s.byFolder[r.folder], s.runs = &r, append(s.runs, &r)
	}
	s.byFolder[r.folder].tasks = append(s.byFolder[r.folder].tasks, t)
}

func (r *run) sources() (sources []models.Source) {
	for _, file := range r.files {
		sources = append(sources, file.source)
	}
	return sources
}
