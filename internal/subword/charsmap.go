package subword

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// A charsMap is SentencePiece's precompiled normaliser: the length of a
// darts-clone trie in four bytes, the trie, and the NUL-ended replacements that
// its leaves point to. The zero value replaces nothing.
type charsMap struct {
	units, replacements []byte
}

func newCharsMap(b []byte) (charsMap, error) {
	if len(b) == 0 {
		return charsMap{}, nil
	}
	if len(b) < 4 || uint64(binary.LittleEndian.Uint32(b)) > uint64(len(b)-4) {
		return charsMap{}, errors.New("the precompiled normalizer is cut short")
	}
	end := 4 + int(binary.LittleEndian.Uint32(b))
	return charsMap{units: b[4:end], replacements: b[end:]}, nil
}

// A dartsUnit is a node of the trie, or a leaf's value if its top bit is set.
type dartsUnit uint32

const dartsValueBit = 1 << 31

func (u dartsUnit) label() uint32  { return uint32(u & (dartsValueBit | 0xFF)) }
func (u dartsUnit) hasLeaf() bool  { return u&(1<<8) != 0 }
func (u dartsUnit) offset() uint32 { return uint32(u>>10) << (u & (1 << 9) >> 6) }
func (u dartsUnit) value() uint32  { return uint32(u &^ dartsValueBit) }

// unit gives, past the trie's end, a unit that matches no label and no replacement.
func (m *charsMap) unit(i uint32) dartsUnit {
	if uint64(i) >= uint64(len(m.units)/4) {
		return ^dartsUnit(0)
	}
	return dartsUnit(binary.LittleEndian.Uint32(m.units[4*int(i):]))
}

// replace returns the replacement of the shortest prefix of s that has one.
// SentencePiece takes the longest; we follow the tokenizers library.
func (m *charsMap) replace(s string) ([]byte, bool) {
	at := m.unit(0).offset()
	for i := 0; i < len(s) && s[i] != 0; i++ {
		at ^= uint32(s[i])
		u := m.unit(at)
		if u.label() != uint32(s[i]) {
			break
		}
		at ^= u.offset()
		if u.hasLeaf() {
			start := int(m.unit(at).value())
			if start >= len(m.replacements) {
				break
			}
			replacement, _, _ := bytes.Cut(m.replacements[start:], []byte{0})
			return replacement, true
		}
	}
	return nil, false
}
