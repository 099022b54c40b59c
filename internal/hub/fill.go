package hub

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// fill downloads what the cache lacks. accept may be nil.
func (c *Client) fill(ctx context.Context, cache repoCache, repo Repo, accept func(string) error, names []string) (Snapshot, error) {
	if c.Offline {
		return Snapshot{}, fmt.Errorf("%w (HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE is set)", ErrOffline)
	}
	// The first answer fixes the commit, in case a branch moves meanwhile.
	revision := repo.Revision
	var files []File
	if !isGitID(revision) || !isFile(cache.snapshot(revision).Path(names[0])) {
		first, commit, err := c.lookup(ctx, repo, names[0])
		if errors.Is(err, errNoEntry) {
			return Snapshot{}, lackError(revision, names[:1])
		} else if err != nil {
			return Snapshot{}, fmt.Errorf("%s: %w", names[0], err)
		}
		files, repo.Revision = []File{first}, commit
	}
	snapshot := cache.snapshot(repo.Revision)
	if accept != nil {
		if err := c.storeAll(ctx, cache, snapshot, files); err != nil {
			return Snapshot{}, err
		}
		if err := accept(snapshot.Path(names[0])); err != nil {
			return Snapshot{}, err
		}
		files = nil
	}

	var lacking []string
	for _, name := range snapshot.missing(names[1:]) {
		switch file, _, err := c.lookup(ctx, repo, name); {
		case errors.Is(err, fs.ErrNotExist): // the first file has shown that the model exists
			lacking = append(lacking, name)
		case err != nil:
			return Snapshot{}, fmt.Errorf("%s: %w", name, err)
		default:
			files = append(files, file)
		}
	}
	if len(lacking) > 0 {
		return Snapshot{}, lackError(revision, lacking)
	}
	if needed := slices.DeleteFunc(slices.Clone(files), cache.hasBlob); len(needed) > 0 {
		c.notify(fmt.Sprintf("Downloading %s (%s) to %s, once", repo.Name, totalSize(needed), c.Cache))
	}
	if err := c.storeAll(ctx, cache, snapshot, files); err != nil {
		return Snapshot{}, err
	}
	return snapshot, cache.setCommit(revision, repo.Revision)
}

func lackError(revision string, names []string) error {
	return fmt.Errorf("the repository has no %s at %s: %w", strings.Join(names, " and no "), revision, fs.ErrNotExist)
}

// storeAll downloads the blobs that the cache lacks, and places them in the snapshot.
func (c *Client) storeAll(ctx context.Context, cache repoCache, snapshot Snapshot, files []File) error {
	for _, file := range files {
		path := snapshot.Path(file.Name)
		isThere := func() bool { return cache.hasBlob(file) || isFile(path) }
		isNew := !isThere()
		err := c.downloadOnce(ctx, file, cache.blob(file), cache.lock(file), isThere)
		if err == nil {
			err = c.place(ctx, cache.blob(file), path, isNew)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	return nil
}

func totalSize(files []File) string {
	var total int64
	for _, file := range files {
		if file.Size == 0 {
			return "size unknown"
		}
		total += file.Size
	}
	return formatSize(total)
}
