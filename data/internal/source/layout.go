package source

import (
	"fmt"
	"strings"
)

// A Layout is what a reader chose to read of a file.
type Layout struct {
	File, Format string
	// Delimiter is that of a table in text, Sheet a workbook's, and Array the key of
	// the records inside a JSON object.
	Delimiter, Sheet, Array string
	// TextFields and IDField are empty in a format that has no named fields.
	TextFields []string
	IDField    string
	// Skipped names what is passed over, such as "2 title rows".
	Skipped []string
}

// String describes the layout in one line, without the file's name.
func (l Layout) String() string {
	line := l.Format
	for _, part := range [...]struct {
		lead  string
		names []string
	}{
		{" split at ", []string{l.Delimiter}},
		{", sheet ", []string{l.Sheet}},
		{", the records inside ", []string{l.Array}},
		{", texts from ", l.TextFields},
		{", ids from ", []string{l.IDField}},
	} {
		if len(part.names) > 0 && part.names[0] != "" {
			line += part.lead + QuoteNames(part.names)
		}
	}
	if len(l.Skipped) > 0 {
		line += "; skipped " + strings.Join(l.Skipped, ", ")
	}
	return line
}

// QuoteNames lists names for a message, cutting a long list short.
func QuoteNames(names []string) string {
	const most = 40
	var quoted []string
	for _, name := range names[:min(most, len(names))] {
		quoted = append(quoted, fmt.Sprintf("%.100q", name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(quoted, ", ")
}
