package network

import (
	"bytes"
	"encoding/json"
	"io"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/cachedir"
)

// A model that is shared should not show its maker's folders, and should work when it
// is moved with its encoder. So its file gives a local encoder's path from the file's
// own folder, as "./bert" or "../bert", or as "~/bert" where that path would spell out
// the home folder. No name on the hub starts in these ways. Version 1 has absolute paths.

// encoderFrom returns an encoder's name as the model at modelPath stores it.
func encoderFrom(modelPath, name string) string {
	if !filepath.IsAbs(name) {
		return name
	}
	// The last element stays, since it may be a link that lies beside the model.
	name = filepath.Join(atomicfile.Resolve(filepath.Dir(name)), filepath.Base(name))
	from, prefix := folderOf(modelPath), "./"
	if home, err := os.UserHomeDir(); err == nil {
		if home = atomicfile.Resolve(home); isWithin(home, name) && !isWithin(home, from) {
			from, prefix = home, "~/"
		}
	}
	relative, err := filepath.Rel(from, name)
	if err != nil { // it is on another drive
		relative = filepath.Base(name)
	}
	if relative = filepath.ToSlash(relative); strings.HasPrefix(relative, "../") {
		return relative
	}
	return prefix + relative
}

// findEncoder undoes encoderFrom. A folder that is not where the file says may be beside
// the model, or where this machine last had it. Its digest is checked when it is loaded.
func findEncoder(name, modelPath, digest string) string {
	from := ""
	switch start, rest, _ := strings.Cut(name, "/"); start {
	case "~":
		from, _ = os.UserHomeDir()
		name = rest
	case ".", "..":
		from = folderOf(modelPath)
	default:
		return name
	}
	beside := filepath.Join(folderOf(modelPath), path.Base(name))
	last, _ := os.ReadFile(lastPlaceFile(digest))
	for _, folder := range []string{filepath.Join(from, filepath.FromSlash(name)), beside, string(last)} {
		if isFolder(folder) {
			return folder
		}
	}
	return beside
}

// rememberEncoder notes a local encoder's place, for a model that is moved without it.
func rememberEncoder(name, digest string) {
	file := lastPlaceFile(digest)
	if !filepath.IsAbs(name) || file == "" {
		return
	}
	if last, _ := os.ReadFile(file); string(last) == name || os.MkdirAll(filepath.Dir(file), 0o777) != nil {
		return
	}
	_ = atomicfile.Write(file, func(w io.Writer) error { // the model does not need it
		_, err := io.WriteString(w, name)
		return err
	})
}

func lastPlaceFile(digest string) string {
	return cachedir.Path("encoder-" + url.PathEscape(digest) + ".place")
}

// WithoutFolders returns a run whose recipe names a local encoder without its path.
func WithoutFolders(run Run) Run {
	var recipe struct{ Model Config }
	_ = json.Unmarshal(run.Recipe, &recipe) // one of another shape names no encoder
	if name := recipe.Model.Encoder.Name; filepath.IsAbs(name) {
		whole, _ := json.Marshal(name)
		short, _ := json.Marshal(filepath.Base(name))
		run.Recipe = bytes.ReplaceAll(run.Recipe, whole, short)
	}
	return run
}

func folderOf(modelPath string) string { return filepath.Dir(atomicfile.Resolve(modelPath)) }

func isWithin(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
