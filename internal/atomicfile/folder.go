package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFolder calls fill with a hidden folder beside path, and renames it to path if
// all went well. It refuses a folder with files, which may be someone's work.
func WriteFolder(path string, fill func(folder string) error) error {
	entries, err := os.ReadDir(path)
	if len(entries) > 0 {
		return fmt.Errorf("%s: the folder is not empty: name a new or empty folder", path)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w: name a new or empty folder", err)
	}
	path = Resolve(path)
	folder := temporaryBeside(path)
	if err := os.Mkdir(folder, 0o777); err != nil {
		return fmt.Errorf("make %s: %w", path, errors.Unwrap(err))
	}
	defer func() { _ = os.RemoveAll(folder) }() // it is gone if all went well
	if err := fill(folder); err != nil {
		return err
	}
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) { // fails unless it is still empty
		return err
	}
	return os.Rename(folder, path)
}

func temporaryBeside(path string) string {
	return filepath.Join(filepath.Dir(path), ".sentigraph-"+rand.Text()+".tmp")
}
