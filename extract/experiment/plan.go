package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/models/train"
)

// A Plan asks for a table. It has a row for each system and training, a column
// for each test set, and in each cell a score for each seed.
type Plan struct {
	// Name is that of the table's files.
	Name string `toml:"-"`
	// Note is printed under the table, for what its readers should know of the method.
	Note string `toml:"note"`
	// Test names the sets to test on, and OptionalTest those to add if their files exist.
	Test         []string `toml:"test"`
	OptionalTest []string `toml:"optional_test"`
	Seeds        []uint64 `toml:"seeds"`
	// Crosslingual says whether the tested language is kept from every cell. If it
	// is nil, it is kept from the cells that name no training set in it.
	Crosslingual *bool      `toml:"crosslingual"`
	Systems      []System   `toml:"system"`
	Trainings    []Training `toml:"training"`
	// Sets adds to the task's sets, or changes the fields that it gives of one.
	Sets []Set `toml:"set"`
}

// A System is a way to get a model: a recipe without data or seed, unless it is
// Pretrained or the Pipeline.
type System struct {
	Name string `toml:"name"`
	// Init is the name or path of a model for training to go on from.
	Init string `toml:"init"`
	// Pretrained is the name or path of a model to test as it is, in one row.
	Pretrained string `toml:"pretrained"`
	// Pipeline chooses the task's baseline, which takes Epochs, Batch and Rate.
	Pipeline bool `toml:"pipeline"`
	train.Recipe
}

// Tested stands, among a Training's sets, for the one that the cell tests on.
const Tested = "tested"

// A Training is the sets that a row learns from and chooses its epoch on.
type Training struct {
	// Name is by default that of its only set.
	Name string   `toml:"name"`
	Sets []string `toml:"sets"`
	// WithoutTestedLanguage leaves out, for each cell, the sets in its language.
	WithoutTestedLanguage bool `toml:"without_tested_language"`
	// Optional leaves the row out if one of its train files is missing.
	Optional bool `toml:"optional"`
}

// A Set is a corpus in one language.
type Set struct {
	train.Set
	Test string `toml:"test"`
}

func (s System) name() string { return s.Name }
func (s Set) name() string    { return s.Name }
func (t Training) name() string {
	if len(t.Sets) == 1 {
		return cmp.Or(t.Name, t.Sets[0])
	}
	return t.Name
}

func itself(name string) string { return name }

func names[T any](list []T, name func(T) string) (all []string) {
	for _, item := range list {
		all = append(all, name(item))
	}
	return all
}

// Select narrows the plan to the named systems, trainings and test sets. An empty
// list keeps all of its kind. What is named is no longer optional.
func (p *Plan) Select(systems, trainings, tests []string) error {
	if len(tests) > 0 {
		p.Test, p.OptionalTest = slices.Concat(p.Test, p.OptionalTest), nil
	}
	if len(trainings) > 0 {
		p.Trainings = slices.Clone(p.Trainings)
		for i := range p.Trainings {
			p.Trainings[i].Optional = false
		}
	}
	return cmp.Or(keep(&p.Systems, System.name, systems, "system"), keep(&p.Trainings, Training.name, trainings, "training"), keep(&p.Test, itself, tests, "test set"))
}

func keep[T any](list *[]T, name func(T) string, wanted []string, kind string) error {
	known := names(*list, name)
	for _, want := range wanted {
		if !slices.Contains(known, want) {
			return fmt.Errorf("the plan has no %s %q: use %s", kind, want, strings.Join(known, ", "))
		}
	}
	*list = slices.DeleteFunc(slices.Clone(*list), func(item T) bool { return len(wanted) > 0 && !slices.Contains(wanted, name(item)) })
	return nil
}

// maxCells is far more than can be trained, and keeps a mistaken plan from filling memory.
const maxCells = 100_000

