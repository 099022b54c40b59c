// Package delimited reads and writes tables as CSV (RFC 4180) and its relatives.
//
// The delimiter is the comma, semicolon, tab or bar that gives the most rows the header's
// width. If the header has a space after each delimiter, such spaces are dropped throughout.
// Lines end in LF, CRLF or CR. A quote inside an unquoted cell is text, as are a tab-separated
// file's quotes where they break the rules. A row with more cells than the header, a quote that
// is never closed, and Spark's \" for a quote are errors of their row.
//
// Written files are UTF-8 without a byte-order mark. A cell that starts with =, +, - or @ gets
// an apostrophe, so that no spreadsheet runs it, unless it is a negative number in an id or a field.
package delimited

import (
	"bufio"
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/sentigraph/sentigraph/data/internal/choose"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/data/internal/table"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// Read reads a table whose delimiter, if nothing says otherwise, is the usual one.
func Read(file *source.File, usual byte) error {
	delimiter := findDelimiter(file, usual)
	t, err := table.Open(file, newRowReader(file.Text, delimiter).next, delimiter)
	if err != nil {
		return err
	}
	return t.Read()
}

// Rows returns a function that gives each row that is not empty, then io.EOF.
func Rows(text *bufio.Reader, usual byte) func() (table.Row, error) {
	file := &source.File{Text: text}
	file.TextFields = []string{"1"} // no row is a header
	return newRowReader(text, findDelimiter(file, usual)).next
}

// findDelimiter returns the delimiter that gives the most rows the header's width.
func findDelimiter(file *source.File, usual byte) (best byte) {
	textfile.PeekUntil(file.Text, func(head []byte) bool {
		var fit fitness
		best, fit = bestDelimiter(head[:bytes.LastIndexAny(head, "\r\n")+1], usual, file.TextFields)
		return fit.rows >= choose.SampleRecords || file.Live && fit.named
	})
	if head, _ := file.Text.Peek(file.Text.Buffered()); textfile.LineEnd(head) == len(head) {
		best, _ = bestDelimiter(head, usual, file.TextFields) // the file has one line
	}
	return best
}

// A fitness says how well a delimiter splits a table's first rows.
type fitness struct {
	rows  int  // that are as wide as the header, if that has several cells
	named bool // the header has the usual name of a text or an id, or the user's
}

func bestDelimiter(head []byte, usual byte, names []string) (best byte, most fitness) {
	best = usual
	for _, delimiter := range append([]byte{usual}, strings.Replace(",;\t|", string(rune(usual)), "", 1)...) {
		if bytes.IndexByte(head, delimiter) < 0 {
			continue
		}
		fit := measure(head, delimiter, names)
		// Commas inside the texts of a file with tabs or semicolons are common, and the
		// reverse is not; so a comma loses a tie.
		isBetter := fit.rows > most.rows || fit.rows == most.rows && fit.rows > 0 && best == ','
		if fit.named != most.named {
			isBetter = fit.named
		}
		if isBetter {
			best, most = delimiter, fit
		}
	}
	return best, most
}

func measure(head []byte, delimiter byte, names []string) (fit fitness) {
	var rows []table.Row
	reader := newRowReader(bufio.NewReader(bytes.NewReader(head)), delimiter)
	for len(rows) <= choose.SampleRecords {
		row, err := reader.next()
		if err == source.ErrTooWide {
			return fitness{rows: choose.SampleRecords} // reading it will say so
		}
		if err != nil {
			break
		}
		rows = append(rows, row)
	}
	at := table.FindHeader(rows, names)
	if at < 0 || len(rows) == 0 {
		_, fit.rows = table.CommonWidth(rows)
		return fit
	}
	header := rows[at].Cells
	if len(header) < 2 {
		return fit
	}
	fit.named = table.Filled(header) > 1 && slices.ContainsFunc(header, func(cell string) bool {
		return choose.IsKeyName(cell) || table.IsAmong(cell, names)
	})
	fit.rows = table.CountOfWidth(rows[at:], len(header))
	return fit
}

// IsHeaderLine reports whether a line is bare names between delimiters, one of them
// a text's. Prose has spaces after its commas, longer clauses or other punctuation.
// Where plain text is expected, the line also needs tabs, as spreadsheets save it, or an id.
func IsHeaderLine(line string, expectText bool) bool {
	const mostSpaces = 3
	cells := strings.FieldsFunc(strings.ReplaceAll(line, `"`, ""), func(r rune) bool { return strings.ContainsRune(",;\t|", r) })
	isProse := func(cell string) bool {
		return cell[0] == ' ' || strings.Count(cell, " ") > mostSpaces || strings.HasSuffix(cell, ".") ||
			strings.ContainsFunc(cell, func(r rune) bool { return unicode.IsPunct(r) && !strings.ContainsRune("_-./()#:", r) })
	}
	namesText := func(cell string) bool { return !strings.Contains(cell, " ") && choose.IsTextName(cell) }
	if expectText && !strings.Contains(line, "\t") && !slices.ContainsFunc(cells, func(cell string) bool { return table.IsAmong(cell, []string{"id", source.IDKey}) }) {
		return false
	}
	isOurs := len(cells) > len(table.Columns) && slices.Equal(cells[:len(table.Columns)], table.Columns) // whatever its fields are called
	return isOurs || len(cells) > 1 && slices.ContainsFunc(cells, namesText) && !slices.ContainsFunc(cells, isProse)
}
