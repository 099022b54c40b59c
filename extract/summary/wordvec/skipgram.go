// Package wordvec makes word vectors: it trains them by skip-gram, or reads them
// from a word2vec file.
package wordvec

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/parallel"
)

// SkipGram holds the settings of skip-gram with hierarchical softmax (Mikolov et
// al. 2013). A word costs Window × Width × the logarithm of the vocabulary's size.
type SkipGram struct {
	Width, Window, Epochs int
	// Rate is the learning rate at the start. It falls evenly to nothing.
	Rate float64
	// Sample is the share of the text above which a word is thinned out.
	Sample float64
	Seed   uint64
}

// DefaultSkipGram returns word2vec's usual settings.
func DefaultSkipGram() SkipGram {
	return SkipGram{Width: 100, Window: 5, Epochs: 5, Rate: 0.025, Sample: 1e-3, Seed: 1}
}

// Threads that race on shared vectors, as word2vec's do, never give the same result
// twice. Here a fixed number of lanes each learn from a chunk of text on copies of
// the vectors, and their changes are merged in order, whatever the number of cores.
const (
	lanes      = 4
	chunkWords = 1024
	// A large corpus has up to maxStride times that between merges, so cores wait less.
	maxStride, wordsPerStride = 4, 400_000
)

// Train returns a vector for each word from 0 to words-1, of which the sentences
// are made. It is nil for a word that they lack.
func (s SkipGram) Train(ctx context.Context, sentences [][]int32, words int) ([][]float32, error) {
	counts, total := make([]int, words), 0
	var pieces [][]int32
	for _, sentence := range sentences {
		for _, word := range sentence {
			counts[word]++
		}
		total += len(sentence)
		pieces = slices.AppendSeq(pieces, slices.Chunk(sentence, chunkWords))
	}
	random := rand.New(rand.NewPCG(s.Seed, 0))
	t := newTrainer(s, counts, total, random)

	done := 0
	for range s.Epochs {
		random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
		for rest := pieces; len(rest) > 0; {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			rate := float32(s.Rate * (1 - float64(done)/float64(s.Epochs*total)))
			var chunks [lanes][][]int32
			for i := range chunks {
				n := 0
				for start := done; n < len(rest) && done-start < min(t.stride*chunkWords, total/16+1); n++ {
					done += len(rest[n])
				}
				chunks[i], rest = rest[:n], rest[n:]
			}
			t.round(chunks, rate)
		}
	}
	vectors := make([][]float32, words)
	for word, count := range counts {
		if count > 0 {
			vectors[word] = t.words.Row(word)
		}
	}
	return vectors, nil
}

type trainer struct {
	SkipGram
	stride       int
	paths        [][]step
	keep         []float32 // each word's chance of not being thinned out
	words, nodes *table
	lanes        [lanes]*lane
}

func newTrainer(s SkipGram, counts []int, total int, random *rand.Rand) *trainer {
	t := &trainer{
		SkipGram: s, stride: min(max(total/wordsPerStride, 1), maxStride),
		paths: huffmanPaths(counts, random), keep: make([]float32, len(counts)),
		words: newTable(len(counts), s.Width), nodes: newTable(len(counts), s.Width),
	}
	for i := range t.words.Data {
		t.words.Data[i] = (2*random.Float32() - 1) / float32(s.Width)
	}
	for word, count := range counts {
		ratio := s.Sample * float64(total) / float64(max(count, 1))
		t.keep[word] = float32(math.Sqrt(ratio) + ratio)
	}
	for i := range t.lanes {
		t.lanes[i] = &lane{
			trainer: t, random: rand.New(rand.NewPCG(s.Seed, uint64(i+1))),
			words: &t.words.drafts[i], nodes: &t.nodes.drafts[i],
		}
	}
	return t
}

func (t *trainer) round(chunks [lanes][][]int32, rate float32) {
	workers := runtime.GOMAXPROCS(0)
	parallel.For(workers, lanes, func(i int) {
		l := t.lanes[i]
		for _, sentence := range chunks[i] {
			l.learn(sentence, rate)
		}
		l.words.finish()
		l.nodes.finish()
	})
	parallel.For(workers, 2, func(i int) { [...]*table{t.words, t.nodes}[i].merge(float32(t.stride * chunkWords / 4)) })
}

// A lane learns on one core.
type lane struct {
	*trainer
	random       *rand.Rand
	words, nodes *draft

	kept                              []int32
	before, after                     []float32 // the sentence's vectors
	path, changes, errors, transposed []float32
}

func matrix(storage *[]float32, rows, cols int) kernel.Matrix {
	*storage = slices.Grow((*storage)[:0], rows*cols)
	return kernel.Matrix{Rows: rows, Cols: cols, Stride: cols, Data: (*storage)[:rows*cols]}
}

func (l *lane) learn(sentence []int32, rate float32) {
	l.kept = l.kept[:0]
	for _, word := range sentence {
		if l.keep[word] >= 1 || l.random.Float32() < l.keep[word] {
			l.kept = append(l.kept, word)
		}
	}
	if len(l.kept) < 2 {
		return
	}
	// With the sentence's vectors side by side, a window is a matrix.
	before, after := matrix(&l.before, len(l.kept), l.Width), matrix(&l.after, len(l.kept), l.Width)
	for i, word := range l.kept {
		copy(before.Row(i), l.words.visit(word))
	}
	copy(after.Data, before.Data)
	for i, word := range l.kept {
		reach := 1 + l.random.IntN(l.Window)
		from := max(i-reach, 0)
		l.predict(l.paths[word], after.RowRange(from, min(i+reach+1, len(l.kept))), i-from, rate)
	}
	kernel.AddScaled(after.Data, -1, before.Data)
	for i, word := range l.kept {
		kernel.Add(l.words.row(word), after.Row(i))
	}
}

// predict takes one step on the loss of a word's path, given each row of its window
// but its own. Taking them all at once makes the updates two matrix products.
func (l *lane) predict(path []step, window kernel.Matrix, own int, rate float32) {
	nodes, changes := matrix(&l.path, len(path), l.Width), matrix(&l.changes, len(path), l.Width)
	errors, transposed := matrix(&l.errors, window.Rows, len(path)), matrix(&l.transposed, len(path), window.Rows)
	for j, s := range path {
		copy(nodes.Row(j), l.nodes.visit(s.node))
	}
	clear(errors.Row(own))
	for i := range window.Rows {
		if neighbour, scores := window.Row(i), errors.Row(i); i != own {
			for j := range scores {
				scores[j] = kernel.Dot(neighbour, nodes.Row(j))
			}
		}
	}
	kernel.Exp(errors.Data, errors.Data)
	for i := range window.Rows {
		row := errors.Row(i)
		for j, s := range path {
			row[j] = rate * (1/(1+row[j]) - s.turn)
			if i == own {
				row[j] = 0
			}
			transposed.Data[j*window.Rows+i] = row[j]
		}
	}
	kernel.Mul(changes, transposed, window)
	kernel.MulAdd(window, errors, nodes)
	for j, s := range path {
		kernel.Add(l.nodes.row(s.node), changes.Row(j))
	}
}
