package lexicon

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/internal/textfile"
	"github.com/sentigraph/sentigraph/models/internal/negation"
)

const (
	signature     = "sentigraph lexicon "
	formatVersion = "1"
	wordColumn    = "word"
	biasKey       = "bias:"
	// Background is the name of the last column, which no class may have.
	Background = "background"
)

// Load is Read for a file, which may be compressed.
func Load(path string) (*Lexicon, error) { return load(path, true) }

// LoadRatings is Load for scores on any scale, of which only the order is used.
func LoadRatings(path string) (*Lexicon, error) { return load(path, false) }

func load(path string, signed bool) (*Lexicon, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return read(file, path, signed)
}

// Write writes the lexicon in the format that the package comment describes.
func (l *Lexicon) Write(w io.Writer) error {
	comments := []byte("# " + signature + formatVersion + "\n")
	for _, note := range l.notes {
		comments = append(comments, "# "+note+"\n"...)
	}
	if l.bias != nil {
		comments = appendValues(append(comments, "# "+biasKey...), l.bias, ' ')
	}
	if _, err := w.Write(comments); err != nil {
		return err
	}
	return l.writeTable(w, l.terms, func(i int) []float32 { return l.row(i + 1) })
}

// WriteRows writes the header and the rows of some terms, or, if one of them is
// unknown, nothing.
func (l *Lexicon) WriteRows(w io.Writer, terms []string) error {
	for _, term := range terms {
		if l.Row(term) == nil {
			return fmt.Errorf("%q is not in the lexicon", term)
		}
	}
	return l.writeTable(w, terms, func(i int) []float32 { return l.Row(terms[i]) })
}

func (l *Lexicon) writeTable(w io.Writer, terms []string, row func(i int) []float32) error {
	out := bufio.NewWriter(w)
	line := []byte(wordColumn)
	for _, label := range l.labels {
		line = appendCell(append(line, '\t'), label)
	}
	_, _ = out.Write(append(line, "\t"+Background+"\n"...)) // Flush reports a failure
	for i, term := range terms {
		line = appendValues(appendCell(line[:0], term), row(i), '\t')
		_, _ = out.Write(line)
	}
	return out.Flush()
}

func appendValues(line []byte, values []float32, separator byte) []byte {
	for _, v := range values {
		line = strconv.AppendFloat(append(line, separator), float64(v), 'f', -1, 32)
	}
	return append(line, '\n')
}

