package train

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sentigraph/sentigraph/internal/testencoder"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

func TestPruningAModelKeepsItsShareAndWhatItLearned(t *testing.T) {
	job := toyJob(t, testencoder.Folder(t), 5)
	job.Init, job.InitName = run(t, job), job.Output
	job.Output, job.Recipe.Model.Encoder.Keep = filepath.Join(t.TempDir(), "pruned.model"), 0.5
	var epochs []int
	job.OnEpoch = func(e Epoch) { epochs = append(epochs, e.Number) }
	pruned := run(t, job)
	if slices.Contains(epochs, 0) {
		t.Error("the whole model competed for the best epoch")
	}
	m, err := network.Parse(t.Context(), pruned, job.Output)
	check(t, err)
	checkKnowsToys(t, m)

	job.Output, job.Resume = filepath.Join(filepath.Dir(job.Output), "resumed.model"), true
	stopAfterAnEpoch(t, job)
	if !bytes.Equal(run(t, job), pruned) {
		t.Error("a resumed run prunes otherwise")
	}

	// A recipe that does not mention pruning must not undo it.
	job.Init, job.Resume, job.Recipe.Model.Encoder.Keep = pruned, false, 0
	m, err = network.Parse(t.Context(), run(t, job), job.Output, network.ForTraining(nil, nil))
	check(t, err)
	if m.Config.Encoder.Keep != 0.5 || m.AwaitsPruning() {
		t.Errorf("after more training it is to keep %v, and has more: %v", m.Config.Encoder.Keep, m.AwaitsPruning())
	}
}

func TestPruningEndsWithinTheFirstEpoch(t *testing.T) {
	for _, epochs := range []int{1, 2, 7} {
		for _, steps := range []int{1, 3, 1000} {
			if share := keptShare(0.3, steps, steps*epochs, epochs); share != 0.3 {
				t.Errorf("%v is kept after the first of %d epochs of %d steps", share, epochs, steps)
			}
		}
	}
}
