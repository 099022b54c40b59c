package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/sketch"
	"github.com/sentigraph/sentigraph/models/internal/unlabelled"
	"github.com/sentigraph/sentigraph/models/train"
)

// readRecipes returns the recipes in a folder, with their data under corpora.
func readRecipes(folder, corpora string) (recipes []train.Recipe, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".toml" {
			continue
		}
		recipe, err := train.ReadRecipe(filepath.Join(folder, entry.Name()), corpora)
		if err != nil {
			return nil, err
		}
		recipes = append(recipes, recipe)
	}
	return recipes, nil
}

// withoutExcluded takes out of an unlabelled file's sentences those that every recipe
// which names the file excludes. A history does not say which of them a run followed.
func withoutExcluded(ctx context.Context, file *corpusFile, recipes []train.Recipe) (*sketch.Sketch, error) {
	isFile := func(path string) bool { return atomicfile.Resolve(path) == file.path }
	allowed, named := new(sketch.Sketch), false
	for _, recipe := range recipes {
		if !slices.ContainsFunc(recipe.Sets, func(s train.Set) bool { return slices.ContainsFunc(s.Unlabelled, isFile) }) {
			continue
		}
		excluded, err := unlabelled.Read(ctx, recipe.Exclude...)
		if err != nil {
			return nil, err
		}
		allowed.Merge(file.sentences.Without(sketch.Of(excluded...)))
		named = true
	}
	if !named {
		return file.sentences, nil
	}
	return allowed, nil
}
