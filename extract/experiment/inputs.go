package experiment

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/sketch"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/train"
)

// taskSets lists the sets of SemEval-2022 Task 10, each with the style that the
// shipped models know it by.
var taskSets = map[string]struct{ language, style string }{
	"norec": {"no", "norec"}, "multibooked_ca": {"ca", "opener"}, "multibooked_eu": {"eu", "opener"},
	"opener_en": {"en", "opener"}, "opener_es": {"es", "opener"}, "mpqa": {"en", "news"}, "darmstadt_unis": {"en", "opener"},
}

// styleAmong returns the style that the set names, or else its usual one if that is
// among a model's styles.
func (s Set) styleAmong(styles []models.Style) string {
	usual := taskSets[s.Name].style
	if s.Style == "" && slices.ContainsFunc(styles, func(style models.Style) bool { return style.Name == usual }) {
		return usual
	}
	return s.Style
}

// inputs holds a plan's sets, and reads each of their files once.
type inputs struct {
	sets   map[string]Set
	files  map[string]*labelledFile
	tests  map[string]*testFile
	notify func(string)
}

func newInputs(own []Set, taskFolder string, notify func(string)) (*inputs, error) {
	in := &inputs{map[string]Set{}, map[string]*labelledFile{}, map[string]*testFile{}, notify}
	for name, set := range taskSets {
		split := func(split string) string { return filepath.Join(taskFolder, name, split+".json") }
		in.sets[name] = Set{train.Set{Name: name, Language: set.language, Train: []string{split("train")}, Dev: []string{split("dev")}}, split("test")}
	}
	for _, set := range own {
		usual := in.sets[set.Name]
		set.Language, set.Test = cmp.Or(set.Language, usual.Language), cmp.Or(set.Test, usual.Test)
		if set.Train == nil {
			set.Train = usual.Train
		}
		if set.Dev == nil {
			set.Dev = usual.Dev
		}
		if set.Name == Tested {
			return nil, fmt.Errorf("a set cannot be named %s", Tested)
		}
		if baseLanguage(set.Language) == "" {
			return nil, fmt.Errorf(`set %s needs the code of one language, such as language = "en", so that leaks can be refused`, set.Name)
		}
		in.sets[set.Name] = set
	}
	return in, nil
}

func (in *inputs) set(name string) (Set, error) {
	set, ok := in.sets[name]
	if !ok {
		return set, fmt.Errorf("unknown set %q: use %s, or describe it in a [[set]]", name, strings.Join(slices.Sorted(maps.Keys(in.sets)), ", "))
	}
	return set, nil
}

// explainMissing blames the folder of data for a task set's missing file.
func explainMissing(err error, set Set) error {
	if errors.Is(err, fs.ErrNotExist) && taskSets[set.Name].language != "" {
		return option.Errorf("Data", "%w", err)
	}
	return err
}

// A labelledFile is a file as training reads it.
type labelledFile struct {
	path   string
	docs   []graph.Document
	source models.Source
	seen   *sketch.Sketch
}

func (in *inputs) file(path, use string) (*labelledFile, error) {
	if in.files[path] == nil {
		// Training itself tells of what it skips.
		docs, source, err := train.ReadSource(path, use, "", func(string) {})
		if err != nil {
			return nil, err
		}
		in.files[path] = &labelledFile{path, docs, source, new(sketch.Sketch)}
		for _, doc := range docs {
			in.files[path].seen.Add(doc.Text)
		}
	}
	return in.files[path], nil
}

// learnedFrom returns the sets' train and dev files, each with its use and language.
func (in *inputs) learnedFrom(sets []Set) (files []labelledFile, err error) {
	for _, set := range sets {
		if len(set.Train) == 0 {
			return nil, fmt.Errorf("set %s has no train file", set.Name)
		}
		for i, path := range slices.Concat(set.Train, set.Dev) {
			use := "train"
			if i >= len(set.Train) {
				use = "dev"
			}
			shared, err := in.file(path, use)
			if err != nil {
				return nil, explainMissing(err, set)
			}
			file := *shared
			file.source.Use, file.source.Language = use, set.Language
			files = append(files, file)
		}
	}
	return files, nil
}

// A testFile is a set's test split, as scoring reads it.
type testFile struct {
	Set
	sha256 string
	gold   []graph.Document
	manner eval.Manner
}

func (in *inputs) test(name string) (*testFile, error) {
	set, err := in.set(name)
	if err != nil || in.tests[name] != nil {
		return in.tests[name], err
	}
	if set.Test == "" {
		return nil, fmt.Errorf("set %s has no test file", name)
	}
	file, err := in.file(set.Test, "test")
	if err != nil {
		return nil, explainMissing(err, set)
	}
	if file.seen.Len() == 0 {
		in.notify(fmt.Sprintf("the sentences of %s are too short to be checked for leaks: only a copy of the whole file would be found", set.Test))
	}
	t := &testFile{Set: set}
	var problems []data.Problem
	if t.gold, err = data.ReadAll(set.Test, data.ReadOptions{OnProblem: func(p data.Problem) { problems = append(problems, p) }}); err != nil {
		return nil, err
	}
	if len(problems) > 0 {
		in.notify(fmt.Sprintf("bad spans or labels in a test file: %d, scored without the bad opinions, such as %v", len(problems), problems[0]))
	}
	if t.manner, err = eval.MannerOf(t.gold); err != nil {
		return nil, fmt.Errorf("%s: %w", set.Test, err)
	}
	t.sha256, err = hashFiles(set.Test)
	in.tests[name] = t
	return t, err
}

// hashFiles returns the SHA-256 of a file, or of a folder's visible files one after another.
func hashFiles(root string) (string, error) {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		hidden := err == nil && path != root && strings.HasPrefix(entry.Name(), ".")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil || hidden || entry.IsDir():
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		_, err = io.Copy(hash, file)
		return errors.Join(err, file.Close())
	})
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}
