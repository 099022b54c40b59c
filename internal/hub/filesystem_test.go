package hub

import (
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

// A bareDisk has no links. It refuses each lock with lockErr, or else grants them all.
type bareDisk struct{ lockErr error }

func (bareDisk) symlink(_, _ string) error            { return syscall.EPERM }
func (bareDisk) hardLink(_, _ string) error           { return syscall.EPERM }
func (d bareDisk) tryLock(*flock.Flock) (bool, error) { return d.lockErr == nil, d.lockErr }

// plainFiles lists the names of the files below dir, and fails on a link.
func plainFiles(t *testing.T, dir string) (names []string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if !entry.Type().IsRegular() {
			t.Errorf("%s is a link", path)
		}
		names = append(names, entry.Name())
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

// shareBlob moves the weights as huggingface_hub does, to a store outside the
// model's folder, and returns their new path.
func shareBlob(t *testing.T, c *Client) string {
	t.Helper()
	shared := filepath.Join("blobs", "ab", strings.Repeat("ab", 32))
	writeFile(t, filepath.Join(c.Cache, shared), weights)
	writeFile(t, weightsBlob(c), nil)
	if err := os.Remove(weightsBlob(c)); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(filepath.Join("..", "..", shared), weightsBlob(c)); err != nil {
		t.Skip("needs symbolic links: ", err)
	}
	return filepath.Join(c.Cache, shared)
}

func TestTwoClientsWithoutLinksOrLocks(t *testing.T) {
	for _, lockErr := range []error{syscall.ENOSYS, syscall.EOPNOTSUPP, syscall.ENOLCK, nil} {
		h := newFakeHub(t)
		var arrived, finished sync.WaitGroup
		arrived.Add(2)
		h.onWeights(2, func(w http.ResponseWriter, r *http.Request) {
			arrived.Done()
			arrived.Wait()
			send(weights)(w, r)
		})
		c := h.client(t)
		c.disk = bareDisk{lockErr}
		for range 2 {
			finished.Go(func() { wantModel(t, c, pinned) })
		}
		finished.Wait()
		for _, name := range plainFiles(t, c.Cache) {
			if strings.HasSuffix(name, ".incomplete") {
				t.Errorf("with locks that give %v, %s is left", lockErr, name)
			}
		}
	}
}

func TestResumeWithoutLinksOrLocks(t *testing.T) {
	h := newFakeHub(t)
	h.onWeights(1, sendStatus(http.StatusForbidden))
	c := h.client(t)
	c.disk = bareDisk{syscall.ENOSYS}
	writeFile(t, weightsBlob(c)+".incomplete", weights[:70])
	_ = wantFailure(t, c, pinned, "403")
	wantModel(t, c, pinned)
	if got, want := h.ranges(), []string{"bytes=70-", "bytes=70-"}; !slices.Equal(got, want) {
		t.Errorf("asked for %q, want %q", got, want)
	}
	if got := plainFiles(t, c.Cache); !slices.Equal(got, both) {
		t.Errorf("the cache holds %q, want each file once", got)
	}
}

func TestOtherLockErrorsAreReported(t *testing.T) {
	c := newFakeHub(t).client(t)
	c.disk = bareDisk{syscall.EACCES}
	_ = wantFailure(t, c, pinned, "permission denied")
}

func TestSharedBlobIsPlacedWithoutSymlinks(t *testing.T) {
	for _, disk := range []fileSystem{osFileSystem{}, bareDisk{}} {
		h := newFakeHub(t)
		c := h.client(t)
		c.disk, c.NoSymlinks = disk, true
		shareBlob(t, c)
		wantModel(t, c, pinned)
		wantFile(t, weightsBlob(c), weights)
		if got := plainFiles(t, filepath.Join(c.Cache, "models--owner--model", "snapshots")); !slices.Equal(got, both) || h.ranges() != nil {
			t.Errorf("%T: the snapshot holds %q after the downloads %q", disk, got, h.ranges())
		}
	}
}
