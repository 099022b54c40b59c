package data

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sentigraph/sentigraph/graph"
)

// An ASTE line is tokens####[([target], [opinion], 'POS'), …]. Some files have
// columns of tags, or empty ones, before the triplets, and a category after.
const asteSeparator = "####"

// A dialect is the way in which an ASTE file spells a span.
type dialect uint8

const (
	unknownDialect dialect = iota
	listed                 // [3, 4, 5]
	ranged                 // [3, 5]
)

// dialectLookahead is how many lines may wait for the dialect to show. Listing
// files have a span of three tokens on about every other line.
const dialectLookahead = 200

type triplet struct {
	target, expression []int
	polarity           string
}

type asteLine struct {
	number         int
	raw            []byte
	text, category string
	triplets       []triplet
	err            error
}

// has reports whether any span of the line passes the test.
func (l *asteLine) has(test func(span []int) bool) bool {
	return slices.ContainsFunc(l.triplets, func(t triplet) bool { return test(t.target) || test(t.expression) })
}

func isList(span []int) bool      { return len(span) > 2 }
func isAmbiguous(span []int) bool { return len(span) == 2 && span[1]-span[0] > 1 }

// An asteReader holds lines back from the first whose meaning depends on the
// dialect, until a span of three numbers shows that the file lists its tokens or
// the lack of one that it does not.
type asteReader struct {
	in      *input
	dialect dialect
	waiting []asteLine
	tokens  []graph.Fragment
}

func readASTE(d dialect) func(*input) error {
	return func(in *input) error {
		r := asteReader{in: in, dialect: d}
		if err := in.eachLine(r.add); err != nil {
			return err
		}
		return r.release()
	}
}

func (r *asteReader) add(raw []byte) error {
	if isBlank(raw) {
		return nil
	}
	line := parseASTELine(raw, r.in.IgnoreOpinions)
	line.number = r.in.line
	if line.has(isList) {
		if r.dialect == ranged {
			return errors.New("a span lists its tokens, but the file was being read as giving only the first and last: use --from aste-list")
		}
		r.dialect = listed
	}
	r.waiting = append(r.waiting, line)
	if r.dialect == unknownDialect && r.waiting[0].has(isAmbiguous) {
		if len(r.waiting) < dialectLookahead {
			r.waiting[len(r.waiting)-1].raw = bytes.Clone(raw)
			return nil
		}
		r.dialect = ranged
	}
	return r.release()
}

func (r *asteReader) release() error {
	for _, line := range r.waiting {
		r.in.line = line.number
		r.in.markAnnotated()
		doc, err := r.document(line)
		if err := r.in.emit(doc, line.raw, err); err != nil {
			return err
		}
	}
	r.waiting = r.waiting[:0]
	return nil
}

func (r *asteReader) document(line asteLine) (graph.Document, error) {
	doc := r.in.newDocument(line.text)
	if line.err != nil {
		return doc, line.err
	}
	if line.category != "" {
		doc.Fields = []graph.Field{{Name: "category", Value: appendString(nil, line.category)}}
	}
	if len(line.triplets) > 0 {
		r.tokens = appendTokens(r.tokens[:0], line.text, nil)
	}
	for _, t := range line.triplets {
		opinion := graph.Opinion{
			Target:     r.span(graph.Target, t.target),
			Expression: r.span(graph.Expression, t.expression),
			Polarity:   r.in.polarity(t.polarity),
		}
		if err := r.in.addOpinion(&doc, opinion); err != nil {
			return doc, err
		}
	}
	return doc, nil
}

