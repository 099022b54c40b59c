package data

import (
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
)

const (
	polarityColumn  = "polarity"
	intensityColumn = "intensity"
)

var (
	offsetsColumns = []string{graph.Holder: "holder_offsets", graph.Target: "target_offsets", graph.Expression: "expression_offsets"}
	opinionColumns = append([]string{"holder", "target", "expression", polarityColumn, intensityColumn, confidenceKey}, offsetsColumns...)
	csvColumns     = slices.Concat([]string{idKey}, opinionColumns, []string{textKey})
)

// longRecord is the size past which a record's text and fields go on its first
// row only. Repeating them would make the output quadratic in a book's length.
const longRecord = 16 << 10

// A csvWriter writes a row an opinion.
type csvWriter struct {
	recordWriter
	csv          *csv.Writer
	rows         bytes.Buffer
	columns      *fieldColumns
	cells, tail  []string
	offsetsBytes []byte
}

func newCSVWriter(delimiter rune) func(io.Writer) Writer {
	return func(w io.Writer) Writer {
		return &sampledWriter{start: func(sample []graph.Document) Writer {
			c := &csvWriter{columns: newFieldColumns(sample, csvColumns...)}
			c.csv = csv.NewWriter(&c.rows)
			c.csv.Comma = delimiter
			header := slices.Concat(csvColumns, c.columns.headings, []string{overflowColumn})
			for i := range header {
				header[i] = inert(header[i])
			}
			c.recordWriter = recordWriter{w: w, appendRecord: c.appendRows, header: string(c.appendRow(nil, header))}
			return c
		}}
	}
}

func (c *csvWriter) appendRows(b []byte, doc *graph.Document, offsets *codePoints) ([]byte, error) {
	if len(doc.Opinions) == 0 {
		c.dropIf(true, "records without opinions")
		return b, nil
	}
	c.columns.place(doc.Fields)
	overflow, err := appendObject(nil, c.columns.overflow)
	if err != nil {
		return b, err
	}
	c.tail = append(c.tail[:0], inert(doc.Text))
	for _, value := range c.columns.values {
		c.tail = append(c.tail, inertUnlessNumber(plainValue(value)))
	}
	c.tail = append(c.tail, string(overflow))

	for i := range doc.Opinions {
		opinion := &doc.Opinions[i]
		cells := append(c.cells[:0], inertUnlessNumber(doc.ID))
		for _, role := range graph.Roles {
			cells = append(cells, inert(opinion.Span(role).Text(doc.Text)))
		}
		confidence := ""
		if opinion.Confidence > 0 {
			confidence = string(appendFloat(nil, opinion.Confidence))
		}
		cells = append(cells, opinion.Polarity.String(), opinion.Intensity.String(), confidence)
		for _, role := range graph.Roles {
			cells = append(cells, c.offsetsCell(opinion.Span(role), offsets))
		}
		c.cells = append(cells, c.tail...)
		b = c.appendRow(b, c.cells)
		if i == 0 && len(doc.Text)+fieldsSize(doc.Fields) > longRecord {
			clear(c.tail)
		}
		c.dropIf(len(opinion.Fields) > 0, "opinions' other keys")
	}
	return b, nil
}

// offsetsCell has brackets because a spreadsheet takes a bare 9:25 for a time.
func (c *csvWriter) offsetsCell(span graph.Span, offsets *codePoints) string {
	if len(span) == 0 {
		return ""
	}
	c.offsetsBytes = append(offsets.appendRanges(append(c.offsetsBytes[:0], '['), span, ':', ' '), ']')
	return string(c.offsetsBytes)
}

func (c *csvWriter) appendRow(b []byte, cells []string) []byte {
	c.rows.Reset()
	_ = c.csv.Write(cells) // it writes to memory
	c.csv.Flush()
	return append(b, c.rows.Bytes()...)
}

// inert puts an apostrophe before what a spreadsheet would run as a formula.
func inert(cell string) string {
	if start := strings.TrimLeft(cell, " \n"); start != "" && strings.IndexByte("=+-@\t\r", start[0]) >= 0 {
		return "'" + cell
	}
	return cell
}

// inertUnlessNumber lets a negative number stay a number.
func inertUnlessNumber(cell string) string {
	if strings.HasPrefix(cell, "-") && isValidNumber(cell) {
		return cell
	}
	return inert(cell)
}
