package labelstudio

import (
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/regions"
)

// fitOffsets converts the regions to code points, from the counting in which all of
// them have the text that they quote. If there is none, those that do not are marked.
// Label Studio's own is code points, but some versions and scripts count as a browser does.
func fitOffsets(offsets *codepoint.Index, nodes []*regions.Node) {
	pieces := make([]regions.Piece, len(nodes))
	for i, n := range nodes {
		pieces[i] = n.Pieces[0]
	}
	isMisplaced := func(p regions.Piece) bool { return p.Quote != "" && !fits(offsets, p) }
	if slices.ContainsFunc(pieces, isMisplaced) {
		for _, c := range offsets.Countings() {
			if moved := convert(c, pieces); moved != nil && !slices.ContainsFunc(moved, isMisplaced) {
				pieces = moved
				break
			}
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

// convert returns nil if a piece does not lie on the text's characters.
func convert(c codepoint.Counting, pieces []regions.Piece) []regions.Piece {
	moved := slices.Clone(pieces)
	for i, p := range pieces {
		moved[i].Start, moved[i].End = c.Convert(p.Start), c.Convert(p.End)
		if min(moved[i].Start, moved[i].End) < 0 {
			return nil
		}
	}
	return moved
}

// fits allows for the \n that Label Studio spells each line end with in a quote.
func fits(offsets *codepoint.Index, p regions.Piece) bool {
	found := offsets.Slice(p.Start, p.End)
	words := func(s string) []string { return strings.Fields(strings.ReplaceAll(s, `\n`, " ")) }
	return found == p.Quote || found != "" && slices.EqualFunc(words(found), words(p.Quote), codepoint.Same)
}
