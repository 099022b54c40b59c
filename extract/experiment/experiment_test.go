package experiment

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/internal/testcorpus"
	"github.com/sentigraph/sentigraph/internal/testencoder"
	"github.com/sentigraph/sentigraph/models/train"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, path, content string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, []byte(content), 0o666))
}

func read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return string(content)
}

// reviews returns a file of n made-up sentences, which no file of another mark shares.
func reviews(mark string, n int) string {
	var records []string
	for i := range n {
		target, expression, polarity := []string{"soup", "beds", "view"}[i%3], []string{"nice", "poor"}[i%2], []string{"Positive", "Negative"}[i%2]
		records = append(records, fmt.Sprintf(`{"sent_id": "%d", "text": "the %s was %s in %s%d .", "opinions": [{"Source": [[], []], `+
			`"Target": [[%[2]q], ["4:8"]], "Polar_expression": [[%[3]q], ["13:17"]], "Polarity": %[6]q}]}`, i, target, expression, mark, i, polarity))
	}
	return "[" + strings.Join(records, ",\n") + "]"
}

// inTaskFolder moves to a folder with small stand-ins for three of the task's sets.
func inTaskFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for i, set := range []string{"opener_en", "opener_es", "multibooked_ca"} {
		for split, n := range map[string]int{"train": 24, "dev": 6, "test": 7} {
			write(t, filepath.Join("task", set, split+".json"), reviews(fmt.Sprint(split, i, "x"), n))
		}
	}
}

const smallSystem = `
[[system]]
name = "small"
epochs = 3
batch = 2
rate = 0.03
encoder_rate = 0.03
model = {hidden = 8, layers = 1, dropout = 0, encoder = {buckets = 512, width = 16, dropout = 0}}
`

func newJob(t *testing.T, plan string) Job {
	t.Helper()
	write(t, "plan.toml", plan)
	p, err := ReadPlan("plan.toml")
	check(t, err)
	return Job{Plan: p, Data: "task", Output: "out", Workers: 1}
}

// runCounting runs a job, and counts its epochs and the cells that it predicts.
func runCounting(t *testing.T, job Job) (table *Table, epochs, cells int) {
	t.Helper()
	job.OnEpoch = func(train.Epoch) { epochs++ }
	job.Notify = func(message string) { cells += strings.Count(message, "test SF1") }
	table, err := job.Run(t.Context())
	check(t, err)
	return table, epochs, cells
}

const fromEnglish = `
test = ["opener_es", "multibooked_ca"]
seeds = [1, 2]
[[training]]
sets = ["opener_en"]
` + smallSystem

func TestCellsAreWhatEvalSaysOfTheirPredictions(t *testing.T) {
	inTaskFolder(t)
	table, epochs, cells := runCounting(t, newJob(t, fromEnglish))
	if epochs != 2*3 || cells != 4 {
		t.Errorf("%d epochs for %d cells: one model of each seed should serve both sets", epochs, cells)
	}
	for _, score := range table.Rows[0].Scores {
		gold, err := data.ReadAll(filepath.Join("task", score.Set, "test.json"), data.ReadOptions{})
		check(t, err)
		for i, cell := range score.Cells {
			predicted, err := data.ReadAll(filepath.Join("out", cell.Predictions), data.ReadOptions{})
			check(t, err)
			want, err := eval.Score(gold, predicted)
			check(t, err)
			if cell.Report.SF1 != want.SF1 || want.SF1 < 0.5 || cell.Seed != uint64(i+1) {
				t.Errorf("%s, seed %d: SF1 %g, and eval gives %g", score.Set, cell.Seed, cell.Report.SF1, want.SF1)
			}
			if sources := cell.History[0].Sources; len(sources) != 2 || sources[1].Use != "dev" || sources[1].Language != "en" || !score.Crosslingual {
				t.Errorf("%s: sources %v, cross-lingual %v", score.Set, sources, score.Crosslingual)
			}
		}
	}
	var saved Table
	check(t, json.Unmarshal([]byte(read(t, "out/plan.json")), &saved))
	if !reflect.DeepEqual(saved.Rows[0].Overall, table.Rows[0].Overall) {
		t.Errorf("plan.json has %v", saved.Rows[0].Overall)
	}
}

