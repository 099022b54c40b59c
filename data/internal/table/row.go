// Package table reads and writes rows of cells, whether a delimited file or a workbook
// holds them.
//
// The first row is the header, unless it is clearly a title. Under it, a row is a text
// with its fields. In the tables that this package writes, a row is an opinion:
//
//	sent_id, holder, target, expression, polarity, intensity, confidence,
//	holder_offsets, target_offsets, expression_offsets, text, fields…, other_fields
//
// Neighbouring rows with one id and one text are a record, and a record without
// opinions has a row whose opinion cells are empty. Offsets such as [9:12 28:34] count
// code points. Words that have none are looked for in the text.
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
	n := 0
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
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
