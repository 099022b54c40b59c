package data

import (
	"bufio"
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// detectBinary returns the file's format if that is not one of text.
func (in *input) detectBinary() Format {
	named, _ := FormatOf(in.name)
	for _, c := range codecs {
		if c.magic != "" && (c.format == named || named != Text && startsWith(in.text, c.magic)) {
			return c.format
		}
	}
	return ""
}

// detectText finds the format from the file's extension or, where that is missing
// or is .txt, from its first line that is not blank.
func (in *input) detectText() Format {
	format, named := FormatOf(in.name)
	if named && format != Text {
		return format
	}
	if !named {
		switch string(firstMarks(in.text, 2)) {
		case `[{`, `[]`:
			return SemEval
		case `{"`, `{}`:
			return JSONL
		}
	}
	switch line := firstLine(in.text); {
	case tripletColumn(line) >= 0:
		return ASTE
	case opensCoNLLU(string(line)):
		return CoNLLU
	case (in.TextField != "" || in.IDField != "") && (!named || in.label == ""):
		return CSV // only a table has fields; but a folder may hold both kinds
	case !named && isHeaderLine(string(line)):
		return CSV
	}
	return Text
}

func opensCoNLLU(line string) bool {
	key, _, found := strings.Cut(line, " = ")
	return found && slices.Contains([]string{"# " + idKey, "# " + textKey, "# newdoc id", "# global.columns"}, key)
}

// isHeaderLine reports whether a line is bare names between delimiters, one of them
// a text's. Prose has spaces after its commas, longer clauses or other punctuation.
func isHeaderLine(line string) bool {
	const mostSpaces = 3
	cells := strings.FieldsFunc(strings.ReplaceAll(line, `"`, ""), func(r rune) bool { return strings.ContainsRune(",;\t|", r) })
	isProse := func(cell string) bool {
		return cell[0] == ' ' || strings.Count(cell, " ") > mostSpaces || strings.HasSuffix(cell, ".") ||
			strings.ContainsFunc(cell, func(r rune) bool { return unicode.IsPunct(r) && !strings.ContainsRune("_-./()#:", r) })
	}
	namesText := func(cell string) bool { return !strings.Contains(cell, " ") && isTextName(cell) }
	isOurs := len(cells) > len(csvColumns) && slices.Equal(cells[:len(csvColumns)], csvColumns) // whatever its fields are called
	return isOurs || len(cells) > 1 && slices.ContainsFunc(cells, namesText) && !slices.ContainsFunc(cells, isProse)
}

// peekUntil returns the start of r, once that is enough or is all that fits the
// buffer. It waits for no more than that, since r may be a pipe.
func peekUntil(r *bufio.Reader, enough func(head []byte) bool) []byte {
	for n := 1; ; n = r.Buffered() + 1 {
		_, err := r.Peek(n)
		head, _ := r.Peek(r.Buffered())
		if err != nil || enough(head) {
			return head
		}
	}
}

func trimLeadingSpace(b []byte) []byte { return bytes.TrimLeft(b, " \t\r\n") }

// firstLine peeks at the first line that is not blank.
func firstLine(r *bufio.Reader) []byte {
	head := trimLeadingSpace(peekUntil(r, func(head []byte) bool {
		head = trimLeadingSpace(head)
		return lineEnd(head) < len(head)
	}))
	return head[:lineEnd(head)]
}

// firstMarks peeks at the first n bytes that are not space. It stops early at one
// that opens no JSON array or object.
func firstMarks(r *bufio.Reader, n int) []byte {
	var marks []byte
	peekUntil(r, func(head []byte) bool {
		marks = marks[:0]
		for head = trimLeadingSpace(head); len(head) > 0; head = trimLeadingSpace(head[1:]) {
			marks = append(marks, head[0])
			if len(marks) == n || head[0] != '[' && head[0] != '{' {
				return true
			}
		}
		return false
	})
	return marks
}
