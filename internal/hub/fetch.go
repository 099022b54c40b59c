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

	"github.com/sentigraph/sentigraph/internal/option"
)

// A Repo is a model on the hub, such as "FacebookAI/xlm-roberta-base", or a local
// folder. Revision is a commit, branch or tag; empty means main.
type Repo struct{ Name, Revision string }

const mainBranch = "main"

// A Snapshot is a folder that holds a model's files. Revision is their commit, or
// empty for a local folder.
type Snapshot struct{ Dir, Revision string }

// Path returns the place of one of the model's files.
func (s Snapshot) Path(name string) string { return filepath.Join(s.Dir, filepath.FromSlash(name)) }

func (s Snapshot) missing(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return isFile(s.Path(name)) })
}

// danglingLinks has a line for each of the missing files that is a link, with the
// place where its chain of links ends.
func (s Snapshot) danglingLinks(missing []string) (lines string) {
	const longestChain = 8 // links may form a loop
	for _, name := range missing {
		end := s.Path(name)
		for range longestChain {
			target, err := os.Readlink(end)
			if err != nil {
				break
			}
			if !filepath.IsAbs(target) {
				target = filepath.Join(filepath.Dir(end), target)
			}
			end = target
		}
		if end != s.Path(name) {
			lines += fmt.Sprintf("\n%s is a dangling link: there is no file %s", s.Path(name), end)
		}
	}
	return lines
}

var repoName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\w[\w.-]*(/\w[\w.-]*)?$`) })

// Fetch returns a folder with the named files of the model, all of one commit. It
// uses no network if the cache has them, so a branch stays at the commit that it
// was first fetched at. The error for a file that the model lacks wraps
// fs.ErrNotExist.
func (c *Client) Fetch(ctx context.Context, repo Repo, files ...string) (Snapshot, error) {
	return c.FetchIf(ctx, repo, nil, files...)
}

// FetchIf is Fetch for a model whose first file, a small one, tells whether the
// rest are of use. Before it downloads them, it calls accept with that file's path,
// and stops if that gives an error.
func (c *Client) FetchIf(ctx context.Context, repo Repo, accept func(path string) error, files ...string) (Snapshot, error) {
	snapshot, err := c.find(ctx, repo, accept, files)
	if err == nil {
		report(ctx, Fetched{repo, snapshot, files})
	}
	return snapshot, err
}

func (c *Client) find(ctx context.Context, repo Repo, accept func(string) error, files []string) (Snapshot, error) {
	if info, err := os.Stat(repo.Name); err == nil && info.IsDir() {
		local := Snapshot{Dir: repo.Name}
		if missing := local.missing(files); len(missing) > 0 {
			return Snapshot{}, fmt.Errorf("the folder %s needs %s: %w%s",
				repo.Name, strings.Join(missing, ", "), fs.ErrNotExist, local.danglingLinks(missing))
		}
		return local, nil
	}
	repo.Revision = cmp.Or(repo.Revision, mainBranch)
	if err := c.check(repo, files); err != nil {
		return Snapshot{}, err
	}
	cache := newRepoCache(c.Cache, repo.Name)
	dangling := ""
	if commit, found := cache.commit(repo.Revision); found {
		cached := cache.snapshot(commit)
		missing := cached.missing(files)
		if len(missing) == 0 {
			return cached, nil
		}
		dangling = cached.danglingLinks(missing)
	}

	if repo.Name == folderName {
		return Snapshot{}, fmt.Errorf("its encoder is not in %s: set HF_HUB_CACHE to the folder that sentigraph pack made", c.Cache)
	}
	snapshot, err := c.fill(ctx, cache, repo, accept, files)
	if errors.Is(err, ErrOffline) {
		return Snapshot{}, option.Errorf("Cache", "%s is not in %s: %w%s", repo.Name, c.Cache, err, dangling)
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
