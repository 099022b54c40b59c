// Package terminal lines up users' text, and keeps a terminal from obeying it.
package terminal

import (
	"strings"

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
	return strings.Map(replaceCommand, s)
}

// Align makes lines of rows. sides has an l or an r for each column.
func Align(rows [][]string, sides string) string {
	widths := make([]int, len(sides))
	for _, row := range rows {
		for i, cell := range row {
			if i < len(row)-1 || sides[i] == 'r' { // nothing follows the last cell
				widths[i] = max(widths[i], uniseg.StringWidth(cell))
			}
		}
	}
	var b strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			if pad := strings.Repeat(" ", max(widths[i]-uniseg.StringWidth(cell), 0)); sides[i] == 'r' {
				line += pad + cell + "  "
			} else {
				line += cell + pad + "  "
			}
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}

// AlignTabs is [Align] for lines of tab-separated cells, all set to the left.
func AlignTabs(lines string) string {
	var rows [][]string
	width := 0
	for line := range strings.Lines(lines) {
		cells := strings.Split(strings.Map(replaceCommand, strings.TrimSuffix(line, "\n")), "\t")
		rows, width = append(rows, cells), max(width, len(cells))
	}
	return Align(rows, strings.Repeat("l", width))
}
