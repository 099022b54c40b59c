package experiment

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/fingerprint"
	"github.com/sentigraph/sentigraph/internal/testcorpus"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/pretrained"
	"github.com/sentigraph/sentigraph/models/train"
)

func readDocuments(t *testing.T, path string) []graph.Document {
	docs, _, err := train.ReadSource(path, "test", "", func(string) {})
	check(t, err)
	return docs
}

func writeDocuments(t *testing.T, path string, docs []graph.Document) {
	_, err := data.WriteFile(path, data.SemEval, func(yield func(graph.Document, error) bool) {
		for _, doc := range docs {
			if !yield(doc, nil) {
				return
			}
		}
	})
	check(t, err)
}

func wantLeak(t *testing.T, plan, reason string) {
	t.Helper()
	if _, err := newJob(t, plan).Check(); !errors.Is(err, ErrLeak) || !strings.Contains(err.Error(), reason) {
		t.Errorf("%s\ngot %v, want %q", plan, err, reason)
	}
}

// trainSmall makes NAME.model in one epoch.
func trainSmall(t *testing.T, name string, job train.Job) {
	job.Output, job.Workers, job.Recipe.Epochs = name+".model", 1, 1
	if job.Init == nil {
		job.Recipe.Model = train.DefaultModel("")
		job.Recipe.Model.Hidden, job.Recipe.Model.Encoder.Buckets = 4, 16
	}
	_, err := job.Run(t.Context())
	check(t, err)
}

func planFor(model string) string {
	return fmt.Sprintf("test = ['own']\nset = [{name = 'own', language = 'en', test = 'test.json'}]\nsystem = [{name = 's', pretrained = %q}]", model)
}

func TestATestSetSpreadOverTrainingFilesIsRefused(t *testing.T) {
	inTaskFolder(t)
	write(t, "test.json", reviews("test", 28))
	var files []string
	for part := range slices.Chunk(readDocuments(t, "test.json"), 2) {
		name := fmt.Sprint("part", len(files), ".json")
		write(t, name, reviews(fmt.Sprint("part", len(files), "x"), 60))
		writeDocuments(t, name, append(readDocuments(t, name)[28:], part...))
		files = append(files, name)
	}
	plan := func(files []string) string {
		return fmt.Sprintf("test = ['own']\nset = [{name = 'own', language = 'en', test = 'test.json', train = ['%s']}]\n"+
			"training = [{sets = ['own']}]\nsystem = [{name = 's'}]", strings.Join(files, "', '"))
	}
	wantLeak(t, plan(files), "files together have 28 of the 28 sentences of test.json")
	if _, err := newJob(t, plan(files[:1])).Check(); err != nil {
		t.Errorf("two shared sentences of 28 are refused: %v", err)
	}
}

func TestWhatAModelOrItsTeachersSawIsRefused(t *testing.T) {
	t.Setenv("SENTIGRAPH_CACHE", t.TempDir())
	inTaskFolder(t)
	write(t, "all.json", reviews("test", 21))
	write(t, "test.json", reviews("test", 20))
	clean := train.Set{Train: []string{"task/opener_en/train.json"}}
	taught := func(teacher, texts string, exclude ...string) train.Job {
		return train.Job{Recipe: train.Recipe{Teacher: teacher, Exclude: exclude, Sets: []train.Set{clean, {Unlabelled: []string{texts}}}}}
	}
	trainSmall(t, "clean", train.Job{Recipe: train.Recipe{Sets: []train.Set{clean}}})
	trainSmall(t, "trained", train.Job{Recipe: train.Recipe{Sets: []train.Set{{Train: []string{"all.json"}}}}})
	trainSmall(t, "adapted", train.Job{Init: []byte(read(t, "trained.model")), Recipe: train.Recipe{Sets: []train.Set{clean}}})
	trainSmall(t, "distilled", taught("clean.model", "test.json"))
	trainSmall(t, "pupil", taught("distilled.model", "task/opener_es/train.json"))
	trainSmall(t, "careful", taught("clean.model", "all.json", "test.json"))
	for _, name := range []string{"trained", "adapted", "distilled", "pupil"} {
		wantLeak(t, planFor(name+".model"), name+".model or its teachers saw 20 of the 20 sentences")
	}
	for _, name := range []string{"clean", "careful"} {
		if table, _, _ := runCounting(t, newJob(t, planFor(name+".model"))); table.Rows[0].Unchecked {
			t.Errorf("%s is unchecked", name)
		}
	}
}

