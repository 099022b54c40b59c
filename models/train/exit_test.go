package train

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sentigraph/sentigraph/internal/testencoder"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

func TestAModelGainsExitsAndKeepsWhatItLearned(t *testing.T) {
	job := toyJob(t, testencoder.Folder(t), 5)
	job.Init, job.InitName = run(t, job), job.Output
	shape := &job.Recipe.Model.Encoder
	job.Output, shape.ExitAfter, shape.ExitBelow = filepath.Join(t.TempDir(), "exits.model"), 1, 0.1
	var epochs []int
	job.OnEpoch = func(e Epoch) { epochs = append(epochs, e.Number) }
	trained := run(t, job)
	if slices.Contains(epochs, 0) {
		t.Error("exits that had learned nothing competed for the best epoch")
	}
	m, err := network.Parse(t.Context(), trained, job.Output)
	check(t, err)
	checkKnowsToys(t, m)

	job.Output, job.Resume = filepath.Join(filepath.Dir(job.Output), "resumed.model"), true
	stopAfterAnEpoch(t, job)
	if !bytes.Equal(run(t, job), trained) {
		t.Error("a resumed run gives other exits")
	}

	// A recipe that does not mention exits must not drop them.
	job.Init, job.Resume, shape.ExitAfter, shape.ExitBelow, epochs = trained, false, 0, 0, nil
	m, err = network.Parse(t.Context(), run(t, job), job.Output)
	check(t, err)
	if got := m.Config.Encoder; got.ExitAfter != 1 || got.ExitBelow != 0.1 || epochs[0] != 0 {
		t.Errorf("after more training the encoder is %+v, and the epochs were %v", got, epochs)
	}
}
