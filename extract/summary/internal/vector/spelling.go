package vector

import (
	"hash/crc32"
	"math"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// Nonsense returns words of three syllables that no language is likely to have. An
// encoder puts all the words that it does not know in one place. Measured from there,
// they point every way, and so are not taken for alike.
func Nonsense() []string {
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

// Spell hashes the words' runs of 3 to 5 letters into dst. A word's start counts as a
// letter and its end does not, since that is where inflection is.
func Spell(dst []float32, words []string) {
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

// Unaccented returns s without the accents of Latin, Greek and Cyrillic letters.
func Unaccented(s string) string { return strings.Map(dropAccent, norm.NFD.String(s)) }

func dropAccent(r rune) rune {
	if '\u0300' <= r && r <= '\u036f' {
		return -1
	}
	return r
}
