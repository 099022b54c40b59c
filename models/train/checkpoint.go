package train

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/tensorfile"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

// A checkpoint is the file of the latest epoch's model, with exact weights and
// these additions. It therefore also loads as a model.
const (
	progressKey   = "progress"
	bestTensor    = "best"
	momentsPrefix = "moments."
)

type progress struct {
	// Identity is a digest of the recipe, the data, the encoder and the starting model.
	Identity  string  `json:"identity"`
	Epoch     int     `json:"epoch"`
	Steps     int     `json:"steps"`
	BestEpoch int     `json:"best_epoch"`
	BestSF1   float64 `json:"best_sf1"`
}

// CheckpointPath is where the run keeps its checkpoint.
func (j Job) CheckpointPath() string { return j.Output + ".checkpoint" }

// identity is as a checkpoint of today's format, or of version 1, would have it.
func (t *trainer) identity(version1 bool) (string, error) {
	hash, record := sha256.New(), *t.record()
	hash.Write(t.earlier)
	if version1 {
		hash.Write(network.AsVersion1(t.Init))
		hash.Write(network.AsVersion1(t.Teacher))
	} else {
		hash.Write(t.Init)
		hash.Write(t.Teacher)
		hash.Write([]byte(t.model.EncoderDigest()))
		record = network.WithoutFolders(record)
	}
	if t.model.Lexicon != nil {
		if err := t.model.Lexicon.Write(hash); err != nil {
			return "", err
		}
	}
	err := json.NewEncoder(hash).Encode(record)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

func (t *trainer) saveCheckpoint() error {
	f, err := t.model.File()
	if err != nil {
		return err
	}
	t.progress.Steps, t.progress.BestEpoch, t.progress.BestSF1 = t.optimizer.Steps, t.record().Epoch, t.record().DevSF1
	encoded, err := json.Marshal(t.progress)
	if err != nil {
		return err
	}
	f.Tensors.Metadata[progressKey] = string(encoded)
	f.Tensors.PutBytes(bestTensor, t.best)
	for i, param := range t.model.Params().All() {
		f.Tensors.PutFloat32(momentsPrefix+param.Name, t.optimizer.Moments[i])
	}
	return atomicfile.Write(t.CheckpointPath(), func(w io.Writer) error { return f.Write(w, t.CheckpointPath()) })
}

// setCheckpointAside keeps another run's hours of work from being overwritten.
func (t *trainer) setCheckpointAside() error {
	exists := func(path string) bool {
		_, err := os.Lstat(path)
		return err == nil
	}
	for n := 1; exists(t.CheckpointPath()); n++ {
		if aside := fmt.Sprintf("%s.%d", t.CheckpointPath(), n); !exists(aside) {
			if err := os.Rename(t.CheckpointPath(), aside); err != nil {
				return err
			}
			t.Notify(fmt.Sprintf("an unfinished run's checkpoint is now %s: to go on from it, rename it back and resume", aside))
		}
	}
	return nil
}

func (t *trainer) resume() error {
	content, err := os.ReadFile(t.CheckpointPath())
	if errors.Is(err, fs.ErrNotExist) {
		t.Notify("there is no checkpoint to resume, so training starts from the beginning")
		return nil
	}
	if err == nil {
		err = t.restore(content)
	}
	if errors.Is(err, network.ErrDamaged) || errors.Is(err, tensorfile.ErrMalformed) {
		err = fmt.Errorf("%w; delete it to start afresh", err)
	}
	if err != nil {
		return fmt.Errorf("cannot resume %s: %w", t.CheckpointPath(), err)
	}
	t.Notify(fmt.Sprintf("resuming after epoch %d", t.progress.Epoch))
	return nil
}

func (t *trainer) restore(content []byte) error {
	file, err := network.ParseFile(content, t.CheckpointPath())
	if err != nil {
		return err
	}
	f, today := file.Tensors, t.progress.Identity
	if err := json.Unmarshal([]byte(f.Metadata[progressKey]), &t.progress); err != nil {
		return fmt.Errorf("it is not a checkpoint (%w)", err)
	}
	want := today
	if file.IsVersion1() {
		if want, err = t.identity(true); err != nil {
			return err
		}
	}
	if t.progress.Identity != want {
		return option.Errorf("Resume", "the recipe, the data, the encoder or the starting model has changed")
	}
	t.progress.Identity = today
	for i, param := range t.model.Params().All() {
		if err := cmp.Or(f.Fill(param.Name, param.Matrix), f.Fill(momentsPrefix+param.Name, t.optimizer.Moments[i])); err != nil {
			return err
		}
	}
	t.model.Params().Pack()
	t.optimizer.Steps, t.record().Epoch, t.record().DevSF1 = t.progress.Steps, t.progress.BestEpoch, t.progress.BestSF1
	if t.best, err = f.Bytes(bestTensor); err != nil {
		return err
	}
	return t.updateBest()
}

// updateBest gives the checkpoint's best model what today's format adds, and its
// encoder's place now, since no later epoch may replace it.
func (t *trainer) updateBest() error {
	best, err := network.ParseFile(t.best, t.Output)
	if err != nil {
		return fmt.Errorf("its best epoch: %w", err)
	}
	best.EncoderDigest, best.Seen = t.model.EncoderDigest(), t.model.Seen
	best.Config.Encoder.Name = t.model.Config.Encoder.Name
	var file bytes.Buffer
	err = best.Write(&file, t.Output)
	t.best = file.Bytes()
	return err
}