func (r *asteReader) span(role graph.Role, numbers []int) graph.Span {
	if len(numbers) == 0 || slices.Min(numbers) == -1 && slices.Max(numbers) == -1 {
		return nil
	}
	if slices.Min(numbers) < 0 || slices.Max(numbers) >= len(r.tokens) {
		r.in.fault(role.String(), "the tokens %v are outside the text of %d tokens", numbers, len(r.tokens))
		return nil
	}
	if len(numbers) == 2 && r.dialect != listed {
		if numbers[0] > numbers[1] {
			r.in.fault(role.String(), "the tokens %v run backwards", numbers)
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

// appendTokens cuts text at spaces, and also at the sorted offsets cuts.
func appendTokens(tokens []graph.Fragment, text string, cuts []int) []graph.Fragment {
	start := -1
	for i, r := range text {
		cut := false
		for ; len(cuts) > 0 && cuts[0] <= i; cuts = cuts[1:] {
			cut = true
		}
		space := unicode.IsSpace(r)
		if start >= 0 && (space || cut) {
			tokens = append(tokens, graph.Fragment{Start: start, End: i})
			start = -1
		}
		if start < 0 && !space {
			start = i
		}
	}
	if start >= 0 {
		tokens = append(tokens, graph.Fragment{Start: start, End: len(text)})
	}
	return tokens
}

// tripletColumn returns the index of the separator before the triplets, or -1.
func tripletColumn(line []byte) int {
	for end := len(line); ; {
		i := bytes.LastIndex(line[:end], []byte(asteSeparator))
		if i < 0 {
			return -1
		}
		list, ok := bytes.CutPrefix(trimLeadingSpace(line[i+len(asteSeparator):]), []byte("["))
		if list = trimLeadingSpace(list); ok && len(list) > 0 && strings.IndexByte("([]", list[0]) >= 0 {
			return i
		}
		end = i
	}
}

func parseASTELine(raw []byte, skipTriplets bool) asteLine {
	line := asteLine{raw: raw}
	if line.err = CheckText(raw); line.err != nil {
		return line
	}
	at := tripletColumn(raw)
	if at < 0 {
		line.err = errors.New("an ASTE line needs ####[...] after its text; for plain text use --from text")
		return line
	}
	text := string(raw[:at])
	for {
		i := strings.LastIndex(text, asteSeparator)
		if i < 0 || !isTagColumn(text[i+len(asteSeparator):]) {
			break
		}
		text = text[:i]
	}
	triplets, category, _ := strings.Cut(string(raw[at+len(asteSeparator):]), asteSeparator)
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

// parseTriplets reads a Python list of tuples, or the same in JSON.
func parseTriplets(s string) ([]triplet, error) {
	p := literalParser{rest: s}
	var triplets []triplet
	p.list(func() {
		var t triplet
		p.expect("([")
		t.target = p.numbers()
		p.expect(",")
		t.expression = p.numbers()
		p.expect(",")
		p.expect(`'"`)
		t.polarity = p.take(unicode.IsLetter)
		p.expect(`'"`)
		p.expect(")]")
		triplets = append(triplets, t)
	})
	if p.failed || strings.TrimSpace(p.rest) != "" {
		return nil, fmt.Errorf("the triplets are not of the form [([0], [2, 3], 'POS')] at %.30q", p.rest)
	}
	return triplets, nil
}

// A literalParser stays at the place of its first failure.
type literalParser struct {
	rest   string
	failed bool
}

func (p *literalParser) accept(choices string) bool {
	p.take(unicode.IsSpace)
	if p.failed || p.rest == "" || strings.IndexByte(choices, p.rest[0]) < 0 {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

func (p *literalParser) expect(choices string) { p.failed = !p.accept(choices) }

func (p *literalParser) take(wanted func(rune) bool) string {
	if p.failed {
		return ""
	}
	before := p.rest
	p.rest = strings.TrimLeftFunc(p.rest, wanted)
	return before[:len(before)-len(p.rest)]
}

func (p *literalParser) list(item func()) {
	p.expect("[")
	for !p.failed && !p.accept("]") {
		item()
		if !p.accept(",") {
			p.expect("]")
			return
		}
	}
}

func (p *literalParser) numbers() []int {
	var numbers []int
	p.list(func() {
		n, err := strconv.Atoi(p.take(func(r rune) bool { return r == '-' || '0' <= r && r <= '9' }))
		p.failed = err != nil
		numbers = append(numbers, n)
	})
	return numbers
}
