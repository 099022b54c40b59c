// Package table reads and writes rows of cells, whether a delimited file or a workbook
// holds them.
//
// The first row is the header, unless it is clearly a title: up to 30 narrower rows may
// stand above it. Empty rows, repeats of the header, and the further header rows of
// Qualtrics and SurveyMonkey are left out. Under the header, a row is a text with its
// fields. In the tables that this package writes, a row is an opinion:
//
//	sent_id, holder, target, expression, polarity, intensity, confidence,
//	holder_offsets, target_offsets, expression_offsets, text, fields…, other_fields
//
// Any table with the columns polarity and expression_offsets, or polarity, expression and
// target, is read so. Neighbouring rows with one id and one text are a record, and a record
// without opinions has a row whose opinion cells are empty. A record of over 16 KiB has its
// text and fields on its first row only. other_fields is a JSON object of the fields that the
// first 1,000 records lacked, and has sentigraph_repeat if the record above has the same id and text.
//
// Offsets such as [9:12 28:34] count code points. Words that have none are looked for in the
// text, if the record has at most 64 KiB and 1,000 opinions. Where a program that saved the
// file has changed a text's line ends or its Unicode normal form, the text that fits the offsets is read.
package table

import "strings"

// A Row is the cells of one row of a table.
type Row struct {
	Line  int // where the row starts, from 1
	Cells []string

	Raw []byte // valid until the next row is read
	Err error  // why the row has no cells
	// LineEnds are those inside its cells, where each is an LF, as the file has them.
	LineEnds []string
}

// exactCells returns the cells with the line ends that the file has.
func (r Row) exactCells() []string {
	if len(r.LineEnds) == 0 {
		return r.Cells
	}
	cells, ends := make([]string, len(r.Cells)), r.LineEnds
	for i, cell := range r.Cells {
		var exact strings.Builder
		for line := range strings.Lines(cell) {
			line, ended := strings.CutSuffix(line, "\n")
			if exact.WriteString(line); ended {
				exact.WriteString(ends[0])
				ends = ends[1:]
			}
		}
		cells[i] = exact.String()
	}
	return cells
}

// Filled counts the cells that are not blank.
func Filled(cells []string) int {
	return count(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// CountOfWidth counts the rows that have so many cells.
func CountOfWidth(rows []Row, width int) int {
	return count(rows, func(row Row) bool { return len(row.Cells) == width })
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

func cellAt(cells []string, i int) string {
	if i < len(cells) {
		return cells[i]
	}
	return ""
}

// extent is the number of cells up to the last that is not blank.
func extent(cells []string) int {
	n := len(cells)
	for n > 0 && strings.TrimSpace(cells[n-1]) == "" {
		n--
	}
	return n
}
