package labelled

import (
	"hash/fnv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// fingerprints is a set of texts that ignores case, spacing and punctuation, in
// which a tokenised corpus differs from its source.
type fingerprints map[uint64]bool

func (f fingerprints) add(text string)      { f[fingerprint(text)] = true }
func (f fingerprints) has(text string) bool { return len(f) > 0 && f[fingerprint(text)] }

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
