// Package testdamage changes single bytes of a file, for tests of what reads it.
package testdamage

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// EachByte yields places in content, each with a copy whose byte at that place is
// another. The places are the first head bytes, the last 16, and about count others. The
// choices are seeded, and the copy is valid until the next one.
func EachByte(content []byte, head, count int) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		random, damaged := rand.New(rand.NewPCG(1, 2)), slices.Clone(content)
		for place := range content {
			if place >= head && place < len(content)-16 && random.IntN(len(content)) >= count {
				continue
			}
			damaged[place] ^= byte(1 + random.IntN(255))
			if random.IntN(2) == 0 { // one bit more often leaves a header that parses
				damaged[place] = content[place] ^ 1<<random.IntN(8)
			}
			if !yield(place, damaged) {
				return
			}
			damaged[place] = content[place]
		}
	}
}
