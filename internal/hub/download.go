package hub

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// A File is something to download.
type File struct {
	// Name is what messages and progress call it.
	Name string
	URL  string
	// Size is in bytes, or 0 if unknown.
	Size int64
	// Digest is the content's SHA-256, or its Git blob id, in lower-case hex.
	Digest string
}

// ErrDigest is wrapped by the error for a download that is not the file asked for.
var ErrDigest = errors.New("the download is damaged")

// Download makes path hold the file, and does nothing if it already does. Until
// they are whole and checked, the bytes are in path.incomplete, where a later
// call finds them. Processes that want the same path share one download.
func (c *Client) Download(ctx context.Context, file File, path string) error {
	file.Name = cmp.Or(file.Name, filepath.Base(path))
	if !isDigest(file.Digest) {
		return fmt.Errorf("download %s: %q is not a SHA-256 or a Git blob id", file.Name, file.Digest)
	}
	isThere := func() bool { return verify(path, file.Digest) == nil }
	if isThere() {
		return nil
	}
	if err := c.downloadOnce(ctx, file, path, path+".lock", isThere); err != nil {
		return fmt.Errorf("download %s: %w", file.Name, err)
	}
	_ = os.Remove(path + ".lock") // whoever locks it next finds the file there
	return nil
}

// downloadOnce takes the lock, and downloads unless its last holder did.
func (c *Client) downloadOnce(ctx context.Context, file File, path, lockPath string, isThere func() bool) error {
	for _, p := range []string{path, lockPath} {
		if err := os.MkdirAll(filepath.Dir(p), 0o777); err != nil {
			return err
		}
	}
	lock := flock.New(lockPath, flock.SetPermissions(0o666))
	locked, err := c.acquire(ctx, lock, file.Name)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }() // it ends with the process in any case
	if isThere() {
		return nil
	}

	partial := path + ".incomplete"
	t := transfer{client: c, File: file, path: partial}
	if !locked {
		// Take any earlier bytes to a name of our own, and give them back if we fail.
		t.path = path + "." + rand.Text()[:8] + ".incomplete"
		_ = os.Rename(partial, t.path)
		defer func() { _ = os.Rename(t.path, partial) }()
	}
	err = c.retry(ctx, file.Name, func() error { return t.attempt(ctx) })
	if err == nil && !isThere() {
		err = os.Rename(t.path, path)
	}
	if err != nil && !isThere() {
		return err
	}
	// Where locks are missing, or granted to all, another process may have finished first.
	_ = os.Remove(t.path)
	return nil
}

// A transfer fills a partial file, over one or more attempts.
type transfer struct {
	File
	client   *Client
	path     string
	furthest int64
}

// attempt completes the partial file and checks it.
func (t *transfer) attempt(ctx context.Context) error {
	f, err := os.OpenFile(t.path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	offset, err := f.Seek(0, io.SeekEnd)
	if err == nil && (t.Size == 0 || offset < t.Size) {
		err = t.receive(ctx, f, offset)
	}
	if status, found := errors.AsType[*statusError](err); found && status.code == http.StatusRequestedRangeNotSatisfiable {
		err = nil // nothing is left to send: the digest will tell whether all is here
	}
	if err = cmp.Or(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	if err = verify(t.path, t.Digest); !errors.Is(err, ErrDigest) {
		return err
	}
	if err := os.Remove(t.path); err != nil {
		return err
	}
	if offset > 0 {
		return &transientError{err: err} // the fault may have been in the earlier bytes
	}
	return err
}

// receive writes to f what follows its first offset bytes.
func (t *transfer) receive(ctx context.Context, f *os.File, offset int64) error {
	patience := cmp.Or(t.client.StallTimeout, defaultStallTimeout)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(patience, func() { cancel(fmt.Errorf("nothing came for %v", patience)) })
	defer watchdog.Stop()

	response, err := t.client.request(ctx, http.MethodGet, t.URL, offset)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusPartialContent {
		offset = 0 // the server cannot resume; to truncate could cut another writer's bytes
	}
	total := t.Size
	if total == 0 && response.ContentLength > 0 {
		total = offset + response.ContentLength
	}

	buffer := make([]byte, 256<<10)
	for err == nil && (total == 0 || offset <= total) {
		var n int
		watchdog.Reset(patience)
		n, err = response.Body.Read(buffer)
		watchdog.Stop() // a slow disk or terminal is no stall
		if _, err := f.WriteAt(buffer[:n], offset); err != nil {
			return err
		}
		offset += int64(n)
		if t.client.Progress != nil && n > 0 {
			t.client.Progress(t.Name, offset, total)
		}
	}
	if err == nil || err == io.EOF && offset >= total {
		return nil
	}
	advanced := offset > t.furthest
	t.furthest = max(t.furthest, offset)
	return &transientError{err: fmt.Errorf("cut off after %s: %w", formatSize(offset), err), advanced: advanced}
}

func isHex(s string, size int) bool {
	return len(s) == 2*size && strings.Trim(s, "0123456789abcdef") == ""
}

func isGitID(s string) bool  { return isHex(s, sha1.Size) }
func isDigest(s string) bool { return isGitID(s) || isHex(s, sha256.Size) }

func verify(path, digest string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	hash := sha256.New()
	if isGitID(digest) {
		info, err := f.Stat()
		if err != nil {
			return err
		}
		hash = sha1.New()
		hash.Write(fmt.Appendf(nil, "blob %d\x00", info.Size()))
	}
	if _, err := io.Copy(hash, f); err != nil {
		return err
	}
	if got := hex.EncodeToString(hash.Sum(nil)); got != digest {
		return fmt.Errorf("%w: its hash is %s, not %s", ErrDigest, got, digest)
	}
	return nil
}

func formatSize(bytes int64) string {
	switch n := float64(bytes); {
	case n >= 1e9:
		return fmt.Sprintf("%.1f GB", n/1e9)
	case n >= 1e6:
		return fmt.Sprintf("%.1f MB", n/1e6)
	case n >= 1e3:
		return fmt.Sprintf("%.1f kB", n/1e3)
	}
	return fmt.Sprintf("%d bytes", bytes)
}
