package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// Lines cuts text at LF, CRLF and CR. It hands over each line as soon as
// its end arrives, and never a line that a read error cut short.
type Lines struct {
	Reader *bufio.Reader
	// Limit is the most bytes in a line.
	Limit int

	line    []byte
	afterCR bool
	// Before is the line end that came before the last line.
	Before string
}

// Next returns the next line, without its end and valid until the next call, or
// io.EOF.
func (l *Lines) Next() ([]byte, error) {
	l.line, l.Before = l.line[:0], "\n"
	for {
		if _, err := l.Reader.Peek(1); err != nil {
			if err == io.EOF && len(l.line) > 0 {
				return l.line, nil
			}
			return nil, err
		}
		// Peeking at and discarding buffered bytes cannot fail.
		chunk, _ := l.Reader.Peek(l.Reader.Buffered())
		if l.afterCR {
			l.afterCR, l.Before = false, "\r"
			if chunk[0] == '\n' {
				l.Before = "\r\n"
				_, _ = l.Reader.Discard(1)
				continue
			}
		}
		end := LineEnd(chunk)
		if len(l.line)+end > l.Limit {
			return nil, ErrLongLine
		}
		l.line = append(l.line, chunk[:end]...)
		_, _ = l.Reader.Discard(min(end+1, len(chunk)))
		if end < len(chunk) {
			l.afterCR = chunk[end] == '\r'
			return l.line, nil
		}
	}
}

// LineEnd returns the index of the first LF or CR, or len(b).
func LineEnd(b []byte) int {
	for _, c := range [...]byte{'\n', '\r'} {
		if i := bytes.IndexByte(b, c); i >= 0 {
			b = b[:i]
		}
	}
	return len(b)
}

// IsBlank reports whether a line is empty or all space.
func IsBlank(line []byte) bool { return len(bytes.TrimSpace(line)) == 0 }

// ErrLongLine is the error for a line past the limit.
var ErrLongLine = errors.New("the line is too long")
