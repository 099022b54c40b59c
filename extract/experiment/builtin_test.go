package experiment

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
)

// toyPlan returns a job that runs a plan with a small system in place of its own.
func toyPlan(t *testing.T, name string) Job {
	job := newJob(t, smallSystem)
	systems := job.Plan.Systems
	var err error
	job.Plan, err = ReadPlan(name)
	check(t, err)
	job.Plan.Systems = systems
	job.Plan.SetEpochs(1)
	return job
}

// writeOwnSets makes small stand-ins for the files of the plan's own sets.
func writeOwnSets(t *testing.T, plan Plan) {
	for i, set := range plan.Sets {
		for j, path := range slices.Concat(set.Train, set.Dev, []string{set.Test}) {
			if path == "" {
				continue
			}
			var records []json.RawMessage
			check(t, json.Unmarshal([]byte(reviews(fmt.Sprint("own", i, "x", j, "x"), 6)), &records))
			var file bytes.Buffer
			zip := gzip.NewWriter(&file)
			for _, record := range records {
				check(t, json.NewEncoder(zip).Encode(record))
			}
			check(t, zip.Close())
			write(t, path, file.String())
		}
	}
}

func TestCrosslingualPlanAddsHotelsThatAreAtHand(t *testing.T) {
	inTaskFolder(t)
	for _, split := range []string{"train", "dev", "test"} {
		write(t, "task/multibooked_eu/"+split+".json", reviews("eu"+split, 6))
	}
	job, notes := toyPlan(t, "crosslingual"), ""
	job.Notify = func(message string) { notes += message }
	if pending, err := job.Check(); err != nil || len(pending) != 1+3 || !strings.Contains(notes, `"more hotels" is left out`) {
		t.Errorf("with the task's sets alone, got %q, %v and the notes %q", pending, err, notes)
	}
	check(t, job.Plan.Select(nil, []string{"more hotels"}, []string{"opener_es"}))
	if _, err := job.Check(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a training that is asked for and lacks its files gives %v", err)
	}

	job = toyPlan(t, "crosslingual")
	writeOwnSets(t, job.Plan)
	check(t, job.Plan.Select(nil, nil, []string{"opener_es"}))
	table, _, _ := runCounting(t, job)
	want := []string{"opener_en", "multibooked_ca", "multibooked_eu", "de-hotels", "fr-hotels", "pt-hotels"}
	if got := table.Rows[len(table.Rows)-1].Scores[0].TrainedOn; !slices.Equal(got, want) {
		t.Errorf("the last row learned from %q, want %q", got, want)
	}
}

func TestLeaveOneOutPlanTrainsOnceForEachLanguage(t *testing.T) {
	t.Chdir(t.TempDir())
	job := toyPlan(t, "leave-one-out")
	writeOwnSets(t, job.Plan)
	table, epochs, cells := runCounting(t, job)
	if epochs != 8 || cells != 13 {
		t.Errorf("got %d trainings and %d cells, want 8 and 13", epochs, cells)
	}
	for _, score := range table.Rows[0].Scores {
		languages := map[string]bool{}
		for _, name := range score.TrainedOn {
			languages[name[:2]] = true
		}
		if len(languages) != 7 || languages[score.Set[:2]] || !score.Crosslingual {
			t.Errorf("%s is tested after %q", score.Set, score.TrainedOn)
		}
	}
}
