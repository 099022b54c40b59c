package aspect

import (
	"context"
	"hash/crc32"
	"iter"
	"math"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/extract/summary/internal/vector"
	"github.com/sentigraph/sentigraph/internal/kernel"
)

// points has two vectors for each term, at most 1 long. Without an embedder, meanings are zeros.
type points struct{ meanings, spellings kernel.Matrix }

func locate(ctx context.Context, list []*term, embedder Embedder) (points, error) {
	const spellingWidth = 1024
	p := points{kernel.NewMatrix(len(list), 1), kernel.NewMatrix(len(list), spellingWidth)}
	for i, t := range list {
		spell(p.spellings.Row(i), t.words)
	}
	if embedder == nil || len(list) < 2 {
		return p, nil
	}

	// An encoder puts all the words that it does not know in one place. Measured from
	// there, they point every way, and so are not taken for one aspect.
	phrases := nonsense()
	first := len(phrases)
	for _, t := range list {
		for _, w := range t.wordings {
			phrases = append(phrases, w.Text)
		}
	}
	vectors, err := embedder.Embed(ctx, phrases)
	if err != nil {
		return p, err
	}
	origin, vectors := vector.Mean(vectors[:first]), vectors[first:]
	p.meanings = kernel.NewMatrix(len(list), len(origin))
	for i, t := range list {
		meaning := p.meanings.Row(i)
		for _, w := range t.wordings {
			kernel.AddScaled(meaning, float32(w.Count), vectors[0])
			kernel.AddScaled(meaning, -float32(w.Count), origin)
			vectors = vectors[1:]
		}
		vector.Normalize(meaning)
	}
	return p, nil
}

// nonsense returns words of three syllables that no language is likely to have.
func nonsense() []string {
	const consonants, vowels = "bdfgklmnprstvz", "aeiou"
	words := make([]string, 64)
	for i := range words {
		n := 7919*i + 1234
		for range 3 {
			for _, letters := range [...]string{consonants, vowels} {
				words[i] += string(letters[n%len(letters)])
				n /= len(letters)
			}
		}
	}
	return words
}

// spell hashes the words' runs of 3 to 5 letters into dst. A word's start counts as a
// letter and its end does not, since that is where inflection is.
func spell(dst []float32, words []string) {
	const shortest, longest, maxLetters = 3, 5, 40
	add := func(s string) {
		hash := crc32.ChecksumIEEE([]byte(s))
		dst[hash%uint32(len(dst))] += float32(int(hash>>31)*2 - 1)
	}
	for _, word := range words {
		if utf8.RuneCountInString(word) < shortest-1 {
			add(word)
		}
		letters := []rune("<" + word)
		for start := range min(len(letters), maxLetters) {
			for end := start + shortest; end <= min(start+longest, len(letters)); end++ {
				add(string(letters[start:end]))
			}
		}
	}
	// Short words get short vectors: "tea" and "team" share their start by chance.
	const doubt = 2
	kernel.Scale(dst, float32(1/math.Sqrt(float64(kernel.Dot(dst, dst)+doubt))))
}

func (p points) len() int { return p.spellings.Rows }

func (p points) slice(from, to int) points {
	return points{p.meanings.RowRange(from, to), p.spellings.RowRange(from, to)}
}

// either is high where one of two cosines is: translations share no letters, and an
// encoder may not know a word that is spelled almost like another.
func either(meaning, spelling float32) float32 { return 1 - (1-meaning)*(1-max(spelling, 0)) }

func (p points) similarity(i, j int) float32 {
	return either(kernel.Dot(p.meanings.Row(i), p.meanings.Row(j)), kernel.Dot(p.spellings.Row(i), p.spellings.Row(j)))
}

// compare yields each of p's similarities to all of q, valid until the next.
func (p points) compare(q points) iter.Seq2[int, []float32] {
	const block = 96
	return func(yield func(int, []float32) bool) {
		if p.len() == 0 {
			return
		}
		var meanings, spellings kernel.Packed
		meanings.PackTransposed(q.meanings)
		spellings.PackTransposed(q.spellings)
		a, b := kernel.NewMatrix(block, q.len()), kernel.NewMatrix(block, q.len())
		for from := 0; from < p.len(); from += block {
			rows := p.slice(from, min(from+block, p.len()))
			meanings.Mul(a.RowRange(0, rows.len()), rows.meanings, nil)
			spellings.Mul(b.RowRange(0, rows.len()), rows.spellings, nil)
			for i := range rows.len() {
				row := a.Row(i)
				for j, spelling := range b.Row(i) {
					row[j] = either(row[j], spelling)
				}
				if !yield(from+i, row) {
					return
				}
			}
		}
	}
}

// similarities is all of compare, as a matrix.
func (p points) similarities(q points) kernel.Matrix {
	s := kernel.NewMatrix(p.len(), q.len())
	for i, row := range p.compare(q) {
		copy(s.Row(i), row)
	}
	return s
}