func TestOnlyWhatChangedIsRunAgain(t *testing.T) {
	inTaskFolder(t)
	first, _, _ := runCounting(t, newJob(t, fromEnglish))
	predictions := filepath.Join("out", first.Rows[0].Scores[0].Cells[0].Predictions)
	for _, step := range []struct {
		name, path, content, plan string
		epochs, cells             int
	}{
		{name: "nothing", path: "unrelated", plan: fromEnglish},
		{"predictions", predictions, strings.ReplaceAll(read(t, predictions), "Positive", "Negative"), fromEnglish, 0, 1},
		{"a cell's record", strings.TrimSuffix(predictions, "jsonl") + "cell.json", "{", fromEnglish, 0, 1},
		{"a test file", "task/opener_es/test.json", reviews("new", 5), fromEnglish, 0, 2},
		{"a seed", "unrelated", "", strings.Replace(fromEnglish, "[1, 2]", "[1, 3]", 1), 3, 2},
		{"the recipe", "unrelated", "", strings.Replace(fromEnglish, "hidden = 8", "hidden = 6", 1), 6, 4},
		{"a dev file", "task/opener_en/dev.json", reviews("other", 5), fromEnglish, 6, 4},
	} {
		write(t, step.path, step.content)
		if _, epochs, cells := runCounting(t, newJob(t, step.plan)); epochs != step.epochs || cells != step.cells {
			t.Errorf("after a change to %s: %d epochs and %d cells, want %d and %d", step.name, epochs, cells, step.epochs, step.cells)
		}
	}
}

func TestAStoppedJobGoesOnToTheSameTable(t *testing.T) {
	inTaskFolder(t)
	unbroken := newJob(t, fromEnglish)
	unbroken.Output = "unbroken"
	runCounting(t, unbroken)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stopped, done := newJob(t, fromEnglish), 0
	stopped.OnEpoch = func(train.Epoch) {
		if done++; done == 4 {
			cancel()
		}
	}
	if _, err := stopped.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if _, epochs, cells := runCounting(t, newJob(t, fromEnglish)); epochs != 2 || cells != 2 {
		t.Errorf("%d epochs and %d cells were left, want 2 and 2", epochs, cells)
	}
	if read(t, "out/plan.json") != read(t, "unbroken/plan.json") {
		t.Error("the table differs from an unbroken job's")
	}
}

func TestEveryKindOfSystemRuns(t *testing.T) {
	encoder := testencoder.Folder(t)
	inTaskFolder(t)
	plan := fmt.Sprintf(`
test = ["opener_en"]
training = [{sets = ["tested"]}]
system = [
  {name = "parser", epochs = 1, model = {head = "head-first", hidden = 8, encoder = {name = %q, rank = 2}}},
  {name = "pipeline", epochs = 1, pipeline = true},
  {name = "shipped", pretrained = "tiny"},
]`, encoder)
	table, epochs, cells := runCounting(t, newJob(t, plan))
	if epochs != 2 || cells != 3 || table.Rows[2].Training != "pretrained" || table.Rows[2].Overall.Mean < 0.5 {
		t.Errorf("%d epochs, %d cells, and the shipped model has %v", epochs, cells, table.Rows[2].Overall)
	}
	write(t, filepath.Join(encoder, "config.json"), read(t, filepath.Join(encoder, "config.json"))+"\n")
	if pending, err := newJob(t, plan).Check(); err != nil || len(pending) != 1 || !strings.HasPrefix(pending[0], "parser") {
		t.Errorf("after a change to the encoder's folder, %v is left, with error %v", pending, err)
	}
}

// MPQA and Darmstadt have labels that the open sets lack, and some that no one can use.
func TestSuppliedSetsAreUsed(t *testing.T) {
	inTaskFolder(t)
	for _, split := range []string{"train", "dev", "test"} {
		quirks := strings.NewReplacer(`"Positive"`, `"neutral", "Intensity": "Average"`, `"Negative"`, `"negative", "Intensity": "Weak"`)
		write(t, "task/mpqa/"+split+".json", quirks.Replace(strings.Replace(reviews(split, 12), `"Positive"`, `"both"`, 1)))
	}
	job := newJob(t, "test = ['opener_en']\noptional_test = ['mpqa', 'darmstadt_unis']\n[[training]]\nsets = ['tested']\n"+smallSystem)
	table, _, _ := runCounting(t, job)
	if !slices.Equal(table.Sets, []string{"opener_en", "mpqa"}) || table.Rows[0].Scores[1].Cells[0].Report.Gold.Opinions != 11 {
		t.Errorf("got %+v", table)
	}
}

func TestBuiltInPlansDoNotLeak(t *testing.T) {
	folder := testcorpus.Path(t, "corpora/semeval22")
	for name, runs := range map[string]int{"monolingual": 3 * 5 * 3, "multilingual": 2 * 3, "crosslingual": 1 + 3, "transfer": 2 * 5} {
		plan, err := ReadPlan(name)
		check(t, err)
		if pending, err := (Job{Plan: plan, Data: folder, Output: t.TempDir()}).Check(); err != nil || len(pending) != runs {
			t.Errorf("%s: %d runs and error %v, want %d", name, len(pending), err, runs)
		}
	}
}
