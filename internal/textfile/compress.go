package textfile

import (
	"bufio"
	"io"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
)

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

// IsCompressed reports whether [Write] compresses what it writes to path.
func IsCompressed(path string) bool { return compressionOf(path) != nil }

// Decompress returns its argument if that is not compressed.
func Decompress(buffered *bufio.Reader) (*bufio.Reader, error) {
	for _, c := range compressions {
		if HasPrefix(buffered, c.magic) {
			plain, err := c.reader(buffered)
			return Buffer(plain), err
		}
	}
	return buffered, nil
}

// Write writes a file whole or not at all, compressed if its name ends in .gz or .zst.
func Write(path string, write func(io.Writer) error) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		c := compressionOf(path)
		if c == nil {
			return write(w)
		}
		compressed, err := c.writer(w)
		if err != nil {
			return err
		}
		if err := write(compressed); err != nil {
			return err
		}
		return compressed.Close()
	})
}
