package train

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/internal/tensorfile"
	"github.com/sentigraph/sentigraph/internal/testdamage"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return content
}

// stopAfterAnEpoch leaves the job's checkpoint.
func stopAfterAnEpoch(t *testing.T, job Job) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	job.OnEpoch = func(Epoch) { stop() }
	if _, err := job.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("a stopped run returns %v", err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got %v, want an error with %q", err, part)
		}
	}
}

func TestAModelWithAnyByteChangedIsRefused(t *testing.T) {
	whole := run(t, storedJob(t))
	header := 8 + int(binary.LittleEndian.Uint64(whole))
	for place, damaged := range testdamage.EachByte(whole, header, 500) {
		if _, err := models.Parse(t.Context(), damaged, "my.model"); err == nil || !strings.HasPrefix(err.Error(), "model my.model: ") {
			t.Fatalf("byte %d: got %v", place, err)
		}
	}
	// These are the changes that could make it pass for a file without a checksum.
	for old, replacement := range map[string]string{`format":"2"`: `format":"1"`, `"checksum"`: `"checksun"`} {
		_, err := models.Parse(t.Context(), bytes.Replace(whole, []byte(old), []byte(replacement), 1), "my.model")
		wantError(t, err, "my.model: it is damaged", "get a good copy")
	}
}

func TestACheckpointWithAnyByteChangedIsRefusedAndKept(t *testing.T) {
	job := storedJob(t)
	stopAfterAnEpoch(t, job)
	job.Resume = true
	for place, damaged := range testdamage.EachByte(readFile(t, job.CheckpointPath()), 24, 60) {
		check(t, os.WriteFile(job.CheckpointPath(), damaged, 0o666))
		_, err := job.Run(t.Context())
		wantError(t, err, "cannot resume "+job.CheckpointPath(), "delete it")
		if !bytes.Equal(readFile(t, job.CheckpointPath()), damaged) {
			t.Fatalf("byte %d: the checkpoint was written over", place)
		}
	}
}

func TestSoftTargetsWithAnyByteChangedAreRightOrMadeAgain(t *testing.T) {
	run(t, studentJob(t, 1))
	files, err := filepath.Glob(filepath.Join(os.Getenv("SENTIGRAPH_CACHE"), "lessons-*", "*"))
	check(t, err)
	want := readSoftTargets(files[0])
	if len(want) == 0 {
		t.Fatal("the cache is empty")
	}
	for place, damaged := range testdamage.EachByte(readFile(t, files[0]), 32, 200) {
		check(t, os.WriteFile(files[0], damaged, 0o666))
		if got := readSoftTargets(files[0]); got != nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("byte %d changes the soft targets", place)
		}
	}
}

func TestVersion1IsRefusedForWeightsThatAreNotFinite(t *testing.T) {
	spoil := func(content []byte, tensor string) []byte {
		f, err := tensorfile.Parse(content)
		check(t, err)
		weights, err := f.Bytes(tensor)
		check(t, err)
		copy(weights, "\xff\xff\xff\xff")
		return content
	}
	_, err := models.Parse(t.Context(), spoil(readFile(t, stored+"toy.model"), "tagger.scores.bias"), "old.model")
	wantError(t, err, "old.model: it is damaged", "tagger.scores.bias has numbers that are not finite")

	job := storedJob(t)
	job.Resume = true
	check(t, os.WriteFile(job.CheckpointPath(), spoil(readFile(t, stored+"toy.model.checkpoint"), "moments.tagger.scores.bias"), 0o666))
	_, err = job.Run(t.Context())
	wantError(t, err, job.CheckpointPath(), "not finite")
}

func TestTwoRunsCannotShareAnOutput(t *testing.T) {
	first := toyJob(t, "", 1)
	second := first
	var refusal error
	first.OnEpoch = func(Epoch) { _, refusal = second.Run(t.Context()) }
	run(t, first)
	wantError(t, refusal, "another run is training "+first.Output)
	run(t, second)
	if left, _ := os.ReadDir(filepath.Dir(first.Output)); len(left) != 1 {
		t.Errorf("the runs left %v, want the model alone", left)
	}
}

func TestSealingAStartingModelKeepsOldCheckpointsOpen(t *testing.T) {
	old := readFile(t, stored+"toy.model")
	f, err := network.ParseFile(old, "toy.model")
	check(t, err)
	f.Seen = []byte{0}
	var sealed bytes.Buffer
	check(t, f.Write(&sealed, "toy.model"))
	if bytes.Equal(sealed.Bytes(), old) || !bytes.Equal(network.AsVersion1(sealed.Bytes()), old) {
		t.Error("the sealed model does not give back the bytes that a checkpoint knows it by")
	}
}
