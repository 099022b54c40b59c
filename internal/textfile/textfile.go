// Package textfile opens and writes text files, which may be compressed, and reads
// them in lines without waiting on a pipe for more than it needs.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sentigraph/sentigraph/internal/option"
)

const (
	// Stdin is the path that stands for standard input.
	Stdin = "-"
	// BufferSize is how far a reader from [Buffer] can look ahead.
	BufferSize = 64 << 10
	// ByteOrderMark is U+FEFF in UTF-8.
	ByteOrderMark = "\ufeff"
)

// Open opens a file, or standard input, as UTF-8: decompressed, and without a
// byte-order mark. What is not text comes out as invalid UTF-8; see [Check].
func Open(path string) (io.ReadCloser, error) {
	file, name, err := OpenBytes(path)
	if err != nil {
		return nil, err
	}
	r, err := Decompress(Buffer(file))
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), file.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{Decode(r, unicode.UTF8), file}, nil
}

// OpenBytes opens a file, or standard input, as it is. The name is for messages.
func OpenBytes(path string) (file io.ReadCloser, name string, err error) {
	if path == Stdin {
		return io.NopCloser(os.Stdin), "standard input", nil
	}
	file, err = os.Open(path)
	return file, path, err
}

// Decode converts r to UTF-8. A byte-order mark overrides the encoding.
func Decode(r *bufio.Reader, charset encoding.Encoding) *bufio.Reader {
	if HasPrefix(r, ByteOrderMark) {
		_, _ = r.Discard(len(ByteOrderMark)) // it is in the buffer
		return r
	}
	if charset == unicode.UTF8 && !HasPrefix(r, "\xff\xfe") && !HasPrefix(r, "\xfe\xff") {
		return r
	}
	return Buffer(transform.NewReader(r, strictDecoder{unicode.BOMOverride(charset.NewDecoder())}))
}

// A strictDecoder spoils the replacement characters that a decoder puts for bad
// bytes, so that the record which holds them is refused rather than garbled.
type strictDecoder struct{ transform.Transformer }

func (d strictDecoder) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	nDst, nSrc, err = d.Transformer.Transform(dst, src, atEOF)
	for rest := dst[:nDst]; ; {
		i := bytes.Index(rest, []byte("\ufffd"))
		if i < 0 {
			return nDst, nSrc, err
		}
		rest = rest[i:]
		rest[0] = 0xff
	}
}

// ErrNotText is the cause of an error about bytes in the wrong encoding.
var ErrNotText = option.Errorf("Read.Encoding", "the bytes are not text in this encoding")

// Check returns [ErrNotText] unless b is UTF-8 without NUL bytes.
func Check(b []byte) error {
	if !utf8.Valid(b) {
		return ErrNotText
	}
	if bytes.IndexByte(b, 0) >= 0 {
		return fmt.Errorf("there is a NUL byte, so %w", ErrNotText)
	}
	return nil
}
