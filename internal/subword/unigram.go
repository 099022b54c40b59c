package subword

import (
	"encoding/binary"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// unigram picks the pieces whose scores have the highest sum (Kudo 2018, "Subword
// Regularization"), by Viterbi, in time that grows with the text's length times
// the longest piece's.
type unigram struct {
	chars        charsMap
	pieces       trie
	scores       []byte // a float64 for each id
	unknown      int32
	unknownScore float64
}

const scoreSize = 8

func newUnigram(h header, body []byte) (*unigram, error) {
	scoresEnd := uint64(h.CharsMapSize) + uint64(h.IDs)*scoreSize
	if scoresEnd+nodeSize > uint64(len(body)) {
		return nil, errDamaged
	}
	chars, err := newCharsMap(body[:h.CharsMapSize])
	return &unigram{
		chars:        chars,
		scores:       body[h.CharsMapSize:scoresEnd],
		pieces:       body[scoresEnd:],
		unknown:      h.Unknown,
		unknownScore: h.UnknownScore,
	}, err
}

// normalize follows the tokenizers library, which looks up a short grapheme
// cluster whole and any other character by character.
func (u *unigram) normalize(b *buffer, s string) {
	const longestWholeCluster = 5
	for len(s) > 0 {
		cluster := firstCluster(s)
		s = s[len(cluster):]
		if len(cluster) <= longestWholeCluster && u.writeReplacement(b, cluster) {
			continue
		}
		for i, r := range cluster {
			size := utf8.RuneLen(r)
			if size == len(cluster) || !u.writeReplacement(b, cluster[i:i+size]) {
				writeMarked(b, r)
			}
		}
	}
}

func firstCluster(s string) string {
	if len(s) == 1 || s[0]|s[1] < utf8.RuneSelf && s[0] != '\r' {
		return s[:1]
	}
	clusters := graphemes.FromString(s)
	clusters.Next()
	return clusters.Value()
}

func (u *unigram) writeReplacement(b *buffer, s string) bool {
	replacement, found := u.chars.replace(s)
	for _, r := range string(replacement) {
		writeMarked(b, r)
	}
	return found
}

// writeMarked takes a metaspace in the text for the start of a word.
func writeMarked(b *buffer, r rune) {
	if r == metaspace {
		b.startChunk()
	} else {
		b.write(r)
	}
}

// A path is the best way found to cut a chunk up to some byte.
type path struct {
	score  float64
	id     int32 // of its last piece
	length int32 // of its last piece; 0 until a path is found
}

func (p *path) offer(score float64, id int32, length int) {
	if p.length == 0 || score > p.score {
		*p = path{score, id, int32(length)}
	}
}

func (u *unigram) segment(b *buffer, start, end int) {
	chunk := b.text[start:end]
	b.paths = slices.Grow(b.paths[:0], len(chunk)+1)[:len(chunk)+1]
	clear(b.paths)
	for at := 0; at < len(chunk); {
		_, size := utf8.DecodeRune(chunk[at:])
		u.extend(b.paths[at:], chunk[at:], size)
		at += size
	}

	first := len(b.cuts)
	for end > start {
		p := b.paths[end-start]
		from := end - int(p.length)
		if last := len(b.cuts) - 1; p.id == u.unknown && last >= first && b.cuts[last].id == u.unknown {
			b.cuts[last].start = from // a run of unknown characters is one piece
		} else {
			b.cuts = append(b.cuts, cut{p.id, from, end})
		}
		end = from
	}
	slices.Reverse(b.cuts[first:])
}

// extend continues paths[0] with each piece that rest starts with, and with the
// unknown piece if its first character, of size bytes, is none.
func (u *unigram) extend(paths []path, rest []byte, size int) {
	sofar, known := paths[0].score, false
	n := u.pieces.root()
	for i, c := range rest {
		var found bool
		if n, found = u.pieces.child(n, c); !found {
			break
		}
		if id := n.id(); id >= 0 && int(id) < len(u.scores)/scoreSize {
			score := math.Float64frombits(binary.LittleEndian.Uint64(u.scores[int(id)*scoreSize:]))
			paths[i+1].offer(sofar+score, id, i+1)
			known = known || i+1 == size
		}
	}
	if !known {
		paths[size].offer(sofar+u.unknownScore, u.unknown, size)
	}
}
