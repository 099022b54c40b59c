package data

import (
	"bufio"
	"bytes"
	"io"
)

// A lineReader cuts text at LF, CRLF and CR. It hands over each line as soon as
// its end arrives, and never a line that a read error cut short.
type lineReader struct {
	r       *bufio.Reader
	line    []byte
	afterCR bool
	// before is the line end that came before the last line.
	before string
}

// next returns the next line, without its end and valid until the next call, or
// io.EOF.
func (l *lineReader) next() ([]byte, error) {
	l.line, l.before = l.line[:0], "\n"
	for {
		if _, err := l.r.Peek(1); err != nil {
			if err == io.EOF && len(l.line) > 0 {
				return l.line, nil
			}
			return nil, err
		}
		// Peeking at and discarding buffered bytes cannot fail.
		chunk, _ := l.r.Peek(l.r.Buffered())
		if l.afterCR {
			l.afterCR, l.before = false, "\r"
			if chunk[0] == '\n' {
				l.before = "\r\n"
				_, _ = l.r.Discard(1)
				continue
			}
		}
		end := lineEnd(chunk)
		if len(l.line)+end > MaxRecordSize {
			return nil, ErrTooLarge
		}
		l.line = append(l.line, chunk[:end]...)
		_, _ = l.r.Discard(min(end+1, len(chunk)))
		if end < len(chunk) {
			l.afterCR = chunk[end] == '\r'
			return l.line, nil
		}
	}
}

// lineEnd returns the index of the first LF or CR, or len(b).
func lineEnd(b []byte) int {
	for _, c := range [...]byte{'\n', '\r'} {
		if i := bytes.IndexByte(b, c); i >= 0 {
			b = b[:i]
		}
	}
	return len(b)
}

// eachLine calls do with each line of the input, in.line being its number.
func (in *input) eachLine(do func(line []byte) error) error {
	lines := lineReader{r: in.text}
	for number := 1; ; number++ {
		in.line = number
		line, err := lines.next()
		if err == io.EOF {
			return nil
		}
		if err == nil {
			err = do(line)
		}
		if err != nil {
			return err
		}
	}
}

func isBlank(line []byte) bool { return len(bytes.TrimSpace(line)) == 0 }

// readRecord reads the rest of r as one record, in place of the buffer's content.
func readRecord(buffer *bytes.Buffer, r io.Reader) ([]byte, error) {
	buffer.Reset()
	_, err := buffer.ReadFrom(io.LimitReader(r, MaxRecordSize+1))
	if buffer.Len() > MaxRecordSize {
		return nil, ErrTooLarge
	}
	return buffer.Bytes(), err
}
