// Package filelock keeps two processes from working on one output.
package filelock

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
)

// ErrHeld is the error of [Take] while another process has the lock.
var ErrHeld = errors.New("another process holds the lock")

// A Lock ends with its process, if it is not released before.
type Lock struct{ file *flock.Flock }

// Take locks the file at path, creating it, and does not wait. Some cluster file
// systems have no locks, which is no reason to stop.
func Take(path string) (*Lock, error) {
	l := &Lock{flock.New(path)}
	locked, err := l.file.TryLock()
	switch {
	case IsUnsupported(err):
		return l, nil
	case err != nil:
		return nil, fmt.Errorf("lock %s: %w", path, err)
	case locked:
		// A process that has just ended may have removed the file after it was opened here.
		if held, err := l.file.Stat(); err == nil && atomicfile.IsFile(held, path) {
			return l, nil
		}
	}
	l.Release()
	return nil, ErrHeld
}

// IsUnsupported reports whether an error in locking says that the file system has no locks.
func IsUnsupported(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK)
}

// Release gives up the lock, and leaves its file.
func (l *Lock) Release() { _ = l.file.Unlock() }

// Remove gives up the lock and removes its file.
func (l *Lock) Remove() {
	err := os.Remove(l.file.Path())
	l.Release()
	if err != nil { // Windows cannot remove a file that is open
		_ = os.Remove(l.file.Path())
	}
}
