package labelstudio

import (
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/regions"
)

// A counting is a way to count a text's offsets. Label Studio's own is code points,
// but tasks from some versions and scripts count as a browser does.
type counting struct{ utf16, crlfAsOne bool }

// codePointsAt returns the code point at each offset, or -1 inside a character.
func (c counting) codePointsAt(text string) []int {
	var points []int
	point := 0
	for i, r := range text {
		if !c.crlfAsOne || r != '\n' || i == 0 || text[i-1] != '\r' {
			points = append(points, point)
		}
		if c.utf16 && utf16.RuneLen(r) == 2 {
			points = append(points, -1)
		}
		point++
	}
	return append(points, point)
}

// fitOffsets converts the regions to code points, from the counting in which all of
// them have the text that they quote. If there is none, those that do not are marked.
func fitOffsets(offsets *codepoint.Index, nodes []*regions.Node) {
	pieces := make([]regions.Piece, len(nodes))
	for i, n := range nodes {
		pieces[i] = n.Pieces[0]
	}
	isMisplaced := func(p regions.Piece) bool { return p.Quote != "" && !fits(offsets, p) }
	for _, c := range [...]counting{{utf16: true}, {crlfAsOne: true}, {utf16: true, crlfAsOne: true}} {
		if !slices.ContainsFunc(pieces, isMisplaced) {
			break
		}
		if moved := c.convert(offsets.Text, pieces); moved != nil && !slices.ContainsFunc(moved, isMisplaced) {
			pieces = moved
		}
	}
	for i, p := range pieces {
		p.Misplaced = isMisplaced(p)
		if !p.Misplaced {
			p.Quote = "" // it has been checked
		}
		nodes[i].Pieces[0] = p
	}
}

// convert returns nil if a piece lies outside the text.
func (c counting) convert(text string, pieces []regions.Piece) []regions.Piece {
	points, moved := c.codePointsAt(text), slices.Clone(pieces)
	for i, p := range pieces {
		if min(p.Start, p.End) < 0 || max(p.Start, p.End) >= len(points) {
			return nil
		}
		moved[i].Start, moved[i].End = points[p.Start], points[p.End]
	}
	return moved
}

// fits allows for the \n that Label Studio spells each line end with in a quote.
func fits(offsets *codepoint.Index, p regions.Piece) bool {
	if p.Start < 0 || p.Start >= p.End || p.End > offsets.Count() {
		return false
	}
	found := offsets.Text[offsets.ToByte(p.Start):offsets.ToByte(p.End)]
	words := func(s string) []string { return strings.Fields(strings.ReplaceAll(s, `\n`, " ")) }
	return found == p.Quote || slices.Equal(words(found), words(p.Quote))
}
