// Package subword splits text into the pieces that a pretrained encoder reads,
// as its tokenizer.json specifies: Unigram with SentencePiece's precompiled
// normaliser (XLM-R), or WordPiece (BERT). It reads the file's versions 1.0 and 2.0.
//
// The ids are those of Hugging Face's tokenizers library, with three differences:
// text is never truncated or padded, any run of white space is one boundary, and a
// special token's name, such as <s> or [MASK], is ordinary text.
package subword

import (
	"strings"
	"sync"
)

// A Tokenizer is safe for concurrent use.
type Tokenizer struct {
	header
	scheme   scheme
	compiled []byte
}

// A scheme is a way of normalising text and cutting it into pieces.
type scheme interface {
	// normalize writes s, which is valid UTF-8, to the buffer.
	normalize(b *buffer, s string)
	// segment appends the pieces of the chunk b.text[start:end] to b.cuts.
	segment(b *buffer, start, end int)
}

// A Piece is a vocabulary entry, with the first and last word that it overlaps.
type Piece struct {
	ID          int32
	First, Last int32
}

// Specials returns the ids that the encoder expects before and after a text.
func (t *Tokenizer) Specials() (begin, end int32) { return t.Begin, t.End }

// Size returns the number of ids.
func (t *Tokenizer) Size() int { return int(t.IDs) }

// Encode returns the ids of text, without the special ones around them.
func (t *Tokenizer) Encode(text string) []int32 {
	b := t.cut([]string{text}, nil)
	defer buffers.Put(b)
	ids := make([]int32, len(b.cuts))
	for i, c := range b.cuts {
		ids[i] = c.id
	}
	return ids
}

// AppendPieces appends the pieces of a sentence to dst. joined[i] says that word
// i follows the one before it with no space, so that a piece may cover both; nil
// joins none. Pieces that are only a word-start mark are left out. Every word is
// covered: one that normalises to nothing gets the unknown piece.
func (t *Tokenizer) AppendPieces(dst []Piece, words []string, joined []bool) []Piece {
	b := t.cut(words, joined)
	defer buffers.Put(b)
	var uncovered int32
	coverUpTo := func(word int32) {
		for ; uncovered < word; uncovered++ {
			dst = append(dst, Piece{t.Unknown, uncovered, uncovered})
		}
	}
	for _, c := range b.cuts {
		if c.end-c.start == 1 && b.text[c.start] == wordStart {
			continue
		}
		piece := Piece{c.id, b.words[c.start], b.words[c.end-1]}
		coverUpTo(piece.First)
		dst = append(dst, piece)
		uncovered = piece.Last + 1
	}
	coverUpTo(int32(len(words)))
	return dst
}

var buffers = sync.Pool{New: func() any { return new(buffer) }}

// cut normalises and segments the words, in a buffer from the pool.
func (t *Tokenizer) cut(words []string, joined []bool) *buffer {
	b := buffers.Get().(*buffer)
	b.reset()
	for i, word := range words {
		b.word = int32(i)
		if i >= len(joined) || !joined[i] {
			b.endChunk()
		}
		t.scheme.normalize(b, strings.ToValidUTF8(word, "\uFFFD"))
	}
	for start, end := 0, 1; start < len(b.text); end++ {
		if end == len(b.text) || b.text[end] == wordStart {
			t.scheme.segment(b, start, end)
			start = end
		}
	}
	return b
}
