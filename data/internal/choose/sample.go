package choose

import (
	"hash/crc32"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/data/internal/source"
)

// A sample ends at this many records, or bytes of them.
const (
	SampleRecords = 1000
	SampleBytes   = 16 << 20
)

// A Sample describes the fields of a file's first records.
type Sample struct {
	Records int
	Fields  []*Field
	byName  map[string]*Field
}

// A Field is a column, or a key of JSON records, with counts of its values.
type Field struct {
	// Name is the Path with dots between its keys.
	Name string
	Path []string
	// Alias is another name that a user may give, such as a survey's question.
	Alias string
	// Unnamed marks a column without a heading, which is never the obvious text.
	Unnamed bool

	filled, wordy, phrases, words int
	distinct                      map[uint32]struct{}
}

// Field returns the field at a path, adding it if it is new.
func (s *Sample) Field(path ...string) *Field {
	name := strings.Join(path, ".")
	if f := s.byName[name]; f != nil {
		return f
	}
	if s.byName == nil {
		s.byName = map[string]*Field{}
	}
	f := &Field{Name: name, Path: slices.Clone(path), distinct: map[uint32]struct{}{}}
	if len(s.Fields) < source.MaxColumns {
		s.byName[name], s.Fields = f, append(s.Fields, f)
	}
	return f
}

// AddOther counts a value that cannot be a text, such as a JSON number.
func (f *Field) AddOther() { f.filled++ }

// Add counts a cell or a string.
func (f *Field) Add(value string) {
	const enough = 200 // bytes, to tell prose
	if value = strings.TrimSpace(value); value != "" {
		f.filled++
	}
	if words := CountWords(value[:min(len(value), enough)]); words > 0 {
		f.wordy, f.words, f.phrases = f.wordy+1, f.words+words, f.phrases+min(words-1, 1)
		f.distinct[crc32.ChecksumIEEE([]byte(value))] = struct{}{}
	}
}

// CountWords estimates the words of a value. One that is mostly digits, such as a
// date or a code, has none.
func CountWords(value string) int {
	letters, digits, unspaced, words := 0, 0, 0, 1
	for i, r := range value {
		switch {
		case '0' <= r && r <= '9':
			digits++
		case r == ' ' || r == '\n' || r == '\u00a0':
			if i > 0 && value[i-1] > ' ' {
				words++
			}
		case r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
			unspaced++
		case r >= utf8.RuneSelf || unicode.IsLetter(r):
			letters++
		}
	}
	if letters+unspaced <= digits {
		return 0
	}
	return words + unspaced/2
}

// HoldsWords is false of a field of numbers, dates or codes, and of an empty one.
func (f *Field) HoldsWords() bool { return f.wordy > 0 && 2*f.wordy >= f.filled }

// HoldsNumbers is true of a field that has values, few of them words.
func (f *Field) HoldsNumbers() bool { return f.filled > 0 && !f.HoldsWords() }

func (f *Field) isConstant() bool { return f.filled > 1 && f.wordy == f.filled && len(f.distinct) == 1 }

// HoldsPhrases is false of a field of single words, such as labels.
func (f *Field) HoldsPhrases() bool { return f.HoldsWords() && 10*f.phrases >= f.wordy }

// holdsProse tells sentences from labels, and from names that come again and again.
func (f *Field) holdsProse() bool {
	return f.HoldsWords() && f.words >= 3*f.wordy && 2*len(f.distinct) > f.wordy
}
