package network

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
)

// A model that is shared should not show its maker's folders, and should work when it
// is moved with its encoder. So its file gives a local encoder's path from the file's
// own folder, as "./bert" or "../bert", or as "~/bert" where that path would spell out
// the home folder. No name on the hub starts in these ways. Version 1 has absolute paths.

// encoderFrom returns an encoder's name as the model at modelPath stores it. One that the
// cache has remembered can be found without a path, so a revealing path is left out.
func encoderFrom(modelPath, name string, remembered bool) string {
	if !filepath.IsAbs(name) {
		return name
	}
	// The last element stays, since it may be a link that lies beside the model.
	name = filepath.Join(atomicfile.Resolve(filepath.Dir(name)), filepath.Base(name))
	from, prefix := folderOf(modelPath), "./"
	home, err := os.UserHomeDir()
	if err == nil && atomicfile.IsWithin(filepath.Dir(name), home) && !atomicfile.IsWithin(from, home) {
		from, prefix = atomicfile.Resolve(home), "~/"
	}
	relative, err := filepath.Rel(from, name) // it fails for another drive
	if err != nil || remembered && isRevealing(relative, name, filepath.Base(home)) {
		return "./" + filepath.Base(name)
	}
	if relative = filepath.ToSlash(relative); strings.HasPrefix(relative, "../") {
		return relative
	}
	return prefix + relative
}

// isRevealing reports whether a relative path names the user, or all of the absolute one.
// A path as short as /models/bert may stay: containers have those, and keep no cache.
func isRevealing(relative, absolute, user string) bool {
	const harmlessDepth = 2
	named := foldersIn(relative)
	return slices.Contains(named, user) || len(named) > harmlessDepth && slices.Equal(named, foldersIn(absolute))
}

// foldersIn returns the names in a clean path.
func foldersIn(path string) []string {
	names := strings.Split(filepath.ToSlash(path[len(filepath.VolumeName(path)):]), "/")
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || name == ".." })
}

// storedFolder undoes encoderFrom. It returns nothing for a name on the hub, or an absolute path.
func storedFolder(modelPath, name string) string {
	switch start, rest, _ := strings.Cut(name, "/"); start {
	case "~":
		home, _ := os.UserHomeDir()
		return filepath.Join(home, filepath.FromSlash(rest))
	case ".", "..":
		return filepath.Join(folderOf(modelPath), filepath.FromSlash(name))
	}
	return ""
}

func folderOf(modelPath string) string { return filepath.Dir(atomicfile.Resolve(modelPath)) }
