package data

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sentigraph/sentigraph/graph"
)

// The task's CoNLL-U has a sentence to a paragraph: "# sent_id = ", "# text = ",
// then a line for each token. An 11th column holds the token's arcs, as "_" or
// "head:label|head:label", where tokens count from 1 and 0 is the root.
const (
	conlluForm    = 1
	conlluMisc    = 9
	conlluArcs    = 10
	conlluColumns = 11

	noSpaceAfter = "SpaceAfter=No"
)

// maxArcFragments bounds a sentence's opinions, which pair each holder of an
// expression with each target and so can far outnumber its arcs.
const maxArcFragments = 1_000_000

// A conlluSentence gathers the lines of one record.
type conlluSentence struct {
	firstLine int
	raw       []byte
	err       error
	errLine   int

	id, text string
	hasText  bool
	tokens   []conlluToken
}

type conlluToken struct {
	line             int
	form, misc, arcs string
}

func readCoNLLU(in *input) error {
	in.markAnnotated()
	var s conlluSentence
	finish := func() error {
		done := s
		s = conlluSentence{raw: s.raw[:0], tokens: s.tokens[:0]}
		if done.err == nil && !done.hasText && len(done.tokens) == 0 {
			if done.id == "" {
				return nil // blank lines, or comments on the file
			}
			done.err = errors.New("the sentence has neither a text nor tokens")
		}
		doc, err := done.document(in)
		return in.emit(doc, done.raw, err)
	}
	err := in.eachLine(func(line []byte) error {
		if isBlank(line) {
			return finish()
		}
		if len(s.raw) == 0 {
			s.firstLine = in.line
		} else {
			s.raw = append(s.raw, '\n')
		}
		if s.raw = append(s.raw, line...); len(s.raw) > MaxRecordSize {
			return ErrTooLarge
		}
		if s.err == nil {
			s.err, s.errLine = s.add(line, in), in.line
		}
		return nil
	})
	if err != nil {
		return err
	}
	return finish()
}

func (s *conlluSentence) add(line []byte, in *input) error {
	if err := CheckText(line); err != nil {
		return err
	}
	if comment, ok := strings.CutPrefix(string(line), "#"); ok {
		return s.addComment(comment)
	}
	columns := strings.SplitN(strings.TrimRight(string(line), " \t"), "\t", conlluColumns+1)
	if in.IgnoreOpinions && len(columns) == conlluColumns-1 {
		columns = append(columns, "_") // plain CoNLL-U will do
	}
	if len(columns) != conlluColumns {
		return fmt.Errorf("a token needs %d tab-separated columns, the last with its sentiment arcs, not %d",
			conlluColumns, max(len(columns), strings.Count(string(line), "\t")+1))
	}
	if in.IgnoreOpinions && s.hasText {
		return nil
	}
	if want := strconv.Itoa(len(s.tokens) + 1); columns[0] != want {
		return fmt.Errorf("the token is numbered %.20q, not %s: sentences need a blank line between them, and can have no multiword or empty tokens", columns[0], want)
	}
	s.tokens = append(s.tokens, conlluToken{in.line, columns[conlluForm], columns[conlluMisc], columns[conlluArcs]})
	return nil
}

func (s *conlluSentence) addComment(comment string) error {
	key, value, _ := strings.Cut(comment, "=")
	key = strings.TrimSpace(key)
	switch {
	case key != idKey && key != textKey:
	case len(s.tokens) > 0 || key == textKey && s.hasText:
		return errors.New("sentences need a blank line between them")
	case key == idKey:
		s.id = strings.TrimSpace(value)
	default:
		s.text, s.hasText = strings.TrimPrefix(value, " "), true
	}
	return nil
}

// document leaves in.line at the cause of its error.
func (s *conlluSentence) document(in *input) (graph.Document, error) {
	if s.err != nil {
		in.line = s.errLine
		return graph.Document{}, s.err
	}
	if !s.hasText {
		s.text = s.joinForms()
	}
	doc := in.newDocument(s.text)
	if s.id != "" {
		doc.ID = s.id
	}
	if in.IgnoreOpinions {
		return doc, nil
	}
	places, err := s.locateTokens(in)
	if err != nil {
		return doc, err
	}
	arcs, err := s.parseArcs(in, &doc)
	if err != nil {
		return doc, err
	}
	in.line = s.firstLine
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

func (s *conlluSentence) joinForms() string {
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
func (s *conlluSentence) locateTokens(in *input) ([]graph.Fragment, error) {
	in.line = s.firstLine
	places := make([]graph.Fragment, len(s.tokens))
	rest := strings.TrimLeftFunc(s.text, unicode.IsSpace)
	for i, token := range s.tokens {
		in.line = token.line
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

func (s *conlluSentence) parseArcs(in *input, doc *graph.Document) (arcs []graph.Arc, err error) {
	for i, token := range s.tokens {
		if token.arcs == "_" {
			continue
		}
		in.line = token.line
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
				in.fault("polarity", "%v", err)
				if err := in.addOpinion(doc, graph.Opinion{}); err != nil {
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
		if fragments += len(o.Holder) + len(o.Target) + len(o.Expression); fragments > maxArcFragments {
			return nil, fmt.Errorf("the arcs make opinions of more than the limit of %d fragments", maxArcFragments)
		}
		opinions = append(opinions, o)
	}
	return opinions, nil
}
