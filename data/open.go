package data

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	bufferSize = 64 << 10
	stdinPath  = "-"
	utf8BOM    = "\ufeff"
)

// Open opens a file, or standard input for "-", as UTF-8: decompressed, decoded
// from the named encoding ("" is UTF-8), and without a byte-order mark. What is
// not text in that encoding comes out as invalid UTF-8; see [CheckText].
func Open(path, encoding string) (io.ReadCloser, error) {
	file, name, err := openFile(path)
	if err != nil {
		return nil, err
	}
	r, err := decompress(newPeeker(file))
	if err == nil {
		r, err = decode(r, encoding)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), file.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{r, file}, nil
}

// openFile also returns the name to call the file by in messages.
func openFile(path string) (file io.ReadCloser, name string, err error) {
	if path == stdinPath {
		return io.NopCloser(os.Stdin), "standard input", nil
	}
	file, err = os.Open(path)
	return file, path, err
}

type compression struct {
	extension, magic string
	reader           func(io.Reader) (io.Reader, error)
	writer           func(io.Writer) (io.WriteCloser, error)
}

// With a concurrency of 1, zstd starts no goroutines and needs no closing.
var compressions = []compression{
	{
		".gz", "\x1f\x8b",
		func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
		func(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriter(w), nil },
	},
	{
		".zst", "\x28\xb5\x2f\xfd",
		func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) },
		func(w io.Writer) (io.WriteCloser, error) { return zstd.NewWriter(w, zstd.WithEncoderConcurrency(1)) },
	},
}

func compressionOf(path string) *compression {
	for i, c := range compressions {
		if strings.EqualFold(filepath.Ext(path), c.extension) {
			return &compressions[i]
		}
	}
	return nil
}

// IsCompressed reports whether [WriteFile] compresses what it writes to path.
func IsCompressed(path string) bool { return compressionOf(path) != nil }

// decompress returns its argument if that is not compressed.
func decompress(buffered *bufio.Reader) (*bufio.Reader, error) {
	for _, c := range compressions {
		if startsWith(buffered, c.magic) {
			plain, err := c.reader(buffered)
			return newPeeker(plain), err
		}
	}
	return buffered, nil
}

// newPeeker buffers r. A bufio.Reader reports an error only once, so a look ahead
// would swallow it; this one's reader repeats it.
func newPeeker(r io.Reader) *bufio.Reader {
	return bufio.NewReaderSize(&stickyReader{r: r}, bufferSize)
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

// startsWith waits for no more bytes than it needs, since r may be a pipe.
func startsWith(r *bufio.Reader, prefix string) bool {
	for n := 1; n <= len(prefix); n++ {
		if head, _ := r.Peek(n); string(head) != prefix[:n] {
			return false
		}
	}
	return true
}

// decode converts r to UTF-8. A byte-order mark overrides the encoding.
func decode(r *bufio.Reader, encoding string) (*bufio.Reader, error) {
	if encoding == "" {
		encoding = "utf-8"
	}
	charset, err := htmlindex.Get(encoding)
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q: use a name such as utf-8, utf-16le, windows-1252, latin1 or shift_jis", encoding)
	}
	if startsWith(r, utf8BOM) {
		_, err := r.Discard(len(utf8BOM))
		return r, err
	}
	if charset == unicode.UTF8 && !startsWith(r, "\xff\xfe") && !startsWith(r, "\xfe\xff") {
		return r, nil
	}
	return newPeeker(transform.NewReader(r, strictDecoder{unicode.BOMOverride(charset.NewDecoder())})), nil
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
var ErrNotText = errors.New("the bytes are not text in this encoding: name the file's own with --encoding, such as windows-1252 or utf-16le")

// CheckText returns [ErrNotText] unless b is UTF-8 without NUL bytes.
func CheckText(b []byte) error {
	if !utf8.Valid(b) {
		return ErrNotText
	}
	if bytes.IndexByte(b, 0) >= 0 {
		return fmt.Errorf("there is a NUL byte, so %w", ErrNotText)
	}
	return nil
}
