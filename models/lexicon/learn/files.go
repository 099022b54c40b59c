package learn

import (
	"context"

	"github.com/sentigraph/sentigraph/models/lexicon/labelled"
)

// FromFiles learns a lexicon from files, each of which is a source.
func FromFiles(ctx context.Context, reader *labelled.Reader, paths []string, o Options) (*Model, error) {
	learner, err := New(o)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		err := reader.Read(ctx, path, func(d labelled.Document) error { return learner.Add(d.Text, d.Labels...) })
		if err != nil {
			return nil, err
		}
		learner.EndSource()
	}
	if err := reader.CheckClasses(); err != nil {
		return nil, err
	}
	return learner.Learn()
}
