package network

import (
	"io"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/cachedir"
)

// encoderPlaces lists where to try for the encoder that a model's file names, and is
// never empty. A local folder may be where the file says, beside the model or a link to
// the model, or where this machine has had it. Its digest is checked when it is loaded.
func encoderPlaces(modelPath, name, digest string) (places []string) {
	stored := storedFolder(modelPath, name)
	if stored == "" {
		return []string{name}
	}
	linkFolder := atomicfile.Resolve(filepath.Dir(modelPath))
	beside := filepath.Join(linkFolder, path.Base(name))
	near := []string{stored, filepath.Join(folderOf(modelPath), path.Base(name)), beside}
	for _, folder := range append(near, knownPlaces(digest)...) {
		if isFolder(folder) && !slices.Contains(places, folder) {
			places = append(places, folder)
		}
	}
	if len(places) == 0 {
		return []string{beside}
	}
	return places
}

// The cache has a file for each local encoder, which lists its folders, newest first.
const placeSeparator = "\x00"

func placesFile(digest string) string {
	return cachedir.Path("encoder-" + url.PathEscape(digest) + ".place")
}

// knownPlaces returns the remembered folders that are still there.
func knownPlaces(digest string) []string {
	list, _ := os.ReadFile(placesFile(digest))
	return slices.DeleteFunc(strings.Split(string(list), placeSeparator), func(folder string) bool { return !isFolder(folder) })
}

// rememberEncoder notes a local encoder's place, for a model that is moved without it.
func rememberEncoder(name, digest string) {
	file := placesFile(digest)
	if !filepath.IsAbs(name) || file == "" {
		return
	}
	known := knownPlaces(digest)
	if slices.Contains(known, name) || os.MkdirAll(filepath.Dir(file), 0o777) != nil {
		return
	}
	_ = atomicfile.Write(file, func(w io.Writer) error { // the model does not need it
		_, err := io.WriteString(w, strings.Join(append([]string{name}, known...), placeSeparator))
		return err
	})
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
