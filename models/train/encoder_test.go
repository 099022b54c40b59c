package train

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/testencoder"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/internal/network"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

// jobIn trains root/out/toy.model on a copy of the test encoder at the given place.
func jobIn(t *testing.T, root, encoder string) Job {
	check(t, os.CopyFS(encoder, os.DirFS(testencoder.Folder(t))))
	check(t, os.MkdirAll(filepath.Join(root, "out"), 0o777))
	job := toyJob(t, encoder, 2)
	job.Output, job.Recipe.Sets[0].Sample = filepath.Join(root, "out", "toy.model"), 1
	return job
}

func load(t *testing.T, path string) *models.Model {
	t.Helper()
	m, err := models.Load(t.Context(), path)
	check(t, err)
	return m
}

func TestAModelShowsNoFoldersAndMovesWithItsEncoder(t *testing.T) {
	root, moved := filepath.Join(t.TempDir(), "private"), filepath.Join(t.TempDir(), "moved")
	job := jobIn(t, root, filepath.Join(root, "bert"))
	stopAfterAnEpoch(t, job)
	if bytes.Contains(readFile(t, job.CheckpointPath()), []byte("private")) {
		t.Error("the checkpoint names its maker's folder")
	}
	check(t, os.Rename(root, moved))
	job.Output, job.Resume = filepath.Join(moved, "out", "toy.model"), true
	job.Recipe.Model.Encoder.Name = filepath.Join(moved, "bert")
	if bytes.Contains(run(t, job), []byte("moved")) {
		t.Error("the model names its maker's folder")
	}
	want := load(t, job.Output).Fingerprint()

	check(t, os.Rename(moved, root))
	t.Setenv("SENTIGRAPH_CACHE", t.TempDir()) // as on another machine
	path, alone := filepath.Join(root, "out", "toy.model"), filepath.Join(t.TempDir(), "toy.model")
	if load(t, path).Fingerprint() != want {
		t.Error("moving the model changes its fingerprint")
	}
	check(t, os.Rename(path, alone))
	load(t, alone) // this machine has had the encoder

	t.Setenv("SENTIGRAPH_CACHE", t.TempDir())
	_, err := models.Load(t.Context(), alone)
	wantError(t, err, "its encoder's folder is missing", filepath.Join(filepath.Base(filepath.Dir(alone)), "bert"))
	check(t, os.Rename(filepath.Join(root, "bert"), filepath.Join(filepath.Dir(alone), "bert")))
	load(t, alone)
}

func TestAModelOutsideTheHomeFolderDoesNotNameIt(t *testing.T) {
	home := filepath.Join(t.TempDir(), "someone")
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	job := jobIn(t, t.TempDir(), filepath.Join(home, "encoders", "bert"))
	if bytes.Contains(run(t, job), []byte("someone")) {
		t.Error("the model names the home folder")
	}
	t.Setenv("SENTIGRAPH_CACHE", t.TempDir())
	load(t, job.Output)
}

func TestAModelDoesNotNameItsMakersFolderOnAnotherDisk(t *testing.T) {
	t.Setenv("HOME", filepath.Join(t.TempDir(), "someone"))
	t.Setenv("USERPROFILE", os.Getenv("HOME"))
	job := jobIn(t, t.TempDir(), filepath.Join(t.TempDir(), "someone", "bert"))
	if bytes.Contains(run(t, job), []byte("someone")) {
		t.Error("the model names its maker")
	}
	load(t, job.Output)

	t.Setenv("SENTIGRAPH_CACHE", filepath.Join(job.Recipe.Sets[0].Train[0], "under a file"))
	run(t, job)
	load(t, job.Output) // nothing could be remembered
}

func TestTheRightEncoderIsFoundAmongOthers(t *testing.T) {
	root, elsewhere := t.TempDir(), t.TempDir()
	encoder, alone := filepath.Join(root, "bert"), filepath.Join(elsewhere, "toy.model")
	job := jobIn(t, root, encoder)
	check(t, os.WriteFile(alone, run(t, job), 0o666))
	beside := filepath.Join(elsewhere, "bert")
	check(t, os.CopyFS(beside, os.DirFS(encoder)))
	load(t, alone) // this must not make the cache forget the original

	other := readFile(t, filepath.Join(beside, "model.safetensors"))
	other[len(other)-4]++
	check(t, os.WriteFile(filepath.Join(beside, "model.safetensors"), other, 0o666))
	if got := load(t, alone).Config.Encoder.Name; !atomicfile.IsWithin(got, encoder) {
		t.Errorf("it runs with %s", got)
	}
}

