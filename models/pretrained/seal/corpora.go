package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/sketch"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/internal/unlabelled"
	"github.com/sentigraph/sentigraph/models/train"
)

// corpora finds a history's sources, which it records by name and digest alone.
type corpora struct {
	paths map[string][]string       // of files and folders, by their names
	found map[string]*sketch.Sketch // by digest
	tried map[attempt]bool
}

// An attempt is a path, read with or without its labels.
type attempt struct {
	path     string
	labelled bool
}

// listCorpora follows the links that lie directly in the folders.
func listCorpora(folders []string) (*corpora, error) {
	c := &corpora{map[string][]string{}, map[string]*sketch.Sketch{}, map[attempt]bool{}}
	for _, folder := range folders {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			root := atomicfile.Resolve(filepath.Join(folder, entry.Name()))
			err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
				name := filepath.Base(path)
				if path == root {
					name = entry.Name()
				}
				c.paths[name] = append(c.paths[name], path)
				return err
			})
			if err != nil {
				return nil, err
			}
		}
	}
	return c, nil
}

// sketchOf fails with all the sources that are missing.
func (c *corpora) sketchOf(ctx context.Context, history []models.Run) (*sketch.Sketch, error) {
	var sources []models.Source
	for _, run := range history {
		if len(run.Sources) == 0 {
			return nil, errors.New("a run in its history records no sources")
		}
		sources = append(sources, run.Sources...)
	}
	if len(sources) == 0 {
		return nil, errors.New("it has no history")
	}
	all := new(sketch.Sketch)
	var missing []error
	for i, source := range sources {
		if slices.ContainsFunc(sources[:i], func(s models.Source) bool { return s.Digest == source.Digest }) {
			continue
		}
		if seen := c.find(ctx, source); seen != nil {
			all.Merge(seen)
		} else {
			missing = append(missing, fmt.Errorf("the corpora have no %s of %d records with the digest %.12s", source.Name, source.Records, source.Digest))
		}
	}
	return all, errors.Join(missing...)
}

// find returns the sentences of a source, or nil. A file that cannot be read is not the one.
func (c *corpora) find(ctx context.Context, source models.Source) *sketch.Sketch {
	for _, path := range c.paths[source.Name] {
		a := attempt{path, source.Use != unlabelled.Use}
		if c.found[source.Digest] != nil || c.tried[a] {
			continue
		}
		c.tried[a] = true
		if texts, digest, err := a.read(ctx); err == nil {
			c.found[digest] = new(sketch.Sketch)
			for _, s := range texts {
				c.found[digest].Add(s)
			}
		}
	}
	return c.found[source.Digest]
}

func (a attempt) read(ctx context.Context) (texts []string, digest string, err error) {
	if !a.labelled {
		texts, err = unlabelled.Read(ctx, a.path)
		return texts, unlabelled.Digest(texts), err
	}
	docs, source, err := train.ReadSource(a.path, "train", "", func(string) {})
	for _, doc := range docs {
		texts = append(texts, doc.Text)
	}
	return texts, source.Digest, err
}
