package pretrained_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/testencoder"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/internal/network"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve returns a client of a hub on which every model has the folder's files.
func serve(t *testing.T, folder string) models.Downloads {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		file := filepath.Join(folder, path.Base(r.URL.Path))
		content, _ := os.ReadFile(file) // ServeFile reports a missing one
		w.Header().Set("X-Repo-Commit", strings.Repeat("a", 40))
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
		http.ServeFile(w, r, file)
	}))
	t.Cleanup(server.Close)
	t.Setenv("HF_HUB_OFFLINE", "0")
	return models.Downloads{Cache: t.TempDir(), Endpoint: server.URL}
}

// untrained saves a model with random weights above the named encoder.
func untrained(t *testing.T, encoder string, client models.Downloads) string {
	content, err := pretrained.Read("base")
	noError(t, err)
	base, err := models.ParseProvenance(content, "base")
	noError(t, err)
	config := base.Config
	config.Hidden, config.SpanThreshold, config.MinConfidence, config.Styles = 8, 0.01, 0.001, nil
	config.Encoder.Name, config.Encoder.Revision = encoder, ""
	config.Encoder.Layers, config.Encoder.FrozenLayers = 0, 0
	config.Encoder.ExitAfter, config.Encoder.ExitBelow = 0, 0
	model, err := network.New(t.Context(), config, nil, 1, models.WithDownloads(client))
	noError(t, err)
	file := filepath.Join(t.TempDir(), "untrained.model")
	noError(t, atomicfile.Write(file, model.Write))
	return file
}

// carry copies a folder elsewhere, as a tool that knows no links would, and removes it.
func carry(t *testing.T, folder string) string {
	noError(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type() == fs.ModeSymlink {
			t.Errorf("%s is a link", path)
		}
		return err
	}))
	elsewhere := t.TempDir()
	noError(t, os.CopyFS(elsewhere, os.DirFS(folder)))
	noError(t, os.RemoveAll(folder))
	return elsewhere
}

func TestPackWorksWithNothingElse(t *testing.T) {
	for _, isLocal := range []bool{false, true} {
		files := testencoder.Folder(t)
		client, encoder := serve(t, files), "owner/encoder"
		if isLocal {
			encoder = files
		}
		predict := func(file string, client models.Downloads) any {
			model, err := pretrained.Load(t.Context(), file, models.WithDownloads(client))
			noError(t, err)
			opinions, err := model.Predict(t.Context(), []string{"the soup was cold, but the bed was nice."})
			if noError(t, err); len(opinions[0]) == 0 {
				t.Fatal("there are no opinions to compare")
			}
			return opinions
		}
		file, folder := untrained(t, encoder, client), t.TempDir()
		want := predict(file, client)
		noError(t, pretrained.Pack(t.Context(), folder, file, []string{"owner/embedder"}, models.WithDownloads(client)))

		folder = carry(t, folder)
		noError(t, os.RemoveAll(files))
		noError(t, os.RemoveAll(client.Cache))
		offline, packed := models.Downloads{Cache: folder, Offline: true}, filepath.Join(folder, pretrained.PackedModel)
		if got := predict(packed, offline); !reflect.DeepEqual(got, want) {
			t.Errorf("with %s: got %v, want %v", encoder, got, want)
		}
		_, err := pretrained.LoadEmbedder(t.Context(), "owner/embedder", models.WithDownloads(offline))
		noError(t, err)
		if isLocal {
			_, err := pretrained.Load(t.Context(), packed, models.WithDownloads(client))
			if err == nil || !strings.Contains(err.Error(), "set HF_HUB_CACHE") {
				t.Errorf("with another cache: error %v, want the variable to set", err)
			}
		}
	}
}

func TestFailedPackLeavesNothing(t *testing.T) {
	parent := t.TempDir()
	err := pretrained.Pack(t.Context(), filepath.Join(parent, "offline"), "tiny", []string{testencoder.Folder(t)})
	if left, _ := os.ReadDir(parent); err == nil || !strings.Contains(err.Error(), "needs no packing") || len(left) > 0 {
		t.Errorf("error %v, and %v is left", err, left)
	}
}

func TestWeightsOfAnotherArchitectureAreNotDownloaded(t *testing.T) {
	files := testencoder.Folder(t)
	noError(t, os.WriteFile(filepath.Join(files, "config.json"), []byte(`{"model_type": "gpt2"}`), 0o666))
	client := serve(t, files)
	var downloaded []string
	client.Progress = func(name string, _, _ int64) { downloaded = append(downloaded, name) }
	_, err := pretrained.LoadEmbedder(t.Context(), "owner/decoder", models.WithDownloads(client))
	if err == nil || !strings.Contains(err.Error(), `the model type is "gpt2"`) || !slices.Equal(slices.Compact(downloaded), []string{"config.json"}) {
		t.Errorf("error %v after downloading %q", err, downloaded)
	}
}
