package semeval

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/sentigraph/sentigraph/internal/testcorpus"
)

const toyContent = `[{"sent_id":"1","text":"Fine .","opinions":[]}]`

var toySets = []taskSet{{name: "toy", about: "a toy", terms: "none", files: []taskFile{
	{"dev.json", int64(len(toyContent)), fmt.Sprintf("%x", sha256.Sum256([]byte(toyContent)))},
}}}

func serveFiles(t *testing.T, files fs.FS) (url string, requests *atomic.Int32) {
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.FileServerFS(files).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

func folderOf(t *testing.T, files fstest.MapFS) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestFetchChecksHashes(t *testing.T) {
	for _, content := range []string{toyContent, toyContent + "\n", strings.ToUpper(toyContent)} {
		file := &fstest.MapFile{Data: []byte(content)}
		url, _ := serveFiles(t, fstest.MapFS{"toy/dev.json": file})
		for _, source := range []string{url + "/", folderOf(t, fstest.MapFS{"toy/dev.json": file}), folderOf(t, fstest.MapFS{"data/toy/dev.json": file})} {
			dir := t.TempDir()
			_, err := fetchSets(t.Context(), dir, toySets, FetchOptions{Source: source})
			got, readErr := os.ReadFile(filepath.Join(dir, "toy", "dev.json"))
			if content == toyContent {
				if err != nil || string(got) != content {
					t.Errorf("%s: got %q, %v", source, got, err)
				}
			} else if err == nil || !strings.Contains(err.Error(), "its hash is") || !errors.Is(readErr, fs.ErrNotExist) {
				t.Errorf("%s: a changed file gave %v, and left %q", source, err, got)
			}
		}
	}
}

func TestFetchLeavesFilesThatAreThere(t *testing.T) {
	url, requests := serveFiles(t, fstest.MapFS{"toy/dev.json": {Data: []byte(toyContent)}})
	for _, content := range []string{toyContent, "my corrections"} {
		dir := folderOf(t, fstest.MapFS{"toy/dev.json": {Data: []byte(content)}})
		_, err := fetchSets(t.Context(), dir, toySets, FetchOptions{Source: url})
		got, _ := os.ReadFile(filepath.Join(dir, "toy", "dev.json"))
		if (err == nil) != (content == toyContent) || string(got) != content || requests.Load() > 0 {
			t.Errorf("%q became %q, after %d requests: %v", content, got, requests.Load(), err)
		}
	}
}

func TestFetchTaskSets(t *testing.T) {
	url, _ := serveFiles(t, os.DirFS(testcorpus.Path(t, "corpora/semeval22")))
	var notes []string
	paths, err := Fetch(t.Context(), t.TempDir(), FetchOptions{Source: url, Notify: func(note string) { notes = append(notes, note) }})
	if err != nil || len(paths) != 15 || len(notes) != 5 || !strings.Contains(notes[0], "CC BY-NC 4.0") {
		t.Errorf("got %v, %q, %v", paths, notes, err)
	}
}
