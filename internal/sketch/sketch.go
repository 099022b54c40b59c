// Package sketch remembers which sentences a model has seen, without their words.
//
// A sentence is known by 32 bits of a SHA-256 of its first 64 words, in lower case and
// without punctuation. So no text can be read back, though whoever has a sentence can
// ask about it. With n sentences in a sketch, one that is not there is taken for one
// of them with a chance of n in 2³². Sentences of fewer than five words are left out,
// since unrelated corpora share them.
//
// The stored form is a byte that is 1 for a partial sketch and 0 for a whole one, and
// then the differences between the sorted hashes as varints, of about two bytes each.
package sketch

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/internal/text"
)

const minWords, maxWords = 5, 64

// A Sketch is a set of sentences. The zero value is empty. It is not safe for
// concurrent use.
type Sketch struct {
	// Partial says that the model has seen more, of which there is no record.
	Partial bool

	hashes []uint32
	sorted int // how many there were when they were last sorted
}

// Of returns a sketch of the texts' sentences.
func Of(texts ...string) *Sketch {
	s := new(Sketch)
	for _, whole := range texts {
		s.Add(whole)
	}
	return s
}

// Add puts in the sentences of a text.
func (s *Sketch) Add(whole string) {
	var forms []string
	for sentence := range text.Sentences(text.Words(whole)) {
		forms = forms[:0]
		for _, word := range sentence {
			if word.Kind != text.Punctuation && len(forms) < maxWords {
				forms = append(forms, strings.ToLower(word.Form))
			}
		}
		if len(forms) >= minWords {
			digest := sha256.Sum256([]byte(strings.Join(forms, " ")))
			s.hashes = append(s.hashes, binary.BigEndian.Uint32(digest[:]))
		}
	}
}

// Merge puts in all of another sketch.
func (s *Sketch) Merge(other *Sketch) {
	s.hashes, s.Partial = append(s.hashes, other.hashes...), s.Partial || other.Partial
}

// Without returns the sentences that are not in other.
func (s *Sketch) Without(other *Sketch) *Sketch {
	return &Sketch{Partial: s.Partial, hashes: slices.DeleteFunc(slices.Clone(s.hashes), other.has)}
}

// Len returns the number of different sentences.
func (s *Sketch) Len() int {
	s.settle()
	return len(s.hashes)
}

// settle sorts the hashes and drops those that repeat.
func (s *Sketch) settle() {
	if s.sorted != len(s.hashes) {
		slices.Sort(s.hashes)
		s.hashes = slices.Compact(s.hashes)
		s.sorted = len(s.hashes)
	}
}

// Shared counts the sentences that are also in any of the others.
func (s *Sketch) Shared(others ...*Sketch) (n int) {
	s.settle()
	for _, hash := range s.hashes {
		if slices.ContainsFunc(others, func(other *Sketch) bool { return other.has(hash) }) {
			n++
		}
	}
	return n
}

func (s *Sketch) has(hash uint32) bool {
	s.settle()
	_, found := slices.BinarySearch(s.hashes, hash)
	return found
}

// Bytes returns the stored form.
func (s *Sketch) Bytes() []byte {
	s.settle()
	stored := []byte{0}
	if s.Partial {
		stored[0] = 1
	}
	return AppendHashes(stored, s.hashes)
}

// Parse reads the stored form. No bytes at all are an empty, partial sketch.
func Parse(stored []byte) (*Sketch, error) {
	if len(stored) == 0 {
		return &Sketch{Partial: true}, nil
	}
	hashes, ok := ParseHashes(stored[1:])
	if !ok {
		return nil, errors.New("its sketch of sentences cannot be read")
	}
	return &Sketch{Partial: stored[0] != 0, hashes: hashes}, nil
}

// AppendHashes appends the differences between sorted hashes, as varints.
func AppendHashes(stored []byte, sorted []uint32) []byte {
	previous := uint32(0)
	for _, hash := range sorted {
		stored, previous = binary.AppendUvarint(stored, uint64(hash-previous)), hash
	}
	return stored
}

// ParseHashes reads what AppendHashes wrote.
func ParseHashes(stored []byte) (sorted []uint32, ok bool) {
	for hash := uint64(0); len(stored) > 0; {
		step, n := binary.Uvarint(stored)
		if n <= 0 || step > math.MaxUint32-hash {
			return nil, false
		}
		hash, stored = hash+step, stored[n:]
		sorted = append(sorted, uint32(hash))
	}
	return sorted, true
}
