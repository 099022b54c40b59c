package data

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// A Row is the cells of one row of a table.
type Row struct {
	Line  int // where the row starts, from 1
	Cells []string

	raw []byte // valid until the next row is read
	err error  // why the row has no cells
	// lineEnds are those inside its cells, where each is an LF, as the file has them.
	lineEnds []string
}

// exactCells returns the cells with the line ends that the file has.
func (r Row) exactCells() []string {
	if len(r.lineEnds) == 0 {
		return r.Cells
	}
	cells, ends := make([]string, len(r.Cells)), r.lineEnds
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

// Rows streams the rows of a delimited file, opened as [Open] does. The header,
// if there is one, is a row like the others, and empty rows are left out. A row
// that cannot be read is a [RecordError].
func Rows(path string) iter.Seq2[Row, error] {
	return stream(func(yield func(Row, error) bool) error {
		file, err := Open(path, "")
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // it was only read
		text := newPeeker(file)
		format, _ := FormatOf(path)
		rows := newRowReader(text, findDelimiter(text, format, nil))
		for count := 1; ; count++ {
			row, err := rows.next()
			switch {
			case err == io.EOF:
				return nil
			case err != nil:
				return fmt.Errorf("%s: %w", position(path, row.Line, 0), err)
			case row.err != nil:
				err = &RecordError{File: path, Line: row.Line, Record: count, Raw: bytes.Clone(row.raw), Err: row.err}
			}
			if !yield(row, err) {
				return nil
			}
		}
	})
}

// A rowReader feeds encoding/csv a line at a time, which lets it keep each row's
// bytes, and go on from the next line when a stray quote has swallowed many.
type rowReader struct {
	lines     lineReader
	delimiter byte
	csv       *csv.Reader
	line      int
	raw       []byte   // the lines of this row so far, each ending in LF
	lineEnds  []string // between those lines, as the file has them
	fed       int      // how much of raw the csv reader has had
	sawCells  bool
	again     []byte // lines to read again, each ending in LF
}

func newRowReader(text *bufio.Reader, delimiter byte) *rowReader {
	r := &rowReader{lines: lineReader{r: text}, delimiter: delimiter}
	r.csv = r.newCSV(r)
	return r
}

func (r *rowReader) newCSV(source io.Reader) *csv.Reader {
	reader := csv.NewReader(source)
	reader.Comma, reader.FieldsPerRecord = rune(r.delimiter), -1
	return reader
}

func (r *rowReader) addLine() error {
	var line []byte
	var err error
	before := "\n"
	if len(r.again) > 0 {
		line, r.again, _ = bytes.Cut(r.again, []byte("\n"))
	} else if line, err = r.lines.next(); err != nil {
		return err
	} else {
		before = r.lines.before
	}
	if len(r.raw) > 0 {
		r.lineEnds = append(r.lineEnds, before)
	}
	if len(r.raw)+len(line) > MaxRecordSize {
		return ErrTooLarge
	}
	r.line++
	r.raw = append(append(r.raw, line...), '\n')
	return nil
}

// Read serves the csv reader.
func (r *rowReader) Read(p []byte) (int, error) {
	if r.fed == len(r.raw) {
		if err := r.addLine(); err != nil {
			return 0, err
		}
	}
	n := copy(p, r.raw[r.fed:])
	r.fed += n
	return n, nil
}

// next returns the next row that is not empty, or io.EOF.
func (r *rowReader) next() (Row, error) {
	for {
		row, err := r.parse()
		// A table of one column spells an empty cell "".
		if err != nil || row.err != nil || filled(row.Cells) > 0 || string(row.raw) == `""` {
			return row, err
		}
	}
}

func (r *rowReader) parse() (Row, error) {
	r.raw, r.fed, r.lineEnds = r.raw[:0], 0, nil
	row := Row{Line: r.line + 1}
	if err := r.addLine(); err != nil {
		return row, err
	}
	firstEnd := len(r.raw)
	if r.raw[0] != '"' && !bytes.Contains(r.raw, []byte{r.delimiter, '"'}) && !r.csv.TrimLeadingSpace {
		row.Cells = r.split()
	} else if cells, err := r.csv.Read(); err == nil && !r.isAccident(cells) {
		row.Cells, row.lineEnds = cells, r.lineEnds
	} else if _, ok := errors.AsType[*csv.ParseError](err); !ok && err != nil {
		return row, err
	} else {
		if firstEnd < len(r.raw) {
			r.unread(firstEnd)
			r.line = row.Line
		}
		row.Cells, row.err = r.salvage(err)
	}
	if !r.sawCells && filled(row.Cells) > 1 {
		r.sawCells = true
		// A file that is typed as "id, text" has spaces that belong to no cell.
		r.csv.TrimLeadingSpace = r.delimiter != '\t' && !slices.ContainsFunc(row.Cells[1:], func(cell string) bool { return !strings.HasPrefix(cell, " ") })
	}
	row.raw = r.raw[:len(r.raw)-1]
	if err := CheckText(row.raw); err != nil {
		row.Cells, row.err = nil, err
	}
	return row, nil
}

// isAccident reports whether a quoted cell is really whole rows of a tab-separated
// file without quoting, of which one starts with a quote and a later one ends in one.
func (r *rowReader) isAccident(cells []string) bool {
	if r.delimiter != '\t' || len(cells) == 1 {
		return false
	}
	lines := 0
	for line := range bytes.Lines(r.raw) {
		if lines++; bytes.Count(line, []byte("\t")) != len(cells)-1 {
			return false
		}
	}
	return lines > 1
}

// unread gives back the lines of raw from an offset on.
func (r *rowReader) unread(offset int) {
	r.again = slices.Concat(r.raw[offset:], r.again)
	r.raw = r.raw[:offset]
}

func (r *rowReader) split() []string {
	return strings.Split(string(r.raw[:len(r.raw)-1]), string(rune(r.delimiter)))
}

// salvage reads a line whose quotes break CSV's rules, where its meaning is clear.
func (r *rowReader) salvage(cause error) ([]string, error) {
	if r.delimiter == '\t' {
		return r.split(), nil // many programs write tab-separated files without quoting
	}
	if errors.Is(cause, csv.ErrBareQuote) { // as in: 5" screen
		lazy := r.newCSV(bytes.NewReader(r.raw))
		lazy.LazyQuotes = true
		if cells, err := lazy.Read(); err == nil && !strings.HasSuffix(cells[len(cells)-1], "\n") {
			return cells, nil
		}
	}
	return nil, errors.New(`a quoted cell is not closed, or has a quote inside that is not doubled ("")`)
}

// filled counts the cells that are not blank.
func filled(cells []string) int {
	n := 0
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}
