package hub

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
)

// A repoCache is one model's part of the cache, laid out as huggingface_hub does:
//
//	models--OWNER--NAME/blobs/DIGEST             a file's content
//	models--OWNER--NAME/snapshots/COMMIT/FILE    a link to its blob, or the content itself
//	models--OWNER--NAME/refs/BRANCH              a commit
//	.locks/models--OWNER--NAME/DIGEST.lock
type repoCache struct{ root, folder string }

func newRepoCache(root, name string) repoCache {
	return repoCache{root, "models--" + strings.ReplaceAll(name, "/", "--")}
}

func (r repoCache) path(kind, name string) string {
	return filepath.Join(r.root, r.folder, kind, filepath.FromSlash(name))
}

func (r repoCache) blob(file File) string { return r.path("blobs", file.Digest) }

func (r repoCache) lock(file File) string {
	return filepath.Join(r.root, ".locks", r.folder, file.Digest+".lock")
}

func (r repoCache) snapshot(commit string) Snapshot {
	return Snapshot{Dir: r.path("snapshots", commit), Revision: commit}
}

// hasBlob trusts the content, which was checked before it got its name.
func (r repoCache) hasBlob(file File) bool {
	info, err := os.Stat(r.blob(file))
	return err == nil && (file.Size == 0 || info.Size() == file.Size)
}

// commit returns the commit that a revision last stood for, if any.
func (r repoCache) commit(revision string) (string, bool) {
	if isGitID(revision) {
		return revision, true
	}
	saved, _ := os.ReadFile(r.path("refs", revision)) // an unreadable one is asked for again
	commit := strings.TrimSpace(string(saved))
	return commit, isGitID(commit)
}

func (r repoCache) setCommit(revision, commit string) error {
	if revision == commit {
		return nil
	}
	path := r.path("refs", revision)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, commit)
		return err
	})
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
