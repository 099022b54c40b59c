package terminal

import (
	"io"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// isCommand reports whether a terminal would obey r rather than show it. The
// marks that only hint at direction are part of ordinary right-to-left text.
func isCommand(r rune) bool {
	return unicode.IsControl(r) || '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

// Line puts s on one line, and spells out its control characters.
func Line(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch {
		case unicode.IsSpace(r):
			b.WriteByte(' ')
		case isCommand(r):
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Escaped returns a writer for a whole file or message that is sent to a terminal.
// It keeps the lines and tabs, and replaces other control characters.
func Escaped(w io.Writer) io.Writer { return transform.NewWriter(w, runes.Map(replaceCommand)) }

func replaceCommand(r rune) rune {
	switch {
	case !isCommand(r) || r == '\n' || r == '\t':
		return r
	case unicode.IsSpace(r):
		return ' '
	}
	return unicode.ReplacementChar
}
