package workbook

import (
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/sentigraph/sentigraph/data/internal/source"
)

const isoDate = "yyyy-mm-dd"

// shortDateID is the built-in format that the library shows in ShortDatePattern.
const shortDateID = 14

// literals are the parts of a number format that are not codes: "text", [Red] and \x.
var literals = regexp.MustCompile(`"[^"]*"|\[[^]]*]|\\.`)

// showDatesInISO changes the workbook's date formats, since 01/03/2024 does not say
// which is the month, and the cell's value does.
func showDatesInISO(book *excelize.File) {
	_, _ = source.Guarded(func() (*excelize.Style, error) { return book.GetStyle(0) }) // only to load book.Styles
	if book.Styles == nil {
		return
	}
	if custom := book.Styles.NumFmts; custom != nil {
		for _, style := range custom.NumFmt {
			codes := strings.ToLower(literals.ReplaceAllString(style.FormatCode, ""))
			isDate := strings.Contains(codes, "y") || strings.Contains(codes, "d") && strings.Contains(codes, "m")
			if !isDate {
				continue
			}
			style.FormatCode, style.FormatCode16 = isoDate, ""
			if strings.Contains(codes, "h") {
				style.FormatCode += " hh:mm:ss"
			}
		}
	}
	if cells := book.Styles.CellXfs; cells != nil {
		for _, style := range cells.Xf {
			if style.NumFmtID != nil && isBuiltInDate(*style.NumFmtID) {
				*style.NumFmtID = shortDateID
			}
		}
	}
}

// isBuiltInDate follows ECMA-376 part 1, 18.8.30. From 27 they are East Asian.
func isBuiltInDate(id int) bool {
	return 15 <= id && id <= 17 || 27 <= id && id <= 31 || id == 36 || id == 50 || id == 51 || id == 54 || id == 57 || id == 58
}
