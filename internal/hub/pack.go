package hub

import (
	"cmp"
	"context"
	"crypto/sha1"
	"fmt"
	"os"
	"path/filepath"
)

// folderName is a local folder's name in a packed cache, where a hash of its files
// stands for a commit. No hub is asked for it.
const folderName = "sentigraph.packed/encoder"

// A Fetched is what one call of Fetch asked for and found.
type Fetched struct {
	Repo     Repo
	Snapshot Snapshot
	Files    []string
}

type observerKey struct{}

// Observe returns a context under which each Fetch that succeeds calls observer.
// It tells which files a model needs, without a second list of them to keep up.
func Observe(ctx context.Context, observer func(Fetched)) context.Context {
	return context.WithValue(ctx, observerKey{}, observer)
}

func report(ctx context.Context, f Fetched) {
	if observer, found := ctx.Value(observerKey{}).(func(Fetched)); found {
		observer(f)
	}
}

// IsFolder reports whether the files are a local folder's.
func (f Fetched) IsFolder() bool { return f.Snapshot.Revision == "" }

// Pack copies the files into another cache, with no links, so that any tool can
// carry it anywhere. It returns the Repo under which Fetch finds them there.
func (f Fetched) Pack(ctx context.Context, root string) (Repo, error) {
	repo, commit := Repo{f.Repo.Name, cmp.Or(f.Repo.Revision, mainBranch)}, f.Snapshot.Revision
	if f.IsFolder() {
		hash := sha1.New()
		for _, name := range f.Files {
			if err := copyTo(ctx, hash, f.Snapshot.Path(name)); err != nil {
				return Repo{}, err
			}
		}
		commit = fmt.Sprintf("%x", hash.Sum(nil))
		repo = Repo{folderName, commit}
	}
	cache := newRepoCache(root, repo.Name)
	for _, name := range f.Files {
		path := cache.snapshot(commit).Path(name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return Repo{}, err
		}
		if err := copyFile(ctx, f.Snapshot.Path(name), path); err != nil {
			return Repo{}, err
		}
	}
	return repo, cache.setCommit(repo.Revision, commit)
}
