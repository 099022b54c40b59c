package cluster

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/extract/summary/internal/vector"
	"github.com/sentigraph/sentigraph/extract/summary/wordvec"
	"github.com/sentigraph/sentigraph/internal/kernel"
)

// A VectorSource returns a vector, or nil, for each of a vocabulary's words.
type VectorSource func(context.Context, Vocabulary) ([][]float32, error)

// A Vocabulary is the words of the texts that are being clustered.
type Vocabulary struct {
	corpus *corpus
	rank   int
	seed   uint64
}

// Words lists them, in lower case. It must not be changed.
func (v Vocabulary) Words() []string { return v.corpus.words }

// TopicVectors are close for words that occur in like texts. They are the SVD of a
// matrix with a unit row for each word, so that rare words shape it as common ones do.
func TopicVectors(ctx context.Context, v Vocabulary) ([][]float32, error) {
	c := v.corpus
	rows := make([]bag, len(c.words))
	for text, b := range c.tfidf() {
		for _, e := range b {
			rows[e.word] = append(rows[e.word], entry{int32(text), float32(1 / math.Sqrt(float64(len(b))))})
		}
	}
	rows, places := withoutEmpty(rows)
	for _, row := range rows {
		row.normalize()
	}
	reduced, err := leftSingular(ctx, rows, len(c.texts), v.rank, v.seed)
	if err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(c.words))
	for i, word := range places {
		vectors[word] = reduced.Row(i)
		vector.Normalize(vectors[word])
	}
	return vectors, nil
}

// SkipGramVectors are trained on the texts, for more epochs if they are few.
func SkipGramVectors(ctx context.Context, v Vocabulary) ([][]float32, error) {
	const enoughWords, mostEpochs = 1_000_000, 50
	s, total := wordvec.DefaultSkipGram(), 1
	for _, words := range v.corpus.texts {
		total += len(words)
	}
	s.Seed, s.Epochs = v.seed, min(max(s.Epochs, enoughWords/total), mostEpochs)
	return s.Train(ctx, v.corpus.texts, len(v.corpus.words))
}

// FileVectors are read from a word2vec file.
func FileVectors(path string) VectorSource {
	return func(ctx context.Context, v Vocabulary) ([][]float32, error) {
		return wordvec.Read(ctx, path, v.Words())
	}
}

// EncoderVectors are an encoder's, for the commonest words.
func EncoderVectors(embedder aspect.Embedder) VectorSource {
	const mostWords = 30000
	return func(ctx context.Context, v Vocabulary) ([][]float32, error) {
		c := v.corpus
		places := slices.DeleteFunc(upTo(len(c.words)), func(word int) bool { return !c.isUsable(c.textCounts[word]) })
		slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(c.textCounts[b], c.textCounts[a]) })
		words := make([]string, min(len(places), mostWords))
		for i := range words {
			words[i] = c.words[places[i]]
		}
		embedded, err := embedder.Embed(ctx, words)
		vectors := make([][]float32, len(c.words))
		for i := range embedded {
			vectors[places[i]] = embedded[i]
		}
		return vectors, err
	}
}

// standardize returns the usable words' vectors, less their mean and of length 1, and
// which words those are.
func standardize(c *corpus, vectors [][]float32) (m kernel.Matrix, known []bool, err error) {
	var rows [][]float32
	known = make([]bool, len(c.words))
	for word, v := range vectors {
		known[word] = v != nil && c.isUsable(c.textCounts[word])
		if known[word] {
			rows = append(rows, v)
		}
	}
	if len(rows) == 0 {
		return m, nil, errors.New("none of the texts' words has a vector")
	}
	mean := vector.Mean(rows)
	m = kernel.NewMatrix(len(c.words), len(mean))
	for word, v := range vectors {
		if known[word] {
			copy(m.Row(word), v)
			kernel.AddScaled(m.Row(word), -1, mean)
			vector.Normalize(m.Row(word))
		}
	}
	return m, known, nil
}
