package textfile

import (
	"bufio"
	"bytes"
	"io"
)

// Buffer buffers r. A bufio.Reader reports an error only once, so a look ahead
// would swallow it; this one's reader repeats it.
func Buffer(r io.Reader) *bufio.Reader {
	return bufio.NewReaderSize(&stickyReader{r: r}, BufferSize)
}

type stickyReader struct {
	r   io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}

// HasPrefix waits for no more bytes than it needs, since r may be a pipe.
func HasPrefix(r *bufio.Reader, prefix string) bool {
	for n := 1; n <= len(prefix); n++ {
		if head, _ := r.Peek(n); string(head) != prefix[:n] {
			return false
		}
	}
	return true
}

// PeekUntil returns the start of r, once that is enough or is all that fits the
// buffer. It waits for no more than that, since r may be a pipe.
func PeekUntil(r *bufio.Reader, enough func(head []byte) bool) []byte {
	for n := 1; ; n = r.Buffered() + 1 {
		_, err := r.Peek(n)
		head, _ := r.Peek(r.Buffered())
		if err != nil || enough(head) {
			return head
		}
	}
}

// TrimLeadingSpace drops spaces, tabs and line ends from the start of b.
func TrimLeadingSpace(b []byte) []byte { return bytes.TrimLeft(b, " \t\r\n") }

// FirstLine peeks at the first line that is not blank.
func FirstLine(r *bufio.Reader) []byte {
	head := TrimLeadingSpace(PeekUntil(r, func(head []byte) bool {
		head = TrimLeadingSpace(head)
		return LineEnd(head) < len(head)
	}))
	return head[:LineEnd(head)]
}
