package graph

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sentigraph/sentigraph/internal/text"
)

// Quotes give an opinion in words and without offsets: the fragments of each role.
type Quotes [len(Roles)][]string

// What counts against a choice of places, in bytes of distance.
const (
	reusedCost      = 3
	sentenceEndCost = 40
	overlapCost     = 1000
)

// maxPlaces bounds the search, which pairs every place of a role with every other's.
const maxPlaces = 100

// A Locator finds where quoted words stand in one text.
type Locator struct {
	text           string
	words          []text.Word
	sentenceStarts []int
}

// NewLocator returns a Locator for s.
func NewLocator(s string) *Locator {
	l := &Locator{text: s, words: text.Words(s)}
	for sentence := range text.Sentences(l.words) {
		l.sentenceStarts = append(l.sentenceStarts, sentence[0].Start)
	}
	return l
}

// Nearest returns an opinion with the places of the quotes that lie nearest to each
// other. Between equals it takes an expression that the earlier opinions do not use.
// Without an expression, each role gets its first place.
func (l *Locator) Nearest(q Quotes, earlier []Opinion) (best Opinion, err error) {
	var places [len(Roles)][]Span
	for _, role := range Roles {
		if places[role], err = l.Spans(q[role]); err != nil {
			return Opinion{}, err
		}
		if len(places[role]) > 0 {
			best.SetSpan(role, places[role][0])
		}
	}
	least := math.MaxInt
	for _, expression := range places[Expression] {
		o := Opinion{Expression: expression}
		cost := expression[len(expression)-1].Start - expression[0].Start
		if slices.ContainsFunc(earlier, func(o Opinion) bool { return o.Expression.Overlaps(expression) }) {
			cost += reusedCost
		}
		away := func(s Span) int { return l.distance(expression, s) }
		for _, role := range []Role{Target, Holder} {
			if len(places[role]) > 0 {
				nearest := slices.MinFunc(places[role], func(a, b Span) int { return cmp.Compare(away(a), away(b)) })
				o.SetSpan(role, nearest)
				cost += away(nearest)
			}
		}
		if cost < least {
			best, least = o, cost
		}
	}
	return best, nil
}

func (l *Locator) distance(a, b Span) int {
	if a.Overlaps(b) {
		return overlapCost
	}
	from, to := min(a.end(), b.end()), max(a.start(), b.start())
	sentenceEnds := sort.SearchInts(l.sentenceStarts, to+1) - sort.SearchInts(l.sentenceStarts, from)
	return max(to-from, 0) + sentenceEndCost*max(sentenceEnds, 0)
}

// Spans returns a span for each place of the first fragment, in which each other
// fragment is the next of its kind or, failing that, the last.
func (l *Locator) Spans(fragments []string) (spans []Span, err error) {
	for i, fragment := range fragments {
		places := l.places(fragment)
		for _, form := range [...]norm.Form{norm.NFC, norm.NFD} { // a keyboard need not encode accents as the text does
			if len(places) == 0 {
				places = l.places(form.String(fragment))
			}
		}
		switch {
		case len(places) == 0:
			return nil, fmt.Errorf("%.60q is not in the text", fragment)
		case len(places) > maxPlaces:
			return nil, fmt.Errorf("%.60q is in the text more than %d times", fragment, maxPlaces)
		case i == 0:
			spans = make([]Span, len(places))
		}
		for j, span := range spans {
			next := j
			if i > 0 {
				next = slices.IndexFunc(places, func(f Fragment) bool { return f.Start >= span.end() })
				next = (next + len(places)) % len(places)
			}
			if place := (Span{places[next]}); !span.Overlaps(place) {
				spans[j] = append(span, place...)
				spans[j].Sort()
			}
		}
	}
	return spans, nil
}

// places returns where the quote stands as whole words or, if nowhere, at all.
func (l *Locator) places(quote string) []Fragment {
	var all, whole []Fragment
	for from := 0; quote != "" && len(whole) <= maxPlaces; {
		i := strings.Index(l.text[from:], quote)
		if i < 0 {
			break
		}
		f := Fragment{Start: from + i, End: from + i + len(quote)}
		all, from = append(all, f), f.End
		if !l.isInsideWord(f.Start) && !l.isInsideWord(f.End) {
			whole = append(whole, f)
		}
	}
	if len(whole) > 0 {
		return whole
	}
	return all
}

func (l *Locator) isInsideWord(offset int) bool {
	i := sort.Search(len(l.words), func(i int) bool { return l.words[i].End > offset })
	return i < len(l.words) && l.words[i].Start < offset
}
