package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/choose"
	"github.com/sentigraph/sentigraph/graph"
)

// mostTitles is how many rows may stand above a header.
const mostTitles = 30

// FindHeader returns the place of the header among a table's first rows, or -1 if
// the user numbers the columns. names are the text columns that the user gave.
func FindHeader(rows []Row, names []string) int {
	if len(names) > 0 && strings.Trim(strings.Join(names, ""), "0123456789") == "" {
		return -1
	}
	header := 0
	for i, row := range rows[:min(len(rows), mostTitles)] {
		isFullest := count(rows[:i], func(above Row) bool { return Filled(above.Cells) >= max(Filled(row.Cells), 2) }) == 0
		if isFullest && slices.ContainsFunc(row.Cells, func(cell string) bool { return IsAmong(cell, names) }) {
			return i
		}
		if !slices.ContainsFunc(rows[:i], func(above Row) bool { return !isTitle(above, rows[i:]) }) {
			header = i
		}
	}
	return header
}

// IsAmong reports whether a cell spells one of the names.
func IsAmong(cell string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return choose.Spells(cell, name) })
}

// loneHeaders are the headers of a single column that are too unlike a record to doubt.
var loneHeaders = []string{"text", "review"}

// isTitle reports whether a row is clearly a title over a table, whose first row
// would then be the header.
func isTitle(row Row, table []Row) bool {
	header := table[0].Cells
	hasKey := slices.ContainsFunc(header, choose.IsKeyName)
	switch {
	case row.Err != nil || table[0].Err != nil:
		return false
	case Filled(header) == 1: // a table of one column
		return Filled(row.Cells) == 1 && IsAmong(header[0], loneHeaders) && !choose.IsKeyName(row.Cells[0])
	case extent(row.Cells) >= extent(header), Filled(row.Cells) >= Filled(header), !hasKey && slices.ContainsFunc(header, choose.IsNumeral):
		return false
	case Filled(row.Cells) > 1: // as in "Exported:", "2024-03-01"
		isNote := slices.ContainsFunc(row.Cells, choose.IsNumeral) || strings.HasSuffix(strings.TrimSpace(row.Cells[0]), ":")
		return (hasKey || isNote) && !slices.ContainsFunc(row.Cells, choose.IsKeyName)
	case !hasKey && (isOneColumn(table[1:]) || len(row.Cells) == 1 && IsAmong(row.Cells[0], loneHeaders)):
		return false // the wider row has a note beside it, or a comma in its text
	case len(row.Cells) > 1 || table[0].Raw == nil:
		return true // a spreadsheet has kept the cells apart
	case strings.HasPrefix(header[1], " "): // one cell may also head a single column, whose texts have commas in them
		return hasKey && isRegular(table)
	}
	return hasKey || isRegular(table)
}

// isOneColumn reports whether most rows have at most one value.
func isOneColumn(rows []Row) bool {
	return len(rows) == 0 || 2*count(rows, func(row Row) bool { return Filled(row.Cells) > 1 }) < len(rows)
}

// isRegular reports whether over two thirds of the rows are as wide as the first.
func isRegular(rows []Row) bool { return 3*CountOfWidth(rows, len(rows[0].Cells)) > 2*len(rows) }

// isImportRow is true of the row of JSON that Qualtrics puts under its header.
func isImportRow(row Row) bool { return strings.HasPrefix(cellAt(row.Cells, 0), `{"ImportId"`) }

// countSurveyHeadings returns how many of the rows under a header are further rows
// of it: Qualtrics has the questions and their import ids there, and SurveyMonkey
// the kinds of answer.
func countSurveyHeadings(header []string, rows []Row) int {
	if i := slices.IndexFunc(rows[:min(len(rows), 2)], isImportRow); i >= 0 {
		return i + 1
	}
	if len(rows) == 0 {
		return 0
	}
	for i, cell := range rows[0].Cells {
		name := cellAt(header, i)
		isQualtrics := (name == "StartDate" || name == "ResponseId") && strings.EqualFold(strings.ReplaceAll(cell, " ", ""), name)
		if isQualtrics || cell == "Open-Ended Response" || name == "Respondent ID" && cell == "" && slices.Contains(rows[0].Cells, "Response") {
			return 1
		}
	}
	return 0
}

// columnNames gives each column a name of its own.
func columnNames(header []string) []graph.Field {
	names, seen := make([]graph.Field, len(header)), map[string]int{}
	for i, cell := range header {
		name := cmp.Or(strings.TrimSpace(cell), unnamedColumn(i))
		for base := name; seen[name] > 0; {
			seen[base]++
			name = base + "_" + strconv.Itoa(seen[base])
		}
		seen[name]++
		names[i].Name = name
	}
	return names
}

func unnamedColumn(i int) string { return "column_" + strconv.Itoa(i+1) }
