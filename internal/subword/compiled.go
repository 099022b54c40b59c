package subword

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// The compiled form is a header, a body and their CRC-32, all little-endian.
// Unigram's body is its normaliser, scores and trie; WordPiece's is its pieces.
type header struct {
	Magic                    [8]byte
	IDs, Begin, End, Unknown int32
	IsWordPiece              bool
	BERT                     bertOptions
	CharsMapSize             uint32
	UnknownScore             float64
}

// magic ends in the compiled form's version.
const magic = "subword2"

var errDamaged = errors.New("the compiled tokenizer is damaged, or of another version")

// Bytes returns the tokenizer's compiled form, for FromBytes. The caller must not
// change it.
func (t *Tokenizer) Bytes() []byte { return t.compiled }

// FromBytes returns the tokenizer whose compiled form is b. It is far quicker
// than Parse, and reads Unigram's tables in place: b may be a mapped file, and
// must not change while the tokenizer is in use.
func FromBytes(b []byte) (*Tokenizer, error) {
	t := &Tokenizer{compiled: b}
	end := len(b) - crc32.Size
	if end < 0 || binary.LittleEndian.Uint32(b[end:]) != crc32.ChecksumIEEE(b[:end]) {
		return nil, errDamaged
	}
	start, err := binary.Decode(b[:end], binary.LittleEndian, &t.header)
	if err != nil || string(t.Magic[:]) != magic || !t.idsInRange() {
		return nil, errDamaged
	}
	if t.IsWordPiece {
		t.scheme, err = newWordPiece(t.header, b[start:end])
	} else {
		t.scheme, err = newUnigram(t.header, b[start:end])
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (h *header) idsInRange() bool {
	return min(h.Begin, h.End, h.Unknown) >= 0 && max(h.Begin, h.End, h.Unknown) < h.IDs
}

func compile(h header, body []byte) (*Tokenizer, error) {
	copy(h.Magic[:], magic)
	b, err := binary.Append(make([]byte, 0, binary.Size(h)+len(body)+crc32.Size), binary.LittleEndian, h)
	if err != nil {
		return nil, err
	}
	return FromBytes(appendChecksum(append(b, body...)))
}

func appendChecksum(b []byte) []byte {
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
}
