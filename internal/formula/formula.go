// Package formula keeps a spreadsheet from running the text in a CSV cell.
package formula

import (
	"encoding/json"
	"strings"
)

// Escape puts an apostrophe before what a spreadsheet would run, and before what
// would be taken for such a cell with its apostrophe.
func Escape(cell string) string {
	if needsEscape(cell) {
		return "'" + cell
	}
	return cell
}

// EscapeUnlessNumber lets a negative number stay a number.
func EscapeUnlessNumber(cell string) string {
	if strings.HasPrefix(cell, "-") && json.Valid([]byte(cell)) {
		return cell
	}
	return Escape(cell)
}

// Unescape undoes [Escape].
func Unescape(cell string) string {
	if bare, ok := strings.CutPrefix(cell, "'"); ok && needsEscape(bare) {
		return bare
	}
	return cell
}

func needsEscape(cell string) bool {
	start := strings.TrimLeft(strings.TrimLeft(cell, "'"), " \n")
	return start != "" && strings.IndexByte("=+-@\t\r", start[0]) >= 0
}
