package encoder

import (
	"context"
	"math/rand/v2"
	"unicode"

	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
)

// ngrams encodes a word as the sum of vectors for its hashed character n-grams,
// as fastText does (Bojanowski et al. 2017). It needs no vocabulary.
//
// Saved models depend on the hashes: changing them changes the file format.
type ngrams struct {
	Config
	vectors nn.Embedding
}

const (
	shortestNgram, longestNgram = 3, 5

	fnvOffset, fnvPrime = 14695981039346656037, 1099511628211
	// These stand where no letter can.
	wordEdge, nameMark, wordMark = unicode.MaxRune + 1, unicode.MaxRune + 2, unicode.MaxRune + 3
)

func newNgrams(s *nn.Params, config Config) *ngrams {
	return &ngrams{config, nn.NewEmbedding(s, ParamPrefix+"ngrams", config.Buckets, config.Width)}
}

func (e *ngrams) Width() int { return e.Config.Width }

func (e *ngrams) Prepare(context.Context, bool, string) error { return nil }

func (e *ngrams) Digest() string { return "" }

func (e *ngrams) Regroup(sentence []text.Word) []text.Word { return sentence }

func (e *ngrams) Encode(p *nn.Pass, sentences [][]text.Word, _ nn.Tensor) (Encoding, error) {
	const usualIDs = 16
	words := 0
	for _, sentence := range sentences {
		words += len(sentence)
	}
	ids, ends := make([]int32, 0, usualIDs*words), make([]int, 0, words)
	for _, sentence := range sentences {
		for i, word := range sentence {
			start := len(ids)
			ids = e.appendIDs(ids, word.Form)
			if e.Syllables && word.Kind == text.Unspaced {
				ids = e.appendNeighbourIDs(ids, sentence, i)
			}
			if p.Training() {
				ids = ids[:start+len(e.hide(ids[start:], p.Random()))]
			}
			if isName(sentence, i) {
				ids = append(ids, e.bucket(mix(fnvOffset, nameMark)))
			}
			ends = append(ends, len(ids))
		}
	}
	return Encoding{Tensor: e.vectors.Forward(p, ids, ends)}, nil
}

func (e *ngrams) appendIDs(ids []int32, word string) []int32 {
	letters := append(make([]rune, 0, 40), wordEdge)
	for _, r := range abridge(word) {
		letters = append(letters, unicode.ToLower(r))
	}
	letters = append(letters, wordEdge)

	whole := uint64(fnvOffset)
	for start := range letters {
		whole = mix(whole, letters[start])
		hash, shortest := uint64(fnvOffset), shortestNgram
		if e.Syllables {
			shortest = shortestAt(letters[start:])
		}
		for n, r := range letters[start:min(start+longestNgram, len(letters))] {
			if hash = mix(hash, r); n+1 >= shortest {
				ids = append(ids, e.bucket(hash))
			}
		}
	}
	// Two hashes of the whole word keep short words apart where one collides.
	whole = mix(whole, wordMark)
	return append(ids, e.bucket(whole), e.bucket(mix(whole, wordMark)))
}

// shortestAt returns the length of the shortest n-gram that begins with these letters.
// A Korean syllable is two or three letters in one, and most stems have one or two.
func shortestAt(letters []rune) int {
	switch {
	case text.IsHangul(letters[0]):
		return 1
	case len(letters) > 1 && text.IsHangul(letters[1]):
		return 2
	}
	return shortestNgram
}

// appendNeighbourIDs adds an id for each run of two or three characters that holds the
// sentence's word i. Those stand in for the words of a script without spaces.
func (e *ngrams) appendNeighbourIDs(ids []int32, sentence []text.Word, i int) []int32 {
	const longestRun = 3
	for start := i; start > i-longestRun && start >= 0 && sentence[start].Kind == text.Unspaced; start-- {
		hash := uint64(fnvOffset)
		for last := start; last < min(start+longestRun, len(sentence)) && sentence[last].Kind == text.Unspaced; last++ {
			for _, r := range sentence[last].Form {
				hash = mix(hash, r)
			}
			// All of a run's characters share its vector, which keeps the vectors few.
			if last > start && last >= i {
				ids = append(ids, e.bucket(mix(hash, wordMark)))
			}
		}
	}
	return ids
}

// hide drops some of a word's ids, and now and then all, so that the model learns
// to read words that it has not seen from their parts and their context.
func (e *ngrams) hide(ids []int32, random *rand.Rand) []int32 {
	const wholeWordShare = 0.25
	kept := ids[:0]
	if random.Float32() < e.Dropout*wholeWordShare {
		return kept
	}
	for _, id := range ids {
		if random.Float32() >= e.Dropout {
			kept = append(kept, id)
		}
	}
	return kept
}

func mix(hash uint64, r rune) uint64 { return (hash ^ uint64(r)) * fnvPrime }

func (e *ngrams) bucket(hash uint64) int32 {
	const golden = 0x9e3779b97f4a7c15 // spreads FNV's weak low bits upwards
	return int32((hash * golden >> 32) * uint64(e.Buckets) >> 32)
}