// appendCell quotes more than encoding/csv would, which leaves the word # to be
// taken for a comment.
func appendCell(line []byte, cell string) []byte {
	if strings.ContainsAny(cell, "\"#\t") {
		cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return append(line, cell...)
}

// Read reads a lexicon that Write wrote, or an outside list such as VADER's or
// AFINN's: a word and its score on each line, above 0 for a positive word, parted
// by a tab, semicolon, comma or space. Such a list may have a header, and further
// columns, which are ignored. A repeated word gets its mean. A list is refused if most
// of its entries are longer than two words, or if its scale has no negative side, as
// from 1 to 9: subtract the middle first. Errors start with name.
func Read(r io.Reader, name string) (*Lexicon, error) { return read(r, name, true) }

func read(r io.Reader, name string, signed bool) (*Lexicon, error) {
	var content strings.Builder
	if _, err := io.Copy(&content, r); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	rest := strings.TrimPrefix(content.String(), "\ufeff")
	rest = strings.ReplaceAll(strings.ReplaceAll(rest, "\r\n", "\n"), "\r", "\n")
	rows := strings.Count(rest, "\n")
	p := parser{terms: make([]string, 0, rows), values: make([]float32, 0, 3*rows)}
	number := 0
	for line := range strings.Lines(rest) {
		number++
		if err := p.parseLine(strings.TrimSuffix(line, "\n")); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	switch {
	case len(p.terms) == 0:
		return nil, fmt.Errorf("%s: the lexicon has no words", name)
	case p.labels == nil && areMostlyTexts(p.terms):
		return nil, fmt.Errorf("%s: most of its entries have over two words, so it holds texts: lexicon learn makes a lexicon of those", name)
	case p.labels == nil && signed && slices.Min(p.values) >= 0 && slices.Min(p.values) < slices.Max(p.values):
		return nil, fmt.Errorf("%s: the scores are on a scale from %g to %g, so no word is negative: subtract the scale's middle from each",
			name, slices.Min(p.values), slices.Max(p.values))
	case p.labels == nil:
		return FromScores(p.terms, p.values, "method: word scores"), nil
	case p.bias != nil && len(p.bias) != len(p.labels):
		return nil, fmt.Errorf("%s: the bias has %d numbers for %d classes", name, len(p.bias), len(p.labels))
	}
	return New(Header{Labels: p.labels, Bias: p.bias, Notes: p.notes}, p.terms, p.values), nil
}

// areMostlyTexts tells a table of rated reviews from a list of rated words.
func areMostlyTexts(terms []string) bool {
	texts := 0
	for _, term := range terms {
		if strings.Count(term, " ") > 1 {
			texts++
		}
	}
	return 2*texts > len(terms)
}

type parser struct {
	// separator is empty until the first row.
	separator string
	// labels is nil for a list of scores.
	labels              []string
	notes, terms, cells []string
	values, bias        []float32
}

func (p *parser) parseLine(line string) error {
	if !utf8.ValidString(line) || strings.IndexByte(line, 0) >= 0 {
		return errors.New("not UTF-8 text: save the lexicon as UTF-8")
	}
	if strings.TrimSpace(line) == "" {
		return nil
	}
	if note, ok := strings.CutPrefix(line, "# "); ok {
		return p.parseNote(strings.TrimSpace(note))
	}
	isFirst := p.separator == ""
	if isFirst {
		p.separator = separatorOf(line)
	}
	p.cells = appendCells(p.cells[:0], line, p.separator)
	for len(p.cells) > 0 && p.cells[len(p.cells)-1] == "" { // as spreadsheets pad rows
		p.cells = p.cells[:len(p.cells)-1]
	}
	if len(p.cells) == 0 {
		return nil
	}
	if isFirst && len(p.cells) > 1 && (isName(p.cells[1]) || strings.EqualFold(p.cells[len(p.cells)-1], Background)) {
		return p.parseHeader()
	}
	return p.parseRow()
}

func isName(cell string) bool {
	first, _ := utf8.DecodeRuneInString(cell)
	return unicode.IsLetter(first)
}

// scoreNames are what the header of a list with several columns may call the second.
var scoreNames = []string{"score", "mean", "rating", "valence", "polarity", "sentiment", "value", "weight"}

func (p *parser) parseNote(note string) error {
	if numbers, ok := strings.CutPrefix(note, biasKey); ok {
		for number := range strings.FieldsSeq(numbers) {
			v, err := parseValue(number)
			if err != nil {
				return fmt.Errorf("the bias %.40q is not a number", number)
			}
			p.bias = append(p.bias, v)
		}
		return nil
	}
	version, ok := strings.CutPrefix(note, signature)
	if !ok {
		p.notes = append(p.notes, note)
	} else if version = strings.TrimRight(version, ",;"); version != formatVersion {
		return fmt.Errorf("lexicon format %s, but this sentigraph reads format %s", version, formatVersion)
	}
	return nil
}

func (p *parser) parseHeader() error {
	last := len(p.cells) - 1
	if !strings.EqualFold(p.cells[last], Background) {
		isScore := func(name string) bool { return strings.Contains(strings.ToLower(p.cells[1]), name) }
		if last > 1 && !slices.ContainsFunc(scoreNames, isScore) {
			return fmt.Errorf("the header names several columns, but neither is the last %q nor the second a score", Background)
		}
		return nil
	}
	p.labels = slices.Clone(p.cells[1:last])
	if len(p.labels) < 2 {
		return fmt.Errorf("the header needs two classes or more between %q and %q", wordColumn, Background)
	}
	return nil
}

func (p *parser) parseRow() error {
	width := len(p.labels) + 1
	switch {
	case p.labels != nil && len(p.cells) != width+1:
		return fmt.Errorf("%d columns, but the header has %d", len(p.cells), width+1)
	case len(p.cells) < 2:
		return fmt.Errorf("%.40q is not a word and its score", p.cells[0])
	case p.cells[0] == "":
		return errors.New("the word is missing")
	}
	for _, cell := range p.cells[1:][:width] {
		v, err := parseValue(cell)
		if err != nil {
			return fmt.Errorf("the value %.40q of %.40q is not a number", cell, p.cells[0])
		}
		p.values = append(p.values, v)
	}
	p.terms = append(p.terms, negation.Canonical(p.cells[0]))
	return nil
}

func parseValue(cell string) (float32, error) {
	v, err := strconv.ParseFloat(cell, 32)
	if err == nil && (math.IsNaN(v) || math.IsInf(v, 0)) {
		err = strconv.ErrRange
	}
	return float32(v), err
}

func separatorOf(line string) string {
	for _, separator := range []string{"\t", ";", ","} {
		if strings.Contains(line, separator) {
			return separator
		}
	}
	return " "
}

// appendCells splits a line. encoding/csv would refuse the bare quotes in outside
// lists' emoticons, or run on to the next line from them, and is too slow for a
// file that is read at start-up.
func appendCells(cells []string, line, separator string) []string {
	for more := true; more; {
		cell, rest, ok := cutQuoted(line, separator)
		if more = rest != ""; !ok {
			cell, rest, more = strings.Cut(line, separator)
		}
		cells, line = append(cells, strings.TrimSpace(cell)), rest
	}
	return cells
}

func cutQuoted(line, separator string) (cell, rest string, ok bool) {
	if !strings.HasPrefix(line, `"`) {
		return "", "", false
	}
	for i := 1; i < len(line); i++ {
		if line[i] != '"' {
			continue
		}
		if strings.HasPrefix(line[i+1:], `"`) {
			i++
			continue
		}
		rest, ok = strings.CutPrefix(line[i+1:], separator)
		return strings.ReplaceAll(line[1:i], `""`, `"`), rest, ok || rest == ""
	}
	return "", "", false
}
