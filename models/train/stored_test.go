package train

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/sentigraph/sentigraph/models"
)

// The files in testdata/format1 are what users have stored: never make them again.
// The checkpoint is of storedJob after its fifth epoch, and the model is its result.
const stored = "testdata/format1/"

func storedJob(t *testing.T) Job {
	job := toyJob(t, "", 6)
	job.Recipe.Lexicon, job.Recipe.Model.Hidden, job.Recipe.Model.Encoder.Buckets = stored+"lexicon.tsv", 12, 128
	return job
}

func TestStoredFilesStillOpen(t *testing.T) {
	job := storedJob(t)
	checkpoint, err := os.ReadFile(stored + "toy.model.checkpoint")
	check(t, err)
	check(t, os.WriteFile(job.Output+".checkpoint", checkpoint, 0o666))
	epochs := 0
	job.Resume, job.OnEpoch = true, func(Epoch) { epochs++ }
	if run(t, job); epochs != 1 {
		t.Errorf("resuming took %d epochs, want the last one", epochs)
	}
	for _, path := range []string{stored + "toy.model", stored + "toy.model.checkpoint", job.Output} {
		t.Run(filepath.Base(path), func(t *testing.T) {
			m, err := models.Load(t.Context(), path)
			check(t, err)
			checkKnowsToys(t, m)
		})
	}
}
