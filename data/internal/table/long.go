package table

import (
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/sentigraph/sentigraph/data/internal/choose"
	"github.com/sentigraph/sentigraph/data/internal/source"
)

// continuedMark follows a column's heading, in a cell that has more of that column's
// text. Such cells stand after the row's last, so they stay with it when rows are sorted.
const continuedMark = " (continued): "

// SplitLong cuts each of a row's cells down to most UTF-16 units, and appends what is
// left of it in further cells. It leaves whole a cell whose heading is too long to repeat.
func SplitLong(cells []Cell, headings []string, most int) []Cell {
	for i, heading := range headings {
		if len(cells[i].Text) <= most || len(heading) > most/2 {
			continue
		}
		cells = slices.Clone(cells)
		var rest string
		cells[i].Text, rest = cutUnits(cells[i].Text, most)
		for mark := heading + continuedMark; rest != ""; {
			var part string
			part, rest = cutUnits(rest, most-len(mark))
			cells = append(cells, Cell{Text: mark + part})
		}
	}
	return cells
}

func cutUnits(s string, units int) (before, after string) {
	for i, r := range s {
		if units -= utf16.RuneLen(r); units < 0 {
			return s[:i], s[i:]
		}
	}
	return s, ""
}

// joinLong undoes [SplitLong].
func (t *opinionReader) joinLong(cells []string) []string {
	last, ok := t.columns[source.OverflowKey]
	if !ok {
		last = extent(t.headings[0].Cells) - 1
	}
	if len(cells) <= last+1 {
		return cells
	}
	parts := map[int][]string{}
	for i := last + 1; i < len(cells); i++ {
		if heading, part, found := strings.Cut(cells[i], continuedMark); found {
			if column := choose.Find(t.names[:last+1], strings.TrimSpace(heading)); column >= 0 {
				parts[column], cells[i] = append(parts[column], part), ""
			}
		}
	}
	for column, rest := range parts {
		cells[column] += strings.Join(rest, "")
	}
	return cells
}
