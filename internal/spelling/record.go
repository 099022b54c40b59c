// Package spelling notices text in a script or a language that a model has not learned.
//
// Training records the spellings that it meets: each letter and, in alphabets, each
// run of four letters, with a word's two edges counted as letters. New words of a
// learned language are mostly made of such runs, and those of another language are not.
//
// The stored form is a byte with the usual share of unfamiliar words, in 255ths, and
// then the spellings' 24-bit hashes as package sketch stores its own. Saved models
// depend on the hashes: changing them changes the file format.
package spelling

import (
	"errors"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/internal/sketch"
	"github.com/sentigraph/sentigraph/internal/text"
)

// A Record is the spellings that a model has learned. It is safe for concurrent use.
type Record struct {
	hashes []uint32 // sorted
	// usual is the share of unfamiliar words in new text of the learned languages.
	// It is high for a model that has learned from little.
	usual float64
}

// Extended returns the record with the spellings of the sentences added. unseen has other
// texts in their languages.
func (r Record) Extended(sentences iter.Seq[[]text.Word], unseen []string) *Record {
	r.hashes = slices.Concat(r.hashes, learned(sentences))
	slices.Sort(r.hashes)
	r.hashes = slices.Compact(r.hashes)

	var all tally
	for _, s := range unseen {
		all.add(r.count(s), 1)
	}
	r.usual = max(r.usual, all.share())
	return &r
}

// learned returns the spellings that the sentences have often enough. A large corpus
// has stray texts in many languages, so the more words a script has, the more often its
// runs must be met. A letter is held against the words of all scripts.
func learned(sentences iter.Seq[[]text.Word]) (hashes []uint32) {
	const wordsPerMeeting = 500_000
	forms, total := map[string]int{}, 0
	for sentence := range sentences {
		for _, w := range sentence {
			if isSpelled(w) {
				forms[w.Form]++
				total++
			}
		}
	}
	scripts, wordsIn := scriptCache{}, map[string]int{}
	for form, n := range forms {
		wordsIn[scripts.of(form)] += n
	}
	meetings, needed := map[uint32]int{}, map[uint32]int{}
	for form, n := range forms {
		for hash, isLetter := range spellings(form) {
			among := wordsIn[scripts.of(form)]
			if isLetter {
				among = total
			}
			meetings[hash], needed[hash] = meetings[hash]+n, max(needed[hash], 1+among/wordsPerMeeting)
		}
	}
	for hash, n := range meetings {
		if n >= needed[hash] {
			hashes = append(hashes, hash)
		}
	}
	return hashes
}

type scriptCache map[rune]string

// of names the script of a word's first letter.
func (c scriptCache) of(form string) string {
	first, _ := utf8.DecodeRuneInString(form)
	if _, known := c[first]; !known {
		c[first] = ""
		for name, letters := range unicode.Scripts {
			if unicode.Is(letters, first) {
				c[first] = name
			}
		}
	}
	return c[first]
}

// Bytes returns the stored form.
func (r *Record) Bytes() []byte {
	return sketch.AppendHashes([]byte{byte(math.Round(r.usual * math.MaxUint8))}, r.hashes)
}

// Parse reads the stored form.
func Parse(stored []byte) (*Record, error) {
	if len(stored) > 0 {
		if hashes, ok := sketch.ParseHashes(stored[1:]); ok {
			return &Record{hashes, float64(stored[0]) / math.MaxUint8}, nil
		}
	}
	return nil, errors.New("its record of spellings cannot be read")
}

func (r *Record) has(hash uint32) bool {
	_, found := slices.BinarySearch(r.hashes, hash)
	return found
}

// isSpelled reports whether a word is of letters alone.
func isSpelled(w text.Word) bool {
	return (w.Kind == text.Alphanumeric || w.Kind == text.Unspaced) && !strings.ContainsFunc(w.Form, unicode.IsNumber)
}

// spellings yields the hash of each of a word's spellings, and whether it is of one letter.
func spellings(form string) iter.Seq2[uint32, bool] {
	const run, edge = 4, ' '
	return func(yield func(uint32, bool) bool) {
		letters, syllabic := append(make([]rune, 0, 32), edge), false
		for _, r := range form {
			// A repeated letter counts once, so that "soooo" is "so".
			if r = unicode.ToLower(r); r != letters[len(letters)-1] {
				letters, syllabic = append(letters, r), syllabic || text.IsUnspaced(r) || text.IsHangul(r)
				if !yield(hashOf(r), true) {
					return
				}
			}
		}
		if syllabic { // runs of syllables are too many to have met
			return
		}
		letters = append(letters, edge)
		for start := range max(len(letters)-run+1, 1) {
			if !yield(hashOf(letters[start:min(start+run, len(letters))]...), false) {
				return
			}
		}
	}
}

func hashOf(letters ...rune) uint32 {
	const golden, bits = 0x9e3779b97f4a7c15, 24
	var hash uint64
	for _, r := range letters {
		hash = (hash ^ hash>>32 ^ uint64(r)) * golden
	}
	return uint32(hash >> (64 - bits))
}