func TestATestSetTooShortToCheckIsReported(t *testing.T) {
	inTaskFolder(t)
	for content, want := range map[string]bool{reviews("test", 5): false, strings.ReplaceAll(reviews("test", 5), " in ", " ! "): true} {
		write(t, "test.json", content)
		job, told := newJob(t, planFor("tiny")), false
		job.Notify = func(message string) { told = told || strings.Contains(message, "too short to be checked") }
		_, err := job.Check()
		check(t, err)
		if told != want {
			t.Errorf("a warning is %v for %s", told, content)
		}
	}
}

func TestAModelWithoutAWholeSketchIsUncheckedInTheTable(t *testing.T) {
	old := read(t, "../../models/train/testdata/format1/toy.model")
	inTaskFolder(t)
	write(t, "old.model", old)
	write(t, "test.json", reviews("test", 20))
	trainSmall(t, "adapted", train.Job{Init: []byte(old), Recipe: train.Recipe{Sets: []train.Set{{Train: []string{"task/opener_en/train.json"}}}}})
	for _, model := range []string{"old.model", "adapted.model"} {
		runCounting(t, newJob(t, "note = 'Tuned on these sets.'\n"+planFor(model)))
		for file, parts := range map[string][]string{
			"plan.md":  {"| s (unchecked) |", "\nUnchecked: ", "\nTuned on these sets.\n"},
			"plan.tex": {"s (unchecked) &", "% Tuned on"}, "plan.csv": {",true\n"}, "plan.json": {`"unchecked": true`},
		} {
			for _, part := range parts {
				if !strings.Contains(read(t, filepath.Join("out", file)), part) {
					t.Errorf("%s: %s lacks %q", model, file, part)
				}
			}
		}
	}
	write(t, "test.json", reviews("train0x", 20))
	wantLeak(t, planFor("adapted.model"), "saw 20 of the 20")
}

func TestShippedModelsAreSealed(t *testing.T) {
	folder := testcorpus.Path(t, "corpora/semeval22")
	t.Chdir(t.TempDir())
	writeDocuments(t, "test.json", readDocuments(t, filepath.Join(folder, "opener_en", "train.json"))[1:])
	wantLeak(t, planFor("tiny"), "tiny or its teachers saw")
	for _, name := range pretrained.Names() {
		content, err := pretrained.Read(name)
		check(t, err)
		p, err := models.ParseProvenance(content, name)
		check(t, err)
		if !bytes.HasPrefix(p.Seen, []byte{0}) || (p.EncoderDigest == "") != (p.Config.Encoder.Name == "") {
			t.Errorf("%s lacks a whole sketch, or its encoder's digest: run models/pretrained/seal", name)
		}
		job := newJob(t, fmt.Sprintf("test = ['norec', 'multibooked_ca', 'multibooked_eu', 'opener_en', 'opener_es']\nsystem = [{name = 's', pretrained = %q}]", name))
		job.Data = folder
		if _, err := job.Check(); err != nil {
			t.Errorf("the task's test splits raise a false alarm: %v", err)
		}
	}
}

func TestAnotherBuildRunsEverythingAgain(t *testing.T) {
	inTaskFolder(t)
	plan := "test = ['opener_en']\ntraining = [{sets = ['tested']}]\n" + smallSystem + "[[system]]\nname = 'shipped'\npretrained = 'tiny'"
	runCounting(t, newJob(t, plan))
	build := fingerprint.Build
	defer func() { fingerprint.Build = build }()
	fingerprint.Build = func() string { return "later" }
	if _, epochs, cells := runCounting(t, newJob(t, plan)); epochs != 3 || cells != 2 {
		t.Errorf("%d epochs and %d cells, want 3 and 2", epochs, cells)
	}
}