func (p *Plan) check() error {
	tests := slices.Concat(p.Test, p.OptionalTest)
	switch {
	case len(p.Test) == 0:
		return errors.New(`there is nothing to test on: give test = ["SET"]`)
	case !regexp.MustCompile(`^[\pL\pM\pN _.,;:'+()-]*$`).MatchString(p.Note):
		return errors.New("the note may have only letters, digits, spaces and _.,;:'+()-")
	case len(p.Systems) == 0:
		return errors.New("there is nothing to test: give a [[system]]")
	case len(p.Seeds) == 0 || len(slices.Compact(slices.Sorted(slices.Values(p.Seeds)))) < len(p.Seeds):
		return errors.New("the seeds must be one or more different numbers")
	case float64(len(tests))*float64(len(p.Systems))*float64(max(len(p.Trainings), 1))*float64(len(p.Seeds)) > maxCells:
		return fmt.Errorf("it has more than %d cells", maxCells)
	}
	err := cmp.Or(checkNames("test set", tests), checkNames("set", names(p.Sets, Set.name)),
		checkNames("system", names(p.Systems, System.name)), checkNames("training", names(p.Trainings, Training.name)))
	if err != nil {
		return err
	}
	for _, set := range p.Sets {
		if len(set.Unlabelled) > 0 || set.Limit != 0 || set.Swaps != 0 || set.SwapSample != 0 {
			return fmt.Errorf("set %s: unlabelled, limit, swaps and swap_sample need a teacher, which a plan cannot have", set.Name)
		}
	}
	for _, system := range p.Systems {
		if err := system.check(len(p.Trainings) > 0); err != nil {
			return fmt.Errorf("system %s: %w", system.Name, err)
		}
	}
	return nil
}

func checkNames(kind string, all []string) error {
	// Such a name is safe in a path and a spreadsheet, and in LaTeX but for its underscores.
	valid, seen := regexp.MustCompile(`^[\pL\pN][\pL\pM\pN _.,+()-]{0,59}$`), map[string]bool{}
	for _, name := range all {
		switch {
		case name == "":
			return fmt.Errorf("a %s has no name", kind)
		case !valid.MatchString(name):
			return fmt.Errorf("the %s %q must start with a letter or digit, and have up to 60 of those, spaces and _.,+()-", kind, name)
		case seen[strings.ToLower(name)]:
			return fmt.Errorf("the %s %s is named twice", kind, name)
		}
		seen[strings.ToLower(name)] = true
	}
	return nil
}

func (s System) check(hasTrainings bool) error {
	shaped := s.Init != "" || s.Model != nil || s.Lexicon != "" || s.EncoderRate != 0 || s.WeightDecay != 0 || s.DevRecords != 0
	switch {
	case s.Seed != 0 || len(s.Sets) > 0:
		return errors.New("it cannot have a seed or data: use the plan's seeds and [[training]]")
	case s.Teacher != "" || len(s.Exclude) > 0:
		return errors.New("it cannot have a teacher: distil it with sentigraph train, and test it as pretrained")
	case s.AverageWith != "":
		return errors.New("it cannot have average_with: take the mean with sentigraph train, and test it as pretrained")
	case s.Pretrained != "" && (shaped || s.Pipeline || s.Epochs != 0 || s.Batch != 0 || s.Rate != 0):
		return errors.New("a pretrained model is tested as it is: to train it further, use init")
	case s.Pipeline && shaped:
		return errors.New("the pipeline takes only epochs, batch and rate")
	case s.Pretrained == "" && !hasTrainings:
		return errors.New("there is nothing to train it on: give a [[training]]")
	case s.Model != nil:
		return s.Model.Check()
	}
	return nil
}

// SetEpochs gives every system that trains the same number of epochs.
func (p *Plan) SetEpochs(epochs int) {
	for i := range p.Systems {
		if p.Systems[i].Pretrained == "" {
			p.Systems[i].Epochs = epochs
		}
	}
}
