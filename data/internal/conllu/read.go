// Package conllu reads and writes the task's CoNLL-U, which has a sentence to a
// paragraph: "# sent_id = ", "# text = ", then a line for each token. An 11th column
// holds the token's arcs, as "_" or "head:label|head:label", where tokens count from 1
// and 0 is the root.
//
// An expression's head points to 0 with exp-Positive, exp-Negative or exp-Neutral. The heads
// of its holders and targets point to it with holder and targ, and other tokens point to the
// head of their own span. So an expression comes back with every pairing of its holders and
// targets. A sentence's opinions may have 1,000,000 fragments in all.
//
// The tokens must spell the text; lemmas, syntax and other comments are not read. Writing
// cuts the text at white space, and wherever a span ends inside a token (SpaceAfter=No).
package conllu

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// The columns that are read, from 0.
const (
	formColumn  = 1
	miscColumn  = 9
	arcsColumn  = 10
	columnCount = 11

	noSpaceAfter = "SpaceAfter=No"
)

// maxArcFragments bounds a sentence's opinions, which pair each holder of an
// expression with each target and so can far outnumber its arcs.
const maxArcFragments = 1_000_000

// A sentence gathers the lines of one record.
type sentence struct {
	firstLine int
	raw       []byte
	err       error
	errLine   int

	id, text string
	hasText  bool
	tokens   []tokenLine
}

type tokenLine struct {
	line             int
	form, misc, arcs string
}

// Read reads sentences with either kind of head.
func Read(file *source.File) error {
	b := &source.Builder{File: file}
	b.File.MarkAnnotated()
	var s sentence
	finish := func() error {
		done := s
		s = sentence{raw: s.raw[:0], tokens: s.tokens[:0]}
		if done.err == nil && !done.hasText && len(done.tokens) == 0 {
			if done.id == "" {
				return nil // blank lines, or comments on the file
			}
			done.err = errors.New("the sentence has neither a text nor tokens")
		}
		doc, err := done.document(b)
		return b.File.Emit(doc, done.raw, err)
	}
	err := b.File.EachLine(func(line []byte) error {
		if textfile.IsBlank(line) {
			return finish()
		}
		if len(s.raw) == 0 {
			s.firstLine = b.File.Line
		} else {
			s.raw = append(s.raw, '\n')
		}
		s.raw = append(s.raw, line...)
		if len(s.raw) > source.MaxRecordSize {
			return source.ErrTooLarge
		}
		if s.err == nil {
			s.err, s.errLine = s.add(line, b), b.File.Line
		}
		return nil
	})
	if err != nil {
		return err
	}
	return finish()
}

func (s *sentence) add(line []byte, b *source.Builder) error {
	if err := textfile.Check(line); err != nil {
		return err
	}
	if comment, ok := strings.CutPrefix(string(line), "#"); ok {
		return s.addComment(comment)
	}
	columns := strings.SplitN(strings.TrimRight(string(line), " \t"), "\t", columnCount+1)
	if b.File.IgnoreOpinions && len(columns) == columnCount-1 {
		columns = append(columns, "_") // plain CoNLL-U will do
	}
	if len(columns) != columnCount {
		return fmt.Errorf("a token needs %d tab-separated columns, the last with its sentiment arcs, not %d",
			columnCount, max(len(columns), strings.Count(string(line), "\t")+1))
	}
	if b.File.IgnoreOpinions && s.hasText {
		return nil
	}
	if want := strconv.Itoa(len(s.tokens) + 1); columns[0] != want {
		return fmt.Errorf("the token is numbered %.20q, not %s: sentences need a blank line between them, and can have no multiword or empty tokens", columns[0], want)
	}
	if len(s.tokens) == source.MaxItems {
		return source.ErrTooMany
	}
	s.tokens = append(s.tokens, tokenLine{b.File.Line, columns[formColumn], columns[miscColumn], columns[arcsColumn]})
	return nil
}

func (s *sentence) addComment(comment string) error {
	key, value, _ := strings.Cut(comment, "=")
	key = strings.TrimSpace(key)
	switch {
	case key != source.IDKey && key != source.TextKey:
	case len(s.tokens) > 0 || key == source.TextKey && s.hasText:
		return errors.New("sentences need a blank line between them")
	case key == source.IDKey:
		s.id = strings.TrimSpace(value)
	default:
		s.text, s.hasText = strings.TrimPrefix(value, " "), true
	}
	return nil
}

