package brat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/jsonrecord"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/regions"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// A standoff is the annotations of an .ann file. Its memory serves the next file too.
type standoff struct {
	notes  rawjson.Parser
	spans  map[string]*regions.Region
	events map[string]*regions.Event
	// order has the ids of both, with their lines.
	order        []standoffItem
	lines, words []string
	pieces       []regions.Piece
}

type standoffItem struct {
	id   string
	line int
}

var lineEndsToLF = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (s *standoff) addTo(b *source.Builder, doc *graph.Document, content string) error {
	s.spans, s.events, s.order = sink.Emptied(s.spans), sink.Emptied(s.events), s.order[:0]
	if strings.Contains(content, "\r") { // the replacer copies even what it leaves alone
		content = lineEndsToLF.Replace(content)
	}
	if strings.Count(content, "\n") >= source.MaxItems {
		return source.ErrTooMany
	}
	s.lines = slices.AppendSeq(s.lines[:0], strings.SplitSeq(content, "\n"))
	// A line may name one that comes later, so each kind has a pass of its own.
	for pass := range 3 {
		for i, line := range s.lines {
			if line == "" || pass != standoffPass(line[0]) || strings.TrimSpace(line) == "" {
				continue
			}
			b.File.Line = i + 1
			if err := s.parseLine(b, line); err != nil {
				return err
			}
		}
	}
	// Events go first, since they link the spans.
	for i := range s.order {
		item := s.order[(len(s.spans)+i)%len(s.order)]
		b.File.Line = item.line
		e, r := s.events[item.id], s.spans[item.id]
		if r != nil && !r.Linked && regions.RoleOf(r.Label) == graph.Expression {
			e = &regions.Event{Polarity: r.Label}
			e.Regions[graph.Expression] = []*regions.Region{r}
		}
		if e == nil {
			r.ReportUnlinked(b, doc)
		} else if err := e.AddTo(b, doc); err != nil {
			return err
		}
	}
	return nil
}

func standoffPass(kind byte) int {
	switch kind {
	case 'T':
		return 0
	case 'E':
		return 1
	}
	return 2
}

func (s *standoff) parseLine(b *source.Builder, line string) error {
	id, rest, _ := strings.Cut(line, "\t")
	body, tail, _ := strings.Cut(rest, "\t")
	s.words = slices.AppendSeq(s.words[:0], strings.FieldsSeq(body))
	words := s.words
	if len(words) == 0 || id == "" {
		return fmt.Errorf("%.40q is not an id, a tab and an annotation", line)
	}
	if s.spans[id] != nil || s.events[id] != nil {
		return fmt.Errorf("the id %.40q is used twice", id)
	}
	switch id[0] {
	case 'T':
		s.order = append(s.order, standoffItem{id, b.File.Line})
		return s.parseRegion(b, id, body, tail)
	case 'E':
		s.order = append(s.order, standoffItem{id, b.File.Line})
		return s.parseEvent(id, words)
	case 'A', 'M':
		if len(words) == 3 && s.events[words[1]] != nil && strings.EqualFold(words[0], "Intensity") {
			s.events[words[1]].Intensity = words[2]
		}
	case '#':
		if len(words) == 2 && s.events[words[1]] != nil {
			parseNote(s.events[words[1]], &s.notes, tail)
		}
	case 'N': // a link to an outside database
	default:
		return fmt.Errorf("%.40q is not a span, an event, an attribute or a note: opinions are events, as in E1<tab>Positive:T2 Target:T1", line)
	}
	return nil
}

// parseRegion reads "Target 0 5;9 12" and the text that is quoted for it.
func (s *standoff) parseRegion(b *source.Builder, id, body, quote string) error {
	label, ranges, _ := strings.Cut(strings.TrimSpace(body), " ")
	r := &regions.Region{Label: label}
	s.pieces = s.pieces[:0]
	length := -1 // of the fragments, with a space between them
	for span := range strings.SplitSeq(ranges, ";") {
		from, to, _ := strings.Cut(strings.TrimSpace(span), " ")
		start, errStart := strconv.Atoi(from)
		end, errEnd := strconv.Atoi(strings.TrimSpace(to))
		if errStart != nil || errEnd != nil {
			return fmt.Errorf("%.40q is not a start and an end", span)
		}
		s.pieces, length = append(s.pieces, regions.Piece{Start: start, End: end}), length+1+end-start
	}
	quote = asCounted(quote, length)
	for _, p := range s.pieces {
		start, end := p.Start, p.End
		p.Quote, quote = cutCodePoints(quote, end-start)
		quote = strings.TrimPrefix(quote, " ")
		if last := len(r.Pieces) - 1; last >= 0 && isLineBreak(&b.Offsets, r.Pieces[last].End, start) && start < end {
			r.Pieces[last].End, r.Pieces[last].Quote = end, "" // the writer split it there
		} else {
			r.Pieces = append(r.Pieces, p)
		}
	}
	if last := &r.Pieces[len(r.Pieces)-1]; last.Quote != "" && strings.TrimSpace(quote) != "" {
		last.Quote += " " + quote
	}
	s.spans[id] = r
	return nil
}

// asCounted returns a quote in the normal form that has the length, if there is one.
func asCounted(quote string, length int) string {
	if utf8.RuneCountInString(quote) != length {
		for _, form := range [...]string{norm.NFC.String(quote), norm.NFD.String(quote)} {
			if utf8.RuneCountInString(form) == length {
				return form
			}
		}
	}
	return quote
}

func cutCodePoints(s string, n int) (before, after string) {
	for i := range s {
		if n--; n < 0 {
			return s[:i], s[i:]
		}
	}
	return s, ""
}

// isLineBreak reports whether the code points [start, end) are all line ends.
func isLineBreak(offsets *codepoint.Index, start, end int) bool {
	const longest = 64
	return 0 <= start && start < end && end-start <= longest && end <= offsets.Count() &&
		strings.TrimFunc(offsets.Text[offsets.ToByte(start):offsets.ToByte(end)], isLineEnd) == ""
}

// isLineEnd is true of all that Python, and so brat, may end a line at.
func isLineEnd(r rune) bool {
	return '\n' <= r && r <= '\r' || 0x1c <= r && r <= 0x1e || r == 0x85 || r == 0x2028 || r == 0x2029
}

// parseEvent reads "Positive:T2 Target:T1 Holder:T3".
func (s *standoff) parseEvent(id string, arguments []string) error {
	e := new(regions.Event)
	for i, argument := range arguments {
		name, target, _ := strings.Cut(argument, ":")
		role, r := regions.RoleOf(name), s.spans[target]
		switch {
		case r == nil:
			return fmt.Errorf("%.40q names no span of the file", argument)
		case i == 0:
			role, e.Polarity = graph.Expression, name
		case role == graph.Expression:
			return fmt.Errorf("unknown argument %.40q: use Holder or Target", name)
		}
		e.Regions[role] = append(e.Regions[role], r)
	}
	s.events[id] = e
	return nil
}

// parseNote reads the confidence and other keys that the writer keeps in a note,
// and ignores notes in people's own words.
func parseNote(e *regions.Event, parser *rawjson.Parser, note string) {
	fields, _ := parser.Members(nil, []byte(note))
	for _, field := range fields {
		if field.Name == source.ConfidenceKey {
			e.Confidence = rawjson.Text(field.Value)
		} else if !jsonrecord.IsOpinionKey(field.Name) {
			e.Fields = append(e.Fields, graph.Field{Name: field.Name, Value: rawjson.Clone(field.Value)})
		}
	}
}
