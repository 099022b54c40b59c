package wordvec

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sentigraph/sentigraph/internal/textfile"
)

const (
	maxWidth = 4096
	maxLine  = 1 << 20
)

// Read returns the vectors of some lower-case words from a word2vec file, which may be
// compressed, with nil for each that it lacks. Of a word's cases, the first is used.
//
// The file is binary if ".bin" is in its name. Otherwise each line is a word and its
// numbers, and the first, with the number of words and their width, is optional.
func Read(ctx context.Context, path string, words []string) ([][]float32, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	vectors, err := read(ctx, file, strings.Contains(strings.ToLower(filepath.Base(path)), ".bin"), words)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return vectors, nil
}

type reader struct {
	*bufio.Reader
	wanted  map[string]int
	vectors [][]float32
	// promised is the header's number of words, or 0.
	promised, width int
}

func read(ctx context.Context, file io.Reader, isBinary bool, words []string) ([][]float32, error) {
	r := reader{Reader: bufio.NewReaderSize(file, maxLine), wanted: map[string]int{}, vectors: make([][]float32, len(words))}
	for i, word := range words {
		r.wanted[word] = i
	}
	r.readHeader()
	next := r.readLine
	if isBinary {
		next = r.readBinary
		if r.promised == 0 {
			return nil, errors.New("a binary word2vec file starts with a line that has its number of words and their width")
		}
	}
	for n := 0; ; n++ {
		if r.width > maxWidth {
			return nil, fmt.Errorf("the vectors are %d wide, and the limit is %d", r.width, maxWidth)
		}
		switch err := cmp.Or(ctx.Err(), next()); {
		case err == io.EOF && n == 0:
			return nil, errors.New("it has no vectors")
		case err == io.EOF && n < r.promised:
			return nil, fmt.Errorf("it ends after %d of its %d words", n, r.promised)
		case err == io.EOF:
			return r.vectors, nil
		case err != nil:
			return nil, fmt.Errorf("word %d: %w", n+1, err)
		}
	}
}

func (r *reader) readHeader() {
	head, _ := r.Peek(64) // a later read reports any error
	line, _, _ := strings.Cut(string(head), "\n")
	if sizes := strings.Fields(line); len(sizes) == 2 {
		count, _ := strconv.Atoi(sizes[0])
		if width, _ := strconv.Atoi(sizes[1]); count > 0 && width > 0 {
			r.promised, r.width = count, width
			_, _ = r.Discard(len(line) + 1)
		}
	}
}

func (r *reader) readLine() error {
	var fields []string
	for len(fields) == 0 {
		line, err := r.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) || textfile.Check(line) != nil {
			return errors.New("it is not a line of UTF-8 text: a binary word2vec file needs .bin in its name")
		} else if err != nil && (err != io.EOF || len(line) == 0) {
			return err
		}
		fields = strings.FieldsFunc(string(line), func(c rune) bool { return c == ' ' || '\t' <= c && c <= '\r' })
	}
	// A word may have spaces in it, so its numbers are counted from the end.
	r.width = cmp.Or(r.width, len(fields)-1)
	start := len(fields) - r.width
	if start < 1 || r.width == 0 {
		return fmt.Errorf("%.40q has %d numbers, and needs %d", fields[0], len(fields)-1, max(r.width, 1))
	}
	return r.keep(strings.Join(fields[:start], " "), func(i int) float64 {
		x, err := strconv.ParseFloat(fields[start+i], 32)
		if err != nil {
			return math.NaN()
		}
		return x
	})
}

func (r *reader) readBinary() error {
	raw, err := r.ReadSlice(' ')
	word := strings.TrimLeft(strings.TrimSuffix(string(raw), " "), "\n")
	if err == io.EOF && word == "" {
		return err
	}
	values, cut := r.Peek(4 * r.width)
	if err = cmp.Or(err, cut); err == io.EOF {
		return io.ErrUnexpectedEOF
	} else if err != nil {
		return err
	}
	err = r.keep(word, func(i int) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(values[4*i:]))) })
	_, _ = r.Discard(len(values))
	return err
}

// keep stores a word's values if it is wanted and has none yet.
func (r *reader) keep(word string, value func(i int) float64) error {
	const largest = 1e9 // so that squares are finite
	place, ok := r.wanted[strings.ToLower(norm.NFKC.String(word))]
	if !ok || r.vectors[place] != nil {
		return nil
	}
	r.vectors[place] = make([]float32, r.width)
	for i := range r.width {
		x := value(i)
		if !(math.Abs(x) < largest) {
			return fmt.Errorf("value %d of %.40q is not a number such as -0.25", i+1, word)
		}
		r.vectors[place][i] = float32(x)
	}
	return nil
}
