package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Repo is a model on the hub, such as "FacebookAI/xlm-roberta-base", or a local
// folder. Revision is a commit, branch or tag; empty means main.
type Repo struct{ Name, Revision string }

// A Snapshot is a folder that holds a model's files. Revision is their commit, or
// empty for a local folder.
type Snapshot struct{ Dir, Revision string }

// Path returns the place of one of the model's files.
func (s Snapshot) Path(name string) string { return filepath.Join(s.Dir, filepath.FromSlash(name)) }

func (s Snapshot) missing(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return isFile(s.Path(name)) })
}

var repoName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\w[\w.-]*(/\w[\w.-]*)?$`) })

// Fetch returns a folder with the named files of the model, all of one commit. It
// uses no network if the cache has them, so a branch stays at the commit that it
// was first fetched at. The error for a file that the model lacks wraps
// fs.ErrNotExist.
func (c *Client) Fetch(ctx context.Context, repo Repo, files ...string) (Snapshot, error) {
	if info, err := os.Stat(repo.Name); err == nil && info.IsDir() {
		local := Snapshot{Dir: repo.Name}
		if missing := local.missing(files); len(missing) > 0 {
			return Snapshot{}, fmt.Errorf("the folder %s needs %s: %w", repo.Name, strings.Join(missing, ", "), fs.ErrNotExist)
		}
		return local, nil
	}
	repo.Revision = cmp.Or(repo.Revision, "main")
	if err := c.check(repo, files); err != nil {
		return Snapshot{}, err
	}
	cache := newRepoCache(c.Cache, repo.Name)
	if commit, found := cache.commit(repo.Revision); found && len(cache.snapshot(commit).missing(files)) == 0 {
		return cache.snapshot(commit), nil
	}

	snapshot, err := c.fill(ctx, cache, repo, files)
	if errors.Is(err, ErrOffline) {
		return Snapshot{}, fmt.Errorf("%s is not in %s: %w\n"+
			"Run once with a network, or run this on a machine that has one and copy its %s folder there:\n"+
			"  hf download %s %s --revision %s\n"+
			"--model tiny needs no download",
			repo.Name, c.Cache, err, cache.folder, repo.Name, strings.Join(files, " "), repo.Revision)
	}
	if err != nil {
		return Snapshot{}, fmt.Errorf("download %s: %w", repo.Name, err)
	}
	return snapshot, nil
}

// check keeps names, which may come from a model file, from leading out of the cache.
func (c *Client) check(repo Repo, files []string) error {
	if !repoName().MatchString(repo.Name) || strings.Contains(repo.Name, "--") {
		return fmt.Errorf("%q is neither a folder nor a model's name, such as FacebookAI/xlm-roberta-base", repo.Name)
	}
	if len(files) == 0 {
		return fmt.Errorf("%s: no files to fetch", repo.Name)
	}
	for _, name := range append([]string{repo.Revision}, files...) {
		if _, err := filepath.Localize(name); err != nil || name == "." {
			return fmt.Errorf("%s: %q cannot be a revision or a file's name", repo.Name, name)
		}
	}
	if c.Cache == "" {
		return errors.New("there is no home folder to keep models in: set HF_HOME")
	}
	return nil
}

// fill downloads what the cache lacks.
func (c *Client) fill(ctx context.Context, cache repoCache, repo Repo, names []string) (Snapshot, error) {
	if c.Offline {
		return Snapshot{}, fmt.Errorf("%w (HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE is set)", ErrOffline)
	}
	files, commit, err := c.plan(ctx, cache, repo, names)
	if err != nil {
		return Snapshot{}, err
	}
	if needed := slices.DeleteFunc(slices.Clone(files), cache.hasBlob); len(needed) > 0 {
		c.notify(fmt.Sprintf("Downloading %s (%s) to %s, once", repo.Name, totalSize(needed), c.Cache))
	}
	snapshot := cache.snapshot(commit)
	for _, file := range files {
		if err := c.store(ctx, cache, file, snapshot.Path(file.Name)); err != nil {
			return Snapshot{}, fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	return snapshot, cache.setCommit(repo.Revision, commit)
}

// store downloads a file's blob if need be, and places it at path.
func (c *Client) store(ctx context.Context, cache repoCache, file File, path string) error {
	isThere := func() bool { return cache.hasBlob(file) || isFile(path) }
	isNew := !isThere()
	if err := c.downloadOnce(ctx, file, cache.blob(file), cache.lock(file), isThere); err != nil {
		return err
	}
	return c.place(cache.blob(file), path, isNew)
}

// plan describes the files that the revision's snapshot lacks. The first answer
// fixes the commit, in case a branch moves meanwhile.
func (c *Client) plan(ctx context.Context, cache repoCache, repo Repo, names []string) (files []File, commit string, err error) {
	for _, name := range names {
		if isGitID(repo.Revision) && isFile(cache.snapshot(repo.Revision).Path(name)) {
			continue
		}
		var file File
		if file, repo.Revision, err = c.lookup(ctx, repo, name); err != nil {
			return nil, "", fmt.Errorf("%s: %w", name, err)
		}
		files = append(files, file)
	}
	return files, repo.Revision, nil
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
