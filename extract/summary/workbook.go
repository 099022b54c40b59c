package summary

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// WriteWorkbook writes an Excel workbook with a sheet for each table that applies.
// Texts are cells of text, and so never formulas.
func (s *Summary) WriteWorkbook(w io.Writer) (err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	if err := book.SetSheetName(book.GetSheetName(0), string(Tables()[0])); err != nil {
		return err
	}
	for _, t := range Tables() {
		if t == ChangeTable && s.Comparison == nil || (t == GroupTable || t == SliceTable) && s.Groups == nil {
			continue
		}
		if err := writeSheet(book, string(t), s.tableWriter(t)); err != nil {
			return fmt.Errorf("sheet %s: %w", t, err)
		}
	}
	return book.Write(w)
}

func writeSheet(book *excelize.File, name string, write func(rowSink)) error {
	const percentage = 10 // the built-in format 0.00%
	bold, boldErr := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	share, shareErr := book.NewStyle(&excelize.Style{NumFmt: percentage})
	_, newErr := book.NewSheet(name)
	sheet, err := book.NewStreamWriter(name)
	if err = cmp.Or(boldErr, shareErr, newErr, err); err != nil {
		return err
	}
	rows := 0
	write(func(cells ...any) {
		if rows++; rows == 1 {
			err = layOutSheet(sheet, cells)
		}
		if err != nil {
			return
		}
		if rows > excelize.TotalRows {
			err = errors.New("a sheet has room for 1,048,576 rows: write CSV")
			return
		}
		cells = slices.Clone(cells)
		for i, cell := range cells {
			if text, ok := cell.(string); ok && len(text) > excelize.TotalCellChars {
				cells[i] = text[:runeStart(text, excelize.TotalCellChars-1)] + "…" // the library would cut it without a mark
			}
			if x, ok := cell.(fraction); ok {
				cells[i] = excelize.Cell{StyleID: share, Value: float64(x)}
			} else if rows == 1 {
				cells[i] = excelize.Cell{StyleID: bold, Value: cells[i]}
			}
		}
		err = sheet.SetRow(fmt.Sprint("A", rows), cells)
	})
	return cmp.Or(err, sheet.Flush())
}

// layOutSheet keeps the header in view, and widens the columns of words.
func layOutSheet(sheet *excelize.StreamWriter, header []any) error {
	for i, cell := range header {
		name := fmt.Sprint(cell)
		width := min(max(len(name)+3, 14), 40)
		if strings.HasSuffix(name, "quote") || name == "value" {
			width = 80
		} else if slices.Contains([]string{"issue", "aspect", "wordings", "targets", "praise", "complaints", "figure"}, name) {
			width = 36
		}
		if err := sheet.SetColWidth(i+1, i+1, float64(width)); err != nil {
			return err
		}
	}
	return sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
}
