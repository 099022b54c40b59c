// Package table lines up users' text for a terminal.
package table

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// Cell puts s on one line of at most some columns, with nothing in it that a
// terminal would obey.
func Cell(s string, columns int) string {
	var b strings.Builder
	s = strings.Join(strings.Fields(s), " ")
	if uniseg.StringWidth(s) > columns {
		for g := uniseg.NewGraphemes(s); g.Next() && g.Width() < columns; columns -= g.Width() {
			b.WriteString(g.Str())
		}
		s = b.String() + "…"
	}
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// Align makes lines of rows. sides has an l or an r for each column.
func Align(rows [][]string, sides string) string {
	widths := make([]int, len(sides))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			if pad := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)); sides[i] == 'r' {
				line += pad + cell + "  "
			} else {
				line += cell + pad + "  "
			}
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}
