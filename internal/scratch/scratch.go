// Package scratch keeps track of the temporary folders that hold users' text.
package scratch

import (
	"os"
	"sync"
)

var live sync.Map // the folders that have not been removed

// Folder makes a private temporary folder, and returns the function that removes it.
func Folder() (path string, remove func(), err error) {
	if path, err = os.MkdirTemp("", "sentigraph-"); err != nil {
		return "", nil, err
	}
	live.Store(path, true)
	return path, func() { removeFolder(path) }, nil
}

// RemoveAll removes the folders that are still in use. A program calls it before
// it exits, since a reader on another goroutine may never get to its own cleaning.
func RemoveAll() {
	for path := range live.Range {
		removeFolder(path.(string))
	}
}

func removeFolder(path string) {
	_ = os.RemoveAll(path) // nothing more can be done about it
	live.Delete(path)
}
