package encoder

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/testdamage"
	"github.com/sentigraph/sentigraph/internal/testencoder"
	"github.com/sentigraph/sentigraph/internal/text"
)

// startAndEncode does what one run of a model does, whose encoder has the digest.
func startAndEncode(t *testing.T, folder, digest string) ([]float32, error) {
	e, err := newTransformer(t.Context(), new(nn.Params), &Config{Name: folder, Rank: 1}, new(hub.Client))
	if err != nil {
		return nil, err
	}
	defer func() { _ = e.embeddings.file.Close() }()
	if err := e.Prepare(t.Context(), false, digest); err != nil {
		return nil, err
	}
	x, err := e.Encode(new(nn.Pass), [][]text.Word{text.Words("the quick brown fox jumps")}, nn.Tensor{})
	return x.Data, err
}

func warmEncoder(t *testing.T) (folder, digest string, states []float32) {
	folder = testencoder.Folder(t)
	digest, err := Digest(t.Context(), Config{Name: folder}, new(hub.Client))
	check(t, err)
	states, err = startAndEncode(t, folder, digest)
	check(t, err)
	return folder, digest, states
}

func TestACacheWithAnyByteChangedIsRebuilt(t *testing.T) {
	folder, digest, want := warmEncoder(t)
	files, err := filepath.Glob(filepath.Join(os.Getenv("SENTIGRAPH_CACHE"), "*.int8"))
	check(t, err)
	whole, err := os.ReadFile(files[0])
	check(t, err)
	for place, damaged := range testdamage.EachByte(whole, 16, 100) {
		check(t, os.Remove(files[0])) // it may still be mapped
		check(t, os.WriteFile(files[0], damaged, 0o666))
		got, err := startAndEncode(t, folder, digest)
		if rebuilt, _ := os.ReadFile(files[0]); err != nil || !slices.Equal(got, want) || !bytes.Equal(rebuilt, whole) {
			t.Fatalf("byte %d: error %v, or other states, or the cache is still damaged", place, err)
		}
	}
}

// Damage on a disk leaves a file's size and time, so the cache is still found.
func TestAnEncoderWithAnyByteChangedIsRightOrRefused(t *testing.T) {
	folder, digest, want := warmEncoder(t)
	outcomes := map[string]int{}
	for _, name := range fileNames {
		path := filepath.Join(folder, name)
		whole, err := os.ReadFile(path)
		check(t, err)
		info, err := os.Stat(path)
		check(t, err)
		rewrite := func(content []byte) {
			check(t, os.WriteFile(path, content, 0o666))
			check(t, os.Chtimes(path, info.ModTime(), info.ModTime()))
		}
		for place, damaged := range testdamage.EachByte(whole, 8, len(whole)/150) {
			rewrite(damaged)
			switch got, err := startAndEncode(t, folder, digest); {
			case err == nil && !slices.Equal(got, want):
				t.Fatalf("byte %d of %s changes the states", place, name)
			case err == nil:
				outcomes["right"]++
			case strings.Contains(err.Error(), "or has changed"):
				outcomes["a word vector refused"]++
			default:
				outcomes["refused at the start"]++
			}
		}
		rewrite(whole)
	}
	if len(outcomes) != 3 {
		t.Errorf("got %v, want some of each kind", outcomes)
	}
}

func TestAReplacedFileIsNamedAndACopyIsTaken(t *testing.T) {
	folder, digest, want := warmEncoder(t)
	for _, name := range fileNames {
		copied := t.TempDir()
		check(t, os.CopyFS(copied, os.DirFS(folder)))
		if got, err := startAndEncode(t, copied, digest); err != nil || !slices.Equal(got, want) {
			t.Fatalf("a copy gives other states, or the error %v", err)
		}
		path := filepath.Join(copied, name)
		content, err := os.ReadFile(path)
		check(t, err)
		content[len(content)-1] ^= '\n' ^ ' ' // leaves each file valid
		check(t, os.WriteFile(path, content, 0o666))
		check(t, os.Chtimes(path, time.Unix(1, 0), time.Unix(1, 0)))
		// The cache that a model without a digest leaves must not vouch for the files.
		_, err = startAndEncode(t, copied, "")
		check(t, err)
		if _, err := startAndEncode(t, copied, digest); err == nil || !strings.Contains(err.Error(), path+" is damaged") {
			t.Errorf("with another %s, got %v", name, err)
		}
	}
}
