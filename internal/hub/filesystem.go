package hub

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/filelock"
)

// A fileSystem has the calls that FAT, network shares and mounted buckets may refuse.
type fileSystem interface {
	symlink(target, path string) error
	hardLink(target, path string) error
	tryLock(*flock.Flock) (bool, error)
}

type osFileSystem struct{}

func (osFileSystem) symlink(target, path string) error       { return os.Symlink(target, path) }
func (osFileSystem) hardLink(target, path string) error      { return os.Link(target, path) }
func (osFileSystem) tryLock(lock *flock.Flock) (bool, error) { return lock.TryLock() }

func (c *Client) fileSystem() fileSystem {
	if c.disk != nil {
		return c.disk
	}
	return osFileSystem{}
}

// acquire waits for the lock on the named download. It returns false if the file
// system has no locks.
func (c *Client) acquire(ctx context.Context, lock *flock.Flock, name string) (bool, error) {
	const poll = 100 * time.Millisecond
	locked, err := c.fileSystem().tryLock(lock)
	if filelock.IsUnsupported(err) {
		return false, nil
	}
	if locked || err != nil {
		return locked, err
	}
	c.notify("Waiting for another process that is downloading " + name)
	return lock.TryLockContext(ctx, poll)
}

// place puts a blob at its path in a snapshot, by a link if there are any. If not,
// it moves a new blob, and copies an older one, which other snapshots may link to.
func (c *Client) place(ctx context.Context, blob, path string, isNew bool) error {
	if isFile(path) {
		return nil
	}
	relative, err := filepath.Rel(filepath.Dir(path), blob)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if old, err := os.Readlink(path); err == nil && old != relative {
		_ = os.Remove(path) // it leads nowhere; if it stays, the last step replaces it
	}
	if !c.NoSymlinks && c.fileSystem().symlink(relative, path) == nil || isFile(path) {
		return nil // ours, or another process's
	}
	// huggingface_hub may have made the blob itself a link, to a store that models share.
	content, err := filepath.EvalSymlinks(blob)
	switch {
	case err != nil, c.fileSystem().hardLink(content, path) == nil:
	case isNew:
		err = os.Rename(blob, path)
	default:
		err = copyFile(ctx, content, path)
	}
	if isFile(path) {
		return nil
	}
	return err
}

func copyFile(ctx context.Context, from, to string) error {
	return atomicfile.Write(to, func(w io.Writer) error { return copyTo(ctx, w, from) })
}

// copyTo works in parts, so that it can be interrupted within a file of gigabytes.
func copyTo(ctx context.Context, w io.Writer, path string) error {
	const part = 16 << 20
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	for err == nil {
		if err = ctx.Err(); err == nil {
			_, err = io.CopyN(w, f, part)
		}
	}
	if err == io.EOF {
		return nil
	}
	return err
}
