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
	folder string
	paths  map[string][]string    // of files and folders, by their names
	found  map[string]*corpusFile // by digest
	tried  map[attempt]bool
}

// A corpusFile is a file, or a folder of them, that has been read.
type corpusFile struct {
	path      string // with its links followed
	sentences *sketch.Sketch
}

// An attempt is a path, read with or without its labels.
type attempt struct {
	path     string
	labelled bool
}

// listCorpora follows the links that lie directly in the folder.
func listCorpora(folder string) (*corpora, error) {
	c := &corpora{folder, map[string][]string{}, map[string]*corpusFile{}, map[attempt]bool{}}
	entries, err := os.ReadDir(folder)
	for i := 0; i < len(entries) && err == nil; i++ {
		root := atomicfile.Resolve(filepath.Join(folder, entries[i].Name()))
		err = filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			name := filepath.Base(path)
			if path == root {
				name = entries[i].Name()
			}
			c.paths[name] = append(c.paths[name], atomicfile.Resolve(path))
			return err
		})
	}
	return c, err
}

// sketchOf fails with all the sources that are missing.
func (c *corpora) sketchOf(ctx context.Context, history []models.Run, recipes []train.Recipe) (*sketch.Sketch, error) {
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
		switch file := c.find(ctx, source); {
		case file == nil:
			missing = append(missing, fmt.Errorf("the corpora have no %s of %d records with the digest %.12s", source.Name, source.Records, source.Digest))
		case source.Use != unlabelled.Use:
			all.Merge(file.sentences)
		default:
			allowed, err := withoutExcluded(ctx, file, recipes)
			if err != nil {
				return nil, err
			}
			all.Merge(allowed)
		}
	}
	return all, errors.Join(missing...)
}

// find returns the file of a source, or nil. A file that cannot be read is not the one.
func (c *corpora) find(ctx context.Context, source models.Source) *corpusFile {
	for _, path := range c.paths[source.Name] {
		a := attempt{path, source.Use != unlabelled.Use}
		if c.found[source.Digest] != nil || c.tried[a] {
			continue
		}
		c.tried[a] = true
		if texts, digest, err := a.read(ctx); err == nil {
			c.found[digest] = &corpusFile{path, sketch.Of(texts...)}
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
