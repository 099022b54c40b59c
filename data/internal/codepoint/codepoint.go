// Package codepoint converts the offsets in files to those in the program.
package codepoint

import (
	"slices"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/graph"
)

// An Index converts between the byte and code point offsets of one text. It
// indexes the text once, when first asked, so many spans cost no more passes.
type Index struct {
	Text    string
	indexed bool
	starts  []int32 // each code point's first byte, then len(text); empty for ASCII

	recounted bool
	countings []Counting
}

// Reset points the index at another text.
func (c *Index) Reset(text string) { *c = Index{Text: text, starts: c.starts} }

func (c *Index) isASCII() bool {
	if !c.indexed {
		c.indexed = true
		c.starts = c.starts[:0]
		if count := utf8.RuneCountInString(c.Text); count < len(c.Text) {
			c.starts = slices.Grow(c.starts, count+1)
			for i := range c.Text {
				c.starts = append(c.starts, int32(i))
			}
			c.starts = append(c.starts, int32(len(c.Text)))
		}
	}
	return len(c.starts) == 0
}

// Count returns the number of code points in the text.
func (c *Index) Count() int { return c.FromByte(len(c.Text)) }

// ToByte takes a code point from 0 to Count.
func (c *Index) ToByte(point int) int {
	if c.isASCII() {
		return point
	}
	return int(c.starts[point])
}

// FromByte takes the offset of a character, or of the end.
func (c *Index) FromByte(offset int) int {
	if c.isASCII() {
		return offset
	}
	point, _ := slices.BinarySearch(c.starts, int32(offset))
	return point
}

// AppendRange appends a fragment's start and end in code points, with a mark between.
func (c *Index) AppendRange(b []byte, f graph.Fragment, between byte) []byte {
	return rawjson.AppendInt(append(rawjson.AppendInt(b, c.FromByte(f.Start)), between), c.FromByte(f.End))
}

// AppendRanges appends a span's ranges, with a separator between them.
func (c *Index) AppendRanges(b []byte, span graph.Span, between, separator byte) []byte {
	for i, f := range span {
		if i > 0 {
			b = append(b, separator)
		}
		b = c.AppendRange(b, f, between)
	}
	return b
}
