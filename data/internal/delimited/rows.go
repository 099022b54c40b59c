package delimited

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/data/internal/table"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// A rowReader feeds encoding/csv a line at a time, which lets it keep each row's
// bytes, and go on from the next line when a stray quote has swallowed many.
type rowReader struct {
	lines     textfile.Lines
	delimiter byte
	csv       *csv.Reader
	line      int
	raw       []byte   // the lines of this row so far, each ending in LF
	lineEnds  []string // between those lines, as the file has them
	fed       int      // how much of raw the csv reader has had
	width     widthCounter
	sawCells  bool
	again     []byte // lines to read again, each ending in LF
}

func newRowReader(text *bufio.Reader, delimiter byte) *rowReader {
	r := &rowReader{lines: textfile.Lines{Reader: text, Limit: source.MaxRecordSize}, delimiter: delimiter}
	r.csv = r.newCSV(r)
	return r
}

func (r *rowReader) newCSV(lines io.Reader) *csv.Reader {
	reader := csv.NewReader(lines)
	reader.Comma, reader.FieldsPerRecord = rune(r.delimiter), -1
	return reader
}

func (r *rowReader) addLine() error {
	var line []byte
	var err error
	before := "\n"
	if len(r.again) > 0 {
		line, r.again, _ = bytes.Cut(r.again, []byte("\n"))
	} else if line, err = r.lines.Next(); err == textfile.ErrLongLine {
		return source.ErrTooLarge
	} else if err != nil {
		return err
	} else {
		before = r.lines.Before
	}
	if len(r.raw) > 0 {
		r.lineEnds = append(r.lineEnds, before)
	}
	if len(r.raw)+len(line) > source.MaxRecordSize {
		return source.ErrTooLarge
	}
	r.line++
	r.raw = append(append(r.raw, line...), '\n')
	if len(r.raw) > source.MaxColumns && r.width.add(r.raw, r.delimiter) > source.MaxColumns {
		return source.ErrTooWide
	}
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
func (r *rowReader) next() (table.Row, error) {
	for {
		row, err := r.parse()
		// A table of one column spells an empty cell "".
		if err != nil || row.Err != nil || table.Filled(row.Cells) > 0 || string(row.Raw) == `""` {
			return row, err
		}
	}
}

func (r *rowReader) parse() (table.Row, error) {
	r.raw, r.fed, r.lineEnds, r.width = r.raw[:0], 0, nil, widthCounter{}
	row := table.Row{Line: r.line + 1}
	if err := r.addLine(); err != nil {
		return row, err
	}
	firstEnd := len(r.raw)
	if r.raw[0] != '"' && !bytes.Contains(r.raw, []byte{r.delimiter, '"'}) && !r.csv.TrimLeadingSpace {
		row.Cells = r.split()
	} else if cells, err := r.csv.Read(); err == nil && !r.isAccident(cells) {
		row.Cells, row.LineEnds = cells, r.lineEnds
	} else if _, ok := errors.AsType[*csv.ParseError](err); !ok && err != nil {
		return row, err
	} else {
		if firstEnd < len(r.raw) {
			r.unread(firstEnd)
			r.line = row.Line
		}
		row.Cells, row.Err = r.salvage(err)
	}
	if len(row.Cells) > source.MaxColumns {
		return row, source.ErrTooWide
	}
	if !r.sawCells && table.Filled(row.Cells) > 1 {
		r.sawCells = true
		// A file that is typed as "id, text" has spaces that belong to no cell.
		r.csv.TrimLeadingSpace = r.delimiter != '\t' && !slices.ContainsFunc(row.Cells[1:], func(cell string) bool { return !strings.HasPrefix(cell, " ") })
	}
	row.Raw = r.raw[:len(r.raw)-1]
	if err := textfile.Check(row.Raw); err != nil {
		row.Cells, row.Err = nil, err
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
		lines++
		if bytes.Count(line, []byte("\t")) != len(cells)-1 {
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
	return strings.SplitN(string(r.raw[:len(r.raw)-1]), string(rune(r.delimiter)), source.MaxColumns+1)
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
	if bytes.Contains(r.raw, []byte(`\"`)) {
		return nil, errors.New(`a quote has a backslash before it (\"), where CSV doubles it (""): in Spark, write with the option escape='"'`)
	}
	return nil, errors.New(`a quoted cell is not closed, or has a quote inside that is not doubled ("")`)
}

// A widthCounter counts a long row's cells before the csv reader, which has no
// limit, makes room for them.
type widthCounter struct {
	seen, delimiters int
	quoted           bool
}

// add goes on through the row so far, and returns its number of cells.
func (w *widthCounter) add(row []byte, delimiter byte) int {
	for ; w.seen < len(row) && w.delimiters < source.MaxColumns; w.seen++ {
		switch c := row[w.seen]; {
		case c == '"':
			// Outside quotes, one opens a cell or is the second of a doubled pair.
			w.quoted = !w.quoted && (w.seen == 0 || row[w.seen-1] == delimiter || row[w.seen-1] == '"')
		case c == delimiter && !w.quoted:
			w.delimiters++
		}
	}
	return w.delimiters + 1
}
