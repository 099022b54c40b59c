package codepoint

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Counting has the code point at each offset of another way to count a text, or -1
// inside a character.
type Counting []int32

// Convert returns the code point at an offset, or -1 if there is none.
func (c Counting) Convert(offset int) int {
	if offset < 0 || offset >= len(c) {
		return -1
	}
	return int(c[offset])
}

// A rewriting gives what stood in a character's place when the offsets were counted.
type rewriting func(character string) string

func replacing(now, before string) rewriting {
	return func(character string) string {
		if character == now {
			return before
		}
		return character
	}
}

func inUTF16(character string) string {
	return strings.Repeat(" ", len(utf16.Encode([]rune(character))))
}

var (
	withLF      = replacing("\r\n", "\n")
	withoutMark = replacing("\ufeff", "")

	// otherCounts are a browser's, and those from before an editor changed the text's
	// line ends, added a byte-order mark, or composed or decomposed its accents.
	otherCounts = [][]rewriting{
		{inUTF16}, {withLF}, {withLF, inUTF16}, {replacing("\n", "\r\n")},
		{withoutMark}, {withoutMark, withLF}, {norm.NFC.String}, {norm.NFD.String},
	}
)

// mostRecounted bounds the bytes of a text, since each counting takes four times as many.
const mostRecounted = 1 << 20

// Countings returns the other ways in which a file may have counted the text's offsets.
// Only a span's quoted words can show that it did.
func (c *Index) Countings() []Counting {
	if c.recounted || len(c.Text) > mostRecounted {
		return c.countings
	}
	c.recounted = true
	if c.isASCII() && !strings.Contains(c.Text, "\n") {
		return nil
	}
	for _, rewritings := range otherCounts {
		if counting := recount(c.Text, rewritings); len(counting) != c.Count()+1 {
			c.countings = append(c.countings, counting)
		}
	}
	return c.countings
}

func recount(text string, rewritings []rewriting) (counting Counting) {
	var point int32
	for text != "" {
		size := max(norm.NFC.NextBoundaryInString(text, true), 1) // a letter with its accents
		if strings.HasPrefix(text, "\r\n") {
			size = 2
		}
		counted := text[:size]
		for _, rewrite := range rewritings {
			counted = rewrite(counted)
		}
		if width := utf8.RuneCountInString(counted); width > 0 {
			counting = append(append(counting, point), slices.Repeat(Counting{-1}, width-1)...)
		}
		point, text = point+int32(utf8.RuneCountInString(text[:size])), text[size:]
	}
	return append(counting, point)
}

// Slice returns the text of the code points [start, end), which is empty unless they
// run forwards inside it.
func (c *Index) Slice(start, end int) string {
	if start < 0 || start >= end || end > c.Count() {
		return ""
	}
	return c.Text[c.ToByte(start):c.ToByte(end)]
}

// Same reports whether two texts differ at most in how their accents are encoded.
func Same(a, b string) bool {
	const mostGrowth = 4 // of a text's bytes when it is decomposed; so a short quote costs little
	return a == b || max(len(a), len(b)) <= mostGrowth*min(len(a), len(b)) && norm.NFC.String(a) == norm.NFC.String(b)
}
