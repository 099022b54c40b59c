package data

import (
	"bufio"
	"bytes"
	"slices"
	"strings"
)

// layoutRows is how many rows are searched for a table's delimiter and header.
const layoutRows = 30

// findDelimiter peeks at a table's first rows. It returns the delimiter that gives
// a header with a text column or, failing that, the most rows of one width.
func findDelimiter(text *bufio.Reader, format Format, namesText func(cell string) bool) byte {
	delimiters := []byte(",;\t|")
	if format == TSV {
		delimiters = []byte("\t,;|")
	}
	best := delimiters[0]
	peekUntil(text, func(head []byte) bool {
		best = delimiters[0]
		whole := head[:bytes.LastIndexAny(head, "\r\n")+1]
		if len(whole) == 0 {
			whole = head
		}
		mostEven, seen := 0, 0
		for _, delimiter := range delimiters {
			rows := sampleRows(whole, delimiter)
			if at := namedHeader(rows, namesText); at >= 0 && lineEnd(head) < len(head) {
				best = delimiter
				return true
			}
			// Commas inside the texts of a file with tabs or semicolons are common, and
			// the reverse is not; so the later delimiters win a tie, unless the name says tabs.
			if _, even := commonWidth(rows); even > mostEven || even == mostEven && even > 0 && best == ',' {
				best, mostEven = delimiter, even
			}
			seen = max(seen, len(rows))
		}
		return seen == layoutRows
	})
	return best
}

func sampleRows(head []byte, delimiter byte) []Row {
	var rows []Row
	reader := newRowReader(bufio.NewReader(bytes.NewReader(head)), delimiter)
	for len(rows) < layoutRows {
		row, err := reader.next()
		if err != nil {
			break
		}
		rows = append(rows, row)
	}
	return rows
}

// commonWidth returns the commonest number of cells above 1, and how many rows have it.
func commonWidth(rows []Row) (width, count int) {
	counts := map[int]int{}
	for _, row := range rows {
		if n := len(row.Cells); n > 1 {
			if counts[n]++; counts[n] > count || counts[n] == count && n > width {
				width, count = n, counts[n]
			}
		}
	}
	return width, count
}

// namedHeader returns the first row that names a text column among others, and is
// fuller than the titles above it; or -1.
func namedHeader(rows []Row, namesText func(cell string) bool) int {
	fullest := 1
	for i, row := range rows {
		n := filled(row.Cells)
		if n > fullest && namesText != nil && slices.ContainsFunc(row.Cells, namesText) {
			return i
		}
		fullest = max(fullest, n)
	}
	return -1
}

// findHeader returns the place of the header among a table's first rows.
func findHeader(rows []Row, namesText func(cell string) bool) int {
	if at := namedHeader(rows, namesText); at >= 0 {
		return at
	}
	for i, row := range rows {
		if filled(row.Cells) > 1 {
			break
		}
		if slices.ContainsFunc(row.Cells, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), textKey) }) {
			return i
		}
	}
	// A first row of one cell is a title if the rest are wider, and otherwise the
	// header of a single column whose texts hold some commas.
	width, count := commonWidth(rows)
	if len(rows[0].Cells) == width || count > len(rows)/2 {
		at := slices.IndexFunc(rows, func(row Row) bool { return filled(row.Cells) > width/2 })
		if at > 0 && (len(rows[0].Cells) < width || !slices.ContainsFunc(rows[0].Cells, namesText)) {
			return at
		}
	}
	return 0
}
