// Package unlabelled reads the texts that a teacher is to label.
package unlabelled

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/sentigraph/sentigraph/models/lexicon/labelled"
)

// Use is the use of such a file in a model's history.
const Use = "unlabelled"

// Read returns the texts of files or folders, whatever labels they have.
func Read(ctx context.Context, paths ...string) (texts []string, err error) {
	reader, err := labelled.NewReader(ctx, labelled.Options{IgnoreLabels: true})
	for i := 0; i < len(paths) && err == nil; i++ {
		err = reader.Read(ctx, paths[i], func(d labelled.Document) error {
			texts = append(texts, d.Text)
			return nil
		})
	}
	return texts, err
}

// Digest is what a model's history knows a file's texts by.
func Digest(texts []string) string {
	hash := sha256.New()
	for _, s := range texts {
		hash.Write(fmt.Appendf(nil, "%q", s))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
