// Package aste reads and writes the line formats of aspect-based sentiment analysis.
// ASTE is read and written, and the other two are read:
//
//	ASTE  The beds were soft .####[([1], [3], 'POS')]
//	ASQP  The beds were soft .####[['beds', 'room comfort', 'positive', 'soft']]
//	ACOS  The beds were soft .<tab>1,2 ROOM#COMFORT 2 3,4
//
// Numbers count space-separated tokens from 0, and -1 or NULL is no span. An ASTE line
// may have columns of tags, or empty ones, before its triplets, and a category after.
//
// ASTE has two dialects: a span lists every token, or gives its first and last, so [3, 5]
// has two meanings. Unless the dialect is named, a file is taken to list if a span of three
// or more numbers comes before the first such pair or within 200 lines of it. For that
// reason, a listing writer repeats the first number, [3, 3, 5], of a pair with a gap that
// comes before any longer span. Written tokens are also cut where a span starts or ends.
// ASTE has no place for ids, holders, intensities or confidences.
//
// Where ASQP's words stand more than once, the places nearest to each other are taken. ACOS
// gives a span's first token and the one after its last, and 0, 1 or 2 for negative, neutral
// or positive. In both, the category is carried as the opinion's field "category".
package aste

import (
	"bytes"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/data/internal/spaced"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

const separator = "####"

// A Dialect is the way in which an ASTE file spells a span.
type Dialect uint8

// The dialects.
const (
	Either Dialect = iota
	Listed         // [3, 4, 5]
	Ranged         // [3, 5]
)

// dialectLookahead is how many lines may wait for the dialect to show. Listing
// files have a span of three tokens on about every other line.
const dialectLookahead = 200

type triplet struct {
	target, expression []int
	polarity           string
	// quad has the words of an ASQP tuple, which has no numbers.
	quad *quad
}

type parsedLine struct {
	number         int
	raw            []byte
	text, category string
	triplets       []triplet
	err            error
}

// has reports whether any span of the line passes the test.
func (l *parsedLine) has(test func(span []int) bool) bool {
	return slices.ContainsFunc(l.triplets, func(t triplet) bool { return test(t.target) || test(t.expression) })
}

func isList(span []int) bool { return len(span) > 2 }

func isAmbiguous(span []int) bool { return len(span) == 2 && span[1]-span[0] > 1 }

// An reader holds lines back from the first whose meaning depends on the
// dialect, until a span of three numbers shows that the file lists its tokens or
// the lack of one that it does not.
type reader struct {
	build   source.Builder
	dialect Dialect
	guessed bool // the user has not named the dialect
	waiting []parsedLine
	tokens  []graph.Fragment
}

func (r *reader) add(raw []byte) error {
	if textfile.IsBlank(raw) {
		return nil
	}
	line := parseLine(raw, r.build.File.IgnoreOpinions)
	line.number = r.build.File.Line
	if line.has(isList) {
		if r.dialect == Ranged {
			return option.Errorf("Read.Format", "a span lists its tokens, as in the format aste-list, but the file was being read as giving only the first and last")
		}
		r.dialect = Listed
	}
	r.waiting = append(r.waiting, line)
	if r.dialect == Either && r.waiting[0].has(isAmbiguous) {
		if len(r.waiting) < dialectLookahead {
			r.waiting[len(r.waiting)-1].raw = bytes.Clone(raw)
			return nil
		}
		r.dialect = Ranged
	}
	return r.release()
}

func (r *reader) release() error {
	for _, line := range r.waiting {
		r.build.File.Line = line.number
		if r.guessed && r.dialect != Listed && line.has(isAmbiguous) {
			r.build.File.Notes.Add("lines whose pairs of numbers were read as a first and a last token")
		}
		r.build.File.MarkAnnotated()
		doc, err := r.document(line)
		if err := r.build.File.Emit(doc, line.raw, err); err != nil {
			return err
		}
	}
	r.waiting = r.waiting[:0]
	return nil
}

func (r *reader) document(line parsedLine) (graph.Document, error) {
	doc := r.build.Start(line.text)
	if line.err != nil {
		return doc, line.err
	}
	if line.category != "" {
		doc.Fields = []graph.Field{rawjson.StringField(categoryKey, line.category)}
	}
	if len(line.triplets) > 0 {
		r.tokens = spaced.AppendTokens(r.tokens[:0], line.text, nil)
	}
	for _, t := range line.triplets {
		opinion := graph.Opinion{Target: r.span(graph.Target, t.target), Expression: r.span(graph.Expression, t.expression)}
		if t.quad != nil {
			opinion = t.quad.locate(&r.build, doc.Opinions)
		}
		opinion.Polarity = r.build.Polarity(t.polarity)
		if err := r.build.AddOpinion(&doc, opinion); err != nil {
			return doc, err
		}
	}
	return doc, nil
}

func (r *reader) span(role graph.Role, numbers []int) graph.Span {
	if len(numbers) == 0 || slices.Min(numbers) == -1 && slices.Max(numbers) == -1 {
		return nil
	}
	if slices.Min(numbers) < 0 || slices.Max(numbers) >= len(r.tokens) {
		r.build.Fault(role.String(), "the tokens %v are outside the text of %d tokens", numbers, len(r.tokens))
		return nil
	}
	if len(numbers) == 2 && r.dialect != Listed {
		if numbers[0] > numbers[1] {
			r.build.Fault(role.String(), "the tokens %v run backwards", numbers)
			return nil
		}
		return graph.Span{{Start: r.tokens[numbers[0]].Start, End: r.tokens[numbers[1]].End}}
	}
	slices.Sort(numbers)
	var span graph.Span
	for i, n := range numbers {
		if i > 0 && n-numbers[i-1] <= 1 {
			span[len(span)-1].End = r.tokens[n].End
		} else {
			span = append(span, r.tokens[n])
		}
	}
	return span
}

// tupleColumn returns the index of the separator before the tuples, or -1.
func tupleColumn(line []byte) int {
	for end := len(line); ; {
		i := bytes.LastIndex(line[:end], []byte(separator))
		if i < 0 {
			return -1
		}
		list, ok := bytes.CutPrefix(textfile.TrimLeadingSpace(line[i+len(separator):]), []byte("["))
		if list = textfile.TrimLeadingSpace(list); ok && len(list) > 0 && strings.IndexByte("([]", list[0]) >= 0 {
			return i
		}
		end = i
	}
}

func parseLine(raw []byte, skipTriplets bool) parsedLine {
	line := parsedLine{raw: raw}
	if line.err = textfile.Check(raw); line.err != nil {
		return line
	}
	at := tupleColumn(raw)
	if at < 0 {
		line.err = option.Errorf("Read.Format", "an ASTE line needs ####[...] after its text (plain text is the format text)")
		return line
	}
	text := string(raw[:at])
	for {
		i := strings.LastIndex(text, separator)
		if i < 0 || !isTagColumn(text[i+len(separator):]) {
			break
		}
		text = text[:i]
	}
	triplets, category, _ := strings.Cut(string(raw[at+len(separator):]), separator)
	line.text, line.category = strings.TrimSpace(text), strings.TrimSpace(category)
	if !skipTriplets {
		line.triplets, line.err = parseTriplets(triplets)
	}
	return line
}

// isTagColumn reports whether a column is empty or made of word=TAG.
func isTagColumn(column string) bool {
	for token := range strings.FieldsSeq(column) {
		if !strings.Contains(token, "=") {
			return false
		}
	}
	return true
}

// Read reads triplets in a dialect, and ASQP's quadruples.
func Read(file *source.File, d Dialect) error {
	r := reader{build: source.Builder{File: file}, dialect: d, guessed: d == Either}
	if err := file.EachLine(r.add); err != nil {
		return err
	}
	return r.release()
}

// IsLine reports whether a line has tuples after its text.
func IsLine(line []byte) bool { return tupleColumn(line) >= 0 }
