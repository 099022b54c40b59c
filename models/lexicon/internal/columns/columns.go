// Package columns lines up tables for people.
package columns

import (
	"strings"
	"text/tabwriter"
)

// Align pads the tab-separated cells of some lines to the width of their columns.
func Align(lines string) string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	_, _ = w.Write([]byte(lines)) // a Builder never fails
	_ = w.Flush()
	return b.String()
}
