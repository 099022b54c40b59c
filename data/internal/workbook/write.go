package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/sentigraph/sentigraph/data/internal/labelcolumns"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/table"
)

// What a sheet holds. A cell's length is in UTF-16 units.
const (
	maxRows       = 1 << 20
	maxCellLength = 32767
	// exactDigits is the precision of a spreadsheet's numbers.
	exactDigits = 15
)

const (
	schemas     = "http://schemas.openxmlformats.org/"
	mainSchema  = schemas + "spreadsheetml/2006/main"
	relations   = schemas + "officeDocument/2006/relationships"
	contentType = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

// parts are the workbook's files in their order. The sheet is last, and is left open.
// Style 1 is text (format 49), and the header stays in view.
var parts = [...]struct{ name, content string }{
	{"[Content_Types].xml", `<Types xmlns="` + schemas + `package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Override PartName="/xl/workbook.xml" ContentType="` + contentType + `sheet.main+xml"/>` +
		`<Override PartName="/xl/styles.xml" ContentType="` + contentType + `styles+xml"/>` +
		`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + contentType + `worksheet+xml"/></Types>`},
	{"_rels/.rels", `<Relationships xmlns="` + schemas + `package/2006/relationships">` +
		`<Relationship Id="rId1" Type="` + relations + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`},
	{"xl/workbook.xml", `<workbook xmlns="` + mainSchema + `" xmlns:r="` + relations + `">` +
		`<sheets><sheet name="opinions" sheetId="1" r:id="rId1"/></sheets></workbook>`},
	{"xl/_rels/workbook.xml.rels", `<Relationships xmlns="` + schemas + `package/2006/relationships">` +
		`<Relationship Id="rId1" Type="` + relations + `/worksheet" Target="worksheets/sheet1.xml"/>` +
		`<Relationship Id="rId2" Type="` + relations + `/styles" Target="styles.xml"/></Relationships>`},
	{"xl/styles.xml", `<styleSheet xmlns="` + mainSchema + `">` +
		`<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>` +
		`<cellXfs count="2"><xf numFmtId="0" xfId="0"/><xf numFmtId="49" xfId="0" applyNumberFormat="1"/></cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`},
	{"xl/worksheets/sheet1.xml", `<worksheet xmlns="` + mainSchema + `">` +
		`<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>` +
		`<cols><col min="1" max="10" width="18" customWidth="1" style="1"/><col min="11" max="11" width="80" customWidth="1" style="1"/></cols><sheetData>`},
}

// A rowWriter streams a sheet into the archive. Excelize's writer would hold the
// archive in memory and the rows in a temporary file, and cut long cells short.
type rowWriter struct {
	archive  *zip.Writer
	sheet    io.Writer // nil before the first row
	rows     int
	headings []string
	columns  []string // their letters
	buffer   bytes.Buffer
}

// NewWriter returns a writer of a row an opinion.
func NewWriter(w io.Writer) sink.Writer {
	return labelcolumns.NewWriter(&rowWriter{archive: zip.NewWriter(w)})
}

func (w *rowWriter) start(header []table.Cell) (err error) {
	for _, cell := range header {
		w.headings = append(w.headings, cell.Text)
	}
	for _, part := range parts {
		if w.sheet, err = w.archive.Create(part.name); err != nil {
			return err
		}
		if _, err := io.WriteString(w.sheet, xml.Header+part.content); err != nil {
			return err
		}
	}
	return nil
}

func (w *rowWriter) WriteRow(cells []table.Cell) error {
	if w.rows == 0 {
		if err := w.start(cells); err != nil {
			return err
		}
	}
	w.rows++
	if w.rows > maxRows {
		return errors.New("a sheet has room for 1,048,576 rows: write CSV")
	}
	cells = table.SplitLong(cells, w.headings, maxCellLength)
	for len(w.columns) < len(cells) {
		letters, err := excelize.ColumnNumberToName(len(w.columns) + 1)
		if err != nil {
			return err
		}
		w.columns = append(w.columns, letters)
	}
	b := &w.buffer
	b.Reset()
	fmt.Fprintf(b, `<row r="%d">`, w.rows)
	for i, cell := range cells {
		switch {
		case cell.Text == "":
		case cell.Kind == table.Number && isExact(cell.Text):
			fmt.Fprintf(b, `<c r="%s%d"><v>%s</v></c>`, w.columns[i], w.rows, cell.Text)
		case len(cell.Text) > maxCellLength && len(utf16.Encode([]rune(cell.Text))) > maxCellLength:
			return errors.New("a field's name is too long for a workbook's cell: write CSV")
		default:
			fmt.Fprintf(b, `<c r="%s%d" s="1" t="inlineStr"><is><t xml:space="preserve">`, w.columns[i], w.rows)
			_ = xml.EscapeText(b, []byte(escapeControls(cell.Text))) // it writes to memory
			b.WriteString(`</t></is></c>`)
		}
	}
	b.WriteString("</row>")
	_, err := w.sheet.Write(b.Bytes())
	return err
}

func isExact(number string) bool {
	return len(number) <= exactDigits && !strings.ContainsAny(number, "eE")
}

// unwritable matches the characters that XML has no place for, and text that looks
// like the _x0001_ which stands for one in a workbook.
var unwritable = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]|_x[[:xdigit:]]{4}`)

func escapeControls(text string) string {
	return unwritable.ReplaceAllStringFunc(text, func(match string) string {
		first, size := utf8.DecodeRuneInString(match)
		return fmt.Sprintf("_x%04X_%s", first, match[size:])
	})
}

func (w *rowWriter) Flush() error { return nil }

func (w *rowWriter) Close() error {
	if _, err := io.WriteString(w.sheet, "</sheetData></worksheet>"); err != nil {
		return err
	}
	return w.archive.Close()
}
