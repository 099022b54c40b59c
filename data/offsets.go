package data

import (
	"slices"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/graph"
)

// codePoints converts between the byte and code point offsets of one text. It
// indexes the text once, when first asked, so many spans cost no more passes.
type codePoints struct {
	text    string
	indexed bool
	starts  []int32 // each code point's first byte, then len(text); empty for ASCII
}

func (c *codePoints) reset(text string) { c.text, c.indexed = text, false }

func (c *codePoints) isASCII() bool {
	if !c.indexed {
		c.indexed = true
		c.starts = c.starts[:0]
		if count := utf8.RuneCountInString(c.text); count < len(c.text) {
			c.starts = slices.Grow(c.starts, count+1)
			for i := range c.text {
				c.starts = append(c.starts, int32(i))
			}
			c.starts = append(c.starts, int32(len(c.text)))
		}
	}
	return len(c.starts) == 0
}

func (c *codePoints) count() int { return c.fromByte(len(c.text)) }

func (c *codePoints) toByte(point int) int {
	if c.isASCII() {
		return point
	}
	return int(c.starts[point])
}

func (c *codePoints) fromByte(offset int) int {
	if c.isASCII() {
		return offset
	}
	point, _ := slices.BinarySearch(c.starts, int32(offset))
	return point
}

// appendRange appends a fragment's start and end in code points, with a mark between.
func (c *codePoints) appendRange(b []byte, f graph.Fragment, between byte) []byte {
	return appendInt(append(appendInt(b, c.fromByte(f.Start)), between), c.fromByte(f.End))
}

func (c *codePoints) appendRanges(b []byte, span graph.Span, between, separator byte) []byte {
	for i, f := range span {
		if i > 0 {
			b = append(b, separator)
		}
		b = c.appendRange(b, f, between)
	}
	return b
}