// document leaves b.File.Line at the cause of its error.
func (s *sentence) document(b *source.Builder) (graph.Document, error) {
	if s.err != nil {
		b.File.Line = s.errLine
		return graph.Document{}, s.err
	}
	if !s.hasText {
		s.text = s.joinForms()
	}
	doc := b.Start(s.text)
	if s.id != "" {
		doc.ID = s.id
	}
	if b.File.IgnoreOpinions {
		return doc, nil
	}
	places, err := s.locateTokens(b)
	if err != nil {
		return doc, err
	}
	arcs, err := s.parseArcs(b, &doc)
	if err != nil {
		return doc, err
	}
	b.File.Line = s.firstLine
	if doc.Opinions, err = decodeArcs(arcs); err != nil {
		return doc, err
	}
	for i := range doc.Opinions {
		for _, role := range graph.Roles {
			span := doc.Opinions[i].Span(role)
			for j, f := range span {
				span[j] = graph.Fragment{Start: places[f.Start].Start, End: places[f.End-1].End}
			}
		}
	}
	return doc, nil
}

func (s *sentence) joinForms() string {
	var text strings.Builder
	for i, token := range s.tokens {
		if i > 0 && !slices.Contains(strings.Split(s.tokens[i-1].misc, "|"), noSpaceAfter) {
			text.WriteByte(' ')
		}
		text.WriteString(token.form)
	}
	return text.String()
}

// locateTokens finds the tokens' bytes. They must spell the whole text, so a
// file that was cut short is noticed.
func (s *sentence) locateTokens(b *source.Builder) ([]graph.Fragment, error) {
	b.File.Line = s.firstLine
	places := make([]graph.Fragment, len(s.tokens))
	rest := strings.TrimLeftFunc(s.text, unicode.IsSpace)
	for i, token := range s.tokens {
		b.File.Line = token.line
		form, start := strings.TrimSpace(token.form), len(s.text)-len(rest)
		if form == "" || !strings.HasPrefix(rest, form) {
			if form != "" && strings.HasPrefix(norm.NFC.String(rest), norm.NFC.String(form)) {
				return nil, fmt.Errorf("the token %.40q and the text encode their accents differently (NFC and NFD)", form)
			}
			return nil, fmt.Errorf("the token is %.40q, but the text goes on with %.40q", token.form, rest)
		}
		places[i] = graph.Fragment{Start: start, End: start + len(form)}
		rest = strings.TrimLeftFunc(rest[len(form):], unicode.IsSpace)
	}
	if rest != "" {
		return nil, fmt.Errorf("the tokens end, but the text goes on with %.40q", rest)
	}
	return places, nil
}

func (s *sentence) parseArcs(b *source.Builder, doc *graph.Document) (arcs []graph.Arc, err error) {
	for i, token := range s.tokens {
		if token.arcs == "_" {
			continue
		}
		b.File.Line = token.line
		for item := range strings.SplitSeq(token.arcs, "|") {
			number, name, found := strings.Cut(strings.TrimSpace(item), ":")
			head, err := strconv.Atoi(number)
			if !found || err != nil || head < 0 || head > len(s.tokens) {
				return nil, fmt.Errorf("the arc %.40q is not head:label with a head from 0 to %d", item, len(s.tokens))
			}
			// The task's converter can mark the arcs within a span.
			label, err := graph.ParseArcLabel(strings.TrimPrefix(name, "IN:"))
			switch {
			case err == nil:
				arcs = append(arcs, graph.Arc{Dependent: i, Head: head - 1, Label: label})
			case !errors.Is(err, graph.ErrArcPolarity):
				return nil, err
			case head == 0:
				// As in other formats, an unknown polarity spoils only its own opinion.
				b.Fault("polarity", "%v", err)
				if err := b.AddOpinion(doc, graph.Opinion{}); err != nil {
					return nil, err
				}
			}
		}
	}
	return arcs, nil
}

func decodeArcs(arcs []graph.Arc) (opinions []graph.Opinion, err error) {
	fragments := 0
	for o := range graph.DecodeArcs(arcs) {
		fragments += len(o.Holder) + len(o.Target) + len(o.Expression)
		if fragments > maxArcFragments {
			return nil, fmt.Errorf("the arcs make opinions of more than the limit of %d fragments", maxArcFragments)
		}
		opinions = append(opinions, o)
	}
	return opinions, nil
}

// IsFirstLine reports whether a line is a comment that such files start with.
func IsFirstLine(line string) bool {
	key, _, found := strings.Cut(line, " = ")
	return found && slices.Contains([]string{"# " + source.IDKey, "# " + source.TextKey, "# newdoc id", "# global.columns"}, key)
}
