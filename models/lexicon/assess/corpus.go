package assess

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/models/lexicon/labelled"
	"github.com/sentigraph/sentigraph/models/lexicon/learn"
)

type document struct {
	labelled.Document
	classes []int
	// source numbers the file that the document came from.
	source int
}

type split struct{ train, test []document }

type corpus struct {
	split
	labels []string
}

func readCorpus(ctx context.Context, o Options) (*corpus, error) {
	reader, err := labelled.NewReader(ctx, o.Input)
	if err != nil {
		return nil, err
	}
	c, labels := &corpus{}, map[string]bool{}
	for source, path := range slices.Concat(o.Train, o.Test) {
		into, read := &c.train, reader.Read
		if source >= len(o.Train) {
			into, read = &c.test, reader.ReadTest
		}
		err := read(ctx, path, func(d labelled.Document) error {
			for _, label := range d.Labels {
				labels[label] = true
				if len(labels) > learn.MaxClasses {
					return fmt.Errorf("%w, such as %.40q", learn.ErrManyClasses, label)
				}
			}
			*into = append(*into, document{Document: d, source: source})
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if len(o.Test) > 0 && len(c.test) == 0 {
		return nil, fmt.Errorf("%s: no labelled documents", strings.Join(o.Test, ", "))
	}
	c.labels = slices.Sorted(maps.Keys(labels))
	for _, documents := range [][]document{c.train, c.test} {
		for i, d := range documents {
			for _, label := range d.Labels {
				documents[i].classes = append(documents[i].classes, slices.Index(c.labels, label))
			}
		}
	}
	return c, reader.CheckClasses()
}

// splits returns the fixed split if there is one, and otherwise k folds.
func (c *corpus) splits(k int) (iter.Seq[split], error) {
	sizes := make([]int, len(c.labels))
	for _, d := range c.train {
		for _, class := range d.classes {
			sizes[class]++
		}
	}
	for class, size := range sizes {
		switch {
		case len(c.test) == 0 && size < k:
			return nil, fmt.Errorf("the class %q has fewer documents (%d) than there are folds (%d)", c.labels[class], size, k)
		case len(c.train) > 0 && size == 0:
			return nil, fmt.Errorf("the class %q is empty in the training documents", c.labels[class])
		}
	}
	switch {
	case len(c.test) > 0:
		return slices.Values([]split{c.split}), nil
	case len(c.train) == 0:
		return nil, errors.New("no labelled documents")
	}
	folds := assignFolds(c.train, k)
	return func(yield func(split) bool) {
		for fold := range k {
			if !yield(holdOut(c.train, folds, fold)) {
				return
			}
		}
	}, nil
}

// assignFolds deals the documents of each class out to k folds in turn, in a
// random order that is always the same. A document goes by its first class.
func assignFolds(documents []document, k int) []int {
	order := rand.New(rand.NewPCG(1, 1)).Perm(len(documents))
	slices.SortStableFunc(order, func(a, b int) int { return documents[a].classes[0] - documents[b].classes[0] })
	folds := make([]int, len(documents))
	for turn, i := range order {
		folds[i] = turn % k
	}
	return folds
}

func holdOut(documents []document, folds []int, fold int) (s split) {
	for i, d := range documents {
		if folds[i] == fold {
			s.test = append(s.test, d)
		} else {
			s.train = append(s.train, d)
		}
	}
	return s
}
