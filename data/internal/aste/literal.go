package aste

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/sentigraph/sentigraph/data/internal/source"
)

// parseTriplets reads a Python list of tuples, or the same in JSON.
func parseTriplets(s string) ([]triplet, error) {
	p := literalParser{rest: s}
	var triplets []triplet
	p.list(func() {
		var t triplet
		p.expect("([")
		if p.take(unicode.IsSpace); strings.HasPrefix(p.rest, "[") {
			t.target = p.numbers()
			p.expect(",")
			t.expression = p.numbers()
			p.expect(",")
			t.polarity = p.text()
		} else {
			t.quad, t.polarity = p.quad()
		}
		p.expect(")]")
		triplets = append(triplets, t)
	})
	if p.items > source.MaxItems {
		return nil, source.ErrTooMany
	}
	if p.failed || strings.TrimSpace(p.rest) != "" {
		return nil, fmt.Errorf("the triplets are not of the form [([0], [2, 3], 'POS')] or [['target', 'category', 'positive', 'expression']] at %.30q", p.rest)
	}
	return triplets, nil
}

// A literalParser stays at the place of its first failure.
type literalParser struct {
	rest   string
	failed bool
	items  int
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
		p.items++
		p.failed = p.items > source.MaxItems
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
		p.failed = p.failed || err != nil
		numbers = append(numbers, n)
	})
	return numbers
}

// text reads a string in either kind of quotes, in which a backslash escapes the next mark.
func (p *literalParser) text() string {
	p.take(unicode.IsSpace)
	quoted := p.rest
	p.expect(`'"`)
	var text []byte
	for i := 1; i < len(quoted) && !p.failed; i++ {
		if quoted[i] == quoted[0] {
			p.rest = quoted[i+1:]
			return string(text)
		}
		if quoted[i] == '\\' && i+1 < len(quoted) {
			i++
		}
		text = append(text, quoted[i])
	}
	p.failed = true
	return ""
}

// quad reads the inside of an ASQP tuple. Those of the TASD task have no expression.
func (p *literalParser) quad() (q *quad, polarity string) {
	q = &quad{target: p.text()}
	p.expect(",")
	q.category = p.text()
	p.expect(",")
	polarity = p.text()
	if p.accept(",") {
		q.expression = p.text()
	}
	return q, polarity
}
