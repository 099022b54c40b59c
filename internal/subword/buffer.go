package subword

import (
	"unicode"
	"unicode/utf8"
)

// wordStart opens each chunk of normalised text. It stands for SentencePiece's
// mark, metaspace, in one byte instead of three.
const (
	wordStart = ' '
	metaspace = '▁'
)

// A buffer holds one text on its way to pieces. Its normalised form is a series
// of chunks, which no piece crosses.
type buffer struct {
	text  []byte
	words []int32 // the word that each byte of text came from
	cuts  []cut

	word    int32 // the word being written
	inChunk bool
	paths   []path
}

// A cut is the piece at text[start:end].
type cut struct {
	id         int32
	start, end int
}

func (b *buffer) reset() {
	*b = buffer{text: b.text[:0], words: b.words[:0], cuts: b.cuts[:0], paths: b.paths}
}

func (b *buffer) endChunk() { b.inChunk = false }

func (b *buffer) startChunk() {
	b.text = append(b.text, wordStart)
	b.words = append(b.words, b.word)
	b.inChunk = true
}

// write adds a character to the chunk, or ends the chunk if it is white space.
func (b *buffer) write(r rune) {
	if unicode.IsSpace(r) {
		b.endChunk()
		return
	}
	if !b.inChunk {
		b.startChunk()
	}
	b.text = utf8.AppendRune(b.text, r)
	for len(b.words) < len(b.text) {
		b.words = append(b.words, b.word)
	}
}
