// Package cluster groups short texts, whose few words seldom meet, by the vectors of
// those words and the emotion in them.
//
// Each text becomes a bag of weighted words, and k-means groups the bags under some
// distance. It fits on a sample and then places every text, so time is near linear.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/plural"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

// A Method is a distance between texts.
type Method string

// The methods.
const (
	// Centroid compares the weighted means of the words' vectors and of their emotions.
	Centroid Method = "centroid"
	// WMD is the relaxed word mover's distance (Kusner et al. 2015).
	WMD Method = "wmd"
	// TFIDF and LSA are baselines, which use no emotion, spans or word vectors.
	TFIDF Method = "tfidf"
	LSA   Method = "lsa"
)

// The limits of [Options].
const (
	MaxClusters = 1000
	MaxWords    = 1000
)

// Options say how to cluster. Start from [DefaultOptions].
type Options struct {
	Method Method
	// Clusters is how many to look for. 0 is one for each label or, with fewer than two, up to 8.
	Clusters int
	Seed     uint64
	Weights  Weights
	// Words is how many of each text's heaviest words are kept.
	Words int
	// Lexicon gives words their emotion. Without one they have none.
	Lexicon *lexicon.Lexicon
	// Vectors is where the words' vectors come from; nil is [TopicVectors].
	Vectors VectorSource
	// LabelField names the field of classes to score against. The default is "label", if there is one.
	LabelField string
}

// DefaultOptions returns the method and settings that measure best.
func DefaultOptions() Options {
	return Options{Method: Centroid, Seed: 1, Weights: Weights{Kind: 0.5, Position: 0.3, Emotion: 0.2}, Words: 45}
}

// Check returns an error for options that make no sense.
func (o Options) Check() error {
	switch w := o.Weights; {
	case !slices.Contains([]Method{Centroid, WMD, TFIDF, LSA}, o.Method):
		return fmt.Errorf("unknown method %q: use centroid, wmd, tfidf or lsa", o.Method)
	case o.Clusters < 0 || o.Clusters > MaxClusters:
		return fmt.Errorf("the number of clusters must be from 1 to %d", MaxClusters)
	case o.Words < 1 || o.Words > MaxWords:
		return fmt.Errorf("the number of words to keep must be from 1 to %d", MaxWords)
	case !(min(w.Kind, w.Position, w.Emotion) >= 0 && math.Abs(w.Kind+w.Position+w.Emotion-1) < 0.011):
		return errors.New("the weights of kind, position and emotion must be at least 0 and add up to 1")
	}
	return nil
}

// Run clusters documents. Their opinions mark the words that matter most, and give
// each cluster its sentiment. The result depends on the seed, and not on the cores.
func Run(ctx context.Context, docs []graph.Document, o Options) (*Result, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	labels, classes, err := readLabels(docs, o.LabelField)
	if err != nil {
		return nil, err
	}
	const usualClusters = 8
	if o.Clusters > len(docs) && len(docs) > 0 {
		return nil, fmt.Errorf("cannot make %d clusters of %s: ask for at most %d", o.Clusters, plural.Count(len(docs), "text"), len(docs))
	}
	if classes > 1 {
		o.Clusters = cmp.Or(o.Clusters, min(classes, MaxClusters))
	}
	o.Clusters = cmp.Or(o.Clusters, min(usualClusters, int(math.Ceil(math.Sqrt(float64(len(docs))/2)))))

	c := newCorpus(docs)
	s, places, err := o.space(ctx, c)
	if err != nil {
		return nil, err
	}
	found, err := kMeans(ctx, s, len(places), o.Clusters, o.Seed)
	if err != nil {
		return nil, err
	}
	r := newResult(docs, c, places, found)
	r.Method, r.Asked = o.Method, o.Clusters
	r.score(labels)
	return r, nil
}

// space returns the method's space, and the place in the corpus of each point in it.
// Texts with no usable word are left out.
func (o Options) space(ctx context.Context, c *corpus) (s space, places []int, err error) {
	const topics = 20
	rank := min(max(topics, 2*o.Clusters), max(len(c.texts)/10, o.Clusters+1))
	if o.Method == TFIDF || o.Method == LSA {
		bags, places := withoutEmpty(c.tfidf())
		if o.Method == TFIDF || len(bags) == 0 {
			return sparseSpace{bags, len(c.words)}, places, nil
		}
		points, err := leftSingular(ctx, bags, len(c.words), rank, o.Seed)
		return newDenseSpace(points), places, err
	}

	if o.Vectors == nil {
		o.Vectors = TopicVectors
	}
	if !slices.ContainsFunc(c.textCounts, c.isUsable) {
		return nil, nil, nil
	}
	vectors, err := o.Vectors(ctx, Vocabulary{c, rank, o.Seed})
	if err != nil {
		return nil, nil, err
	}
	words, known, err := standardize(c, vectors)
	if err != nil {
		return nil, nil, err
	}
	emotions := newEmotions(c.words, o.Lexicon)
	bags, places := withoutEmpty(c.weigh(o.Weights, o.Words, known, emotions.strengths))
	if o.Method == WMD {
		return newMoverSpace(bags, words, o.Words), places, nil
	}
	return newDenseSpace(centroids(bags, words, emotions.leanings, o.Weights.Emotion)), places, nil
}
