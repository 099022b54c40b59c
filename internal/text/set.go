package text

import (
	"hash/fnv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Set holds texts regardless of case, spacing and punctuation, in which a
// tokenised corpus differs from its source.
type Set map[uint64]bool

// Add puts a text in the set.
func (s Set) Add(text string) { s[fingerprint(text)] = true }

// Has reports whether the set has a text.
func (s Set) Has(text string) bool { return len(s) > 0 && s[fingerprint(text)] }

func fingerprint(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(strings.Map(func(r rune) rune { // a hash never fails
		if unicode.IsSpace(r) || unicode.IsPunct(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(text))))
	return hash.Sum64()
}