func TestAnEncoderIsFoundBesideALinkToItsModel(t *testing.T) {
	root, links := t.TempDir(), t.TempDir()
	job := jobIn(t, root, filepath.Join(root, "bert"))
	run(t, job)
	check(t, os.Rename(filepath.Join(root, "bert"), filepath.Join(links, "bert")))
	if err := os.Symlink(job.Output, filepath.Join(links, "toy.model")); err != nil {
		t.Skip(err)
	}
	load(t, filepath.Join(links, "toy.model"))
}

func TestACheckpointResumedInAnotherFolderGivesItsEncodersPathFromThere(t *testing.T) {
	root := t.TempDir()
	job := jobIn(t, root, filepath.Join(root, "bert"))
	job.Recipe.Epochs = 1 // so that no later epoch is better
	job.OnEpoch = func(Epoch) {
		check(t, os.WriteFile(filepath.Join(root, "toy.model.checkpoint"), readFile(t, job.CheckpointPath()), 0o666))
	}
	run(t, job)
	job.Output, job.Resume, job.OnEpoch = filepath.Join(root, "toy.model"), true, nil
	if !bytes.Contains(run(t, job), []byte(`"./bert`)) {
		t.Error("the model gives the path from the checkpoint's old folder")
	}
}

func TestAnotherEncoderIsRefused(t *testing.T) {
	root := t.TempDir()
	job, weights := jobIn(t, root, filepath.Join(root, "bert")), filepath.Join(root, "bert", "model.safetensors")
	model := run(t, job)
	stopAfterAnEpoch(t, job)
	old := filepath.Join(root, "out", "old.model")
	check(t, os.WriteFile(old, network.AsVersion1(model), 0o666))
	before := load(t, old).Fingerprint()

	other := readFile(t, weights)
	other[len(other)-4]++
	check(t, os.WriteFile(weights, other, 0o666))
	_, err := models.Load(t.Context(), job.Output)
	wantError(t, err, "model.safetensors is damaged, or is not the file that it was trained with", "put the original file back")
	job.Resume = true
	_, err = job.Run(t.Context())
	wantError(t, err, "the encoder or the starting model has changed")
	job.Init, job.InitName, job.Resume = model, job.Output, false
	_, err = job.Run(t.Context())
	wantError(t, err, "model.safetensors is damaged")
	if load(t, old).Fingerprint() == before {
		t.Error("a model without a digest has one fingerprint with two encoders")
	}
}

func TestAnEncoderThatCannotBeReadIsRefusedWithItsFileAndTheFix(t *testing.T) {
	root := t.TempDir()
	job := jobIn(t, root, filepath.Join(root, "bert"))
	run(t, job)
	for _, name := range []string{"config.json", "tokenizer.json", "model.safetensors"} {
		path := filepath.Join(root, "bert", name)
		whole := readFile(t, path)
		otherShape := bytes.ReplaceAll(whole, []byte("32"), []byte("16"))
		for _, content := range [][]byte{nil, whole[:len(whole)/2], otherShape} {
			check(t, os.WriteFile(path, content, 0o666))
			_, err := models.Load(t.Context(), job.Output)
			wantError(t, err, name+" is damaged", "put the original file back")
		}
		check(t, os.WriteFile(path, whole, 0o666))
	}
}

func TestFingerprintFollowsTheLexiconAndTheConfig(t *testing.T) {
	content := readFile(t, stored+"toy.model")
	provenance, err := models.ParseProvenance(content, "toy")
	check(t, err)
	m := load(t, stored+"toy.model")
	if m.Fingerprint() != provenance.Fingerprint {
		t.Error("the file's fingerprint is not the loaded model's")
	}
	fingerprints := map[string]bool{m.Fingerprint(): true}
	for _, words := range []string{"fine\t2\nhate\t-2\n", "fine\t-2\nhate\t2\n"} {
		m.Lexicon, err = lexicon.Read(strings.NewReader(words), "words")
		check(t, err)
		fingerprints[m.Fingerprint()] = true
	}
	m.Config.SpanThreshold /= 2
	if fingerprints[m.Fingerprint()] = true; len(fingerprints) != 4 {
		t.Errorf("four models have %d fingerprints", len(fingerprints))
	}
}
