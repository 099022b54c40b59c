// Package semeval fetches the data sets of SemEval-2022 Task 10, and packs
// predictions as its Codalab submission.
package semeval

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/option"
)

// TaskSource is the task's data folder, at the commit that the hashes are of.
const TaskSource = "https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data"

// FetchOptions say what to fetch, and from where.
type FetchOptions struct {
	// Sets are names such as "norec". The default is all five open sets.
	Sets []string
	// Source is the URL or the folder that has <set>/<split>.json, or a checkout of
	// the task's repository. The default is TaskSource.
	Source string
	// Notify, if set, gets lines for the user: each set's credit and terms, and retries.
	Notify func(message string)
}

// Fetch puts the task's open data sets into dir, as <set>/<split>.json, and
// returns those paths. Each file is checked against its hash. One that is there
// already is not fetched again, and one that differs is never replaced.
func Fetch(ctx context.Context, dir string, o FetchOptions) ([]string, error) {
	sets, err := openSets(o.Sets, dir)
	if err != nil {
		return nil, err
	}
	return fetchSets(ctx, dir, sets, o)
}

func fetchSets(ctx context.Context, dir string, sets []taskSet, o FetchOptions) (paths []string, err error) {
	source, get := cmp.Or(o.Source, TaskSource), copyTaskFile
	if strings.Contains(source, "://") {
		client := &hub.Client{Notify: o.Notify}
		get = func(source, name string, file taskFile, path string) error {
			address := strings.TrimSuffix(source, "/") + "/" + name
			err := client.Download(ctx, hub.File{Name: name, URL: address, Size: file.size, Digest: file.sha256}, path)
			if errors.Is(err, hub.ErrOffline) {
				err = option.Errorf("Source", "%w", err)
			}
			return err
		}
	}
	for _, set := range sets {
		if o.Notify != nil {
			o.Notify(fmt.Sprintf("%s: %s. Terms: %s.", set.name, set.about, set.terms))
		}
		for _, file := range set.files {
			path := filepath.Join(dir, set.name, file.name)
			_, err := file.readFrom(path)
			switch {
			case errors.Is(err, fs.ErrNotExist):
				err = get(source, set.name+"/"+file.name, file, path)
			case errors.Is(err, errOtherFile):
				err = fmt.Errorf("%w: move it away to fetch that", err)
			}
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			paths = append(paths, path)
		}
	}
	return paths, nil
}

func copyTaskFile(source, name string, file taskFile, path string) error {
	if info, err := os.Stat(filepath.Join(source, "data")); err == nil && info.IsDir() {
		source = filepath.Join(source, "data")
	}
	content, err := file.readFrom(filepath.Join(source, filepath.FromSlash(name)))
	if errors.Is(err, errOtherFile) {
		return fmt.Errorf("%w: it needs the bytes at %s/%s, line ends included", err, TaskSource, name)
	}
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

var errOtherFile = errors.New("its hash is not that of the task's file")

// readFrom returns the content of path if that is this file.
func (f taskFile) readFrom(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	content, err := io.ReadAll(io.LimitReader(file, f.size+1))
	if err == nil && fmt.Sprintf("%x", sha256.Sum256(content)) != f.sha256 {
		return nil, fmt.Errorf("%s: %w", path, errOtherFile)
	}
	return content, err
}
