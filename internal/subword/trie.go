package subword

import (
	"encoding/binary"
	"slices"
	"strings"
)

// A trie is a double array (Aoe 1989): a step costs one load. A node's child for
// byte c is at the node's base plus c. No two nodes share a base, so a unit's own
// label is enough to say whose child it is. The root is unit 0, and base 0 means
// no children.
type trie []byte

// A node is, from the top, 32 bits of base, 24 of id plus one, and 8 of label.
type node uint64

const (
	nodeSize = 8
	maxIDs   = 1<<24 - 1
)

func (n node) base() uint64 { return uint64(n >> 32) }

// id returns the piece that ends at the node, or -1.
func (n node) id() int32 { return int32(uint32(n)>>8) - 1 }

func (t trie) root() node { return node(binary.LittleEndian.Uint64(t)) }

func (t trie) child(n node, c byte) (node, bool) {
	at := (n.base() + uint64(c)) * nodeSize
	if at+nodeSize > uint64(len(t)) {
		return 0, false
	}
	child := node(binary.LittleEndian.Uint64(t[at:]))
	return child, byte(child) == c && child != 0
}

type entry struct {
	key string
	id  int32
}

// appendTrie appends the trie of the entries to dst. Of equal keys the last counts.
func appendTrie(dst []byte, entries []entry) []byte {
	slices.SortFunc(entries, func(a, b entry) int {
		if order := strings.Compare(a.key, b.key); order != 0 {
			return order
		}
		return int(a.id - b.id)
	})
	var b trieBuilder
	b.slots = []slot{{node: 1}} // a label of 0 would make the root every leaf's child
	b.add(0, entries, 0)
	dst = slices.Grow(dst, len(b.slots)*nodeSize)
	for _, s := range b.slots {
		dst = binary.LittleEndian.AppendUint64(dst, uint64(s.node))
	}
	return dst
}

type trieBuilder struct {
	slots []slot
	end   int // past the last slot taken
}

type slot struct {
	node node
	// skip is 0 in a free slot; in a taken one, a distance with no free slot before it.
	skip   int32
	isBase bool
}

func (b *trieBuilder) grow(size int) {
	if size > len(b.slots) {
		b.slots = append(b.slots, make([]slot, size-len(b.slots))...)
	}
}

// add fills in the node at a slot from the sorted entries that share its depth bytes.
func (b *trieBuilder) add(at int, entries []entry, depth int) {
	var id node
	for len(entries) > 0 && len(entries[0].key) == depth {
		id, entries = node(entries[0].id+1), entries[1:]
	}
	b.slots[at].node |= id << 8
	if len(entries) == 0 {
		return
	}
	labels := make([]byte, 0, 16)
	for i, e := range entries {
		if i == 0 || e.key[depth] != entries[i-1].key[depth] {
			labels = append(labels, e.key[depth])
		}
	}
	base := b.place(labels)
	b.slots[at].node |= node(base) << 32
	for _, c := range labels {
		n := 1
		for n < len(entries) && entries[n].key[depth] == c {
			n++
		}
		b.add(base+int(c), entries[:n], depth+1)
		entries = entries[n:]
	}
}

// place takes slots for the labels at the first base where they fit. It looks
// only near the end of the array, which keeps building linear.
func (b *trieBuilder) place(labels []byte) int {
	const window = 384
	first := int(labels[0])
	for at := max(b.end-window, first+1); ; at++ {
		b.grow(max(at, b.end) + 256)
		at = b.nextFree(at)
		base := at - first
		taken := func(c byte) bool { return b.slots[base+int(c)].skip != 0 }
		if b.slots[base].isBase || slices.ContainsFunc(labels[1:], taken) {
			continue
		}
		b.slots[base].isBase = true
		for _, c := range labels {
			s := &b.slots[base+int(c)]
			s.node, s.skip = node(c), 1
			b.end = max(b.end, base+int(c)+1)
		}
		return base
	}
}

func (b *trieBuilder) nextFree(at int) int {
	for b.slots[at].skip != 0 {
		s := &b.slots[at]
		s.skip += b.slots[at+int(s.skip)].skip
		at += int(s.skip)
	}
	return at
}
