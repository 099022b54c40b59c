package data

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
)

// A brat folder has a .txt and an .ann for each record. File names cannot hold
// every id, so ours also has an index: a JSON line for each record, with its
// file's name as its text, its id and its carried fields.
const (
	bratExtension  = ".ann"
	bratConfigName = "annotation.conf"
	bratIndexName  = "records.jsonl"
)

func isBratFile(name string) bool {
	return name == bratIndexName || slices.Contains([]string{bratExtension, ".txt", ".conf"}, filepath.Ext(name))
}

// readBratFile reads the record of a single .ann or .txt.
func readBratFile(in *input) error {
	if in.file == nil {
		return errors.New("brat is read from a folder, or from an .ann file beside its .txt")
	}
	stem := strings.TrimSuffix(in.name, filepath.Ext(in.name))
	return in.emitBrat(stem, graph.Document{ID: filepath.Base(stem)})
}

// readBratFolder reads the records of the index that are still there, then any
// others, which are named for their files.
func (in *input) readBratFolder(folder string, files []source) error {
	unread := make(map[string]bool, len(files)/2)
	for _, file := range files {
		if stem, ok := strings.CutSuffix(file.label, ".txt"); ok {
			unread[stem] = true
		} else if stem, ok := strings.CutSuffix(file.label, bratExtension); ok {
			unread[stem] = true
		}
	}
	emit := func(stem string, about graph.Document) error {
		if !unread[stem] {
			return nil
		}
		delete(unread, stem)
		return in.emitBrat(filepath.Join(folder, filepath.FromSlash(stem)), about)
	}
	if slices.ContainsFunc(files, func(file source) bool { return file.label == bratIndexName }) {
		for about, err := range Read(filepath.Join(folder, bratIndexName), ReadOptions{}) {
			if err != nil {
				return errors.New(err.Error()) // it is the folder that is bad, not one record
			}
			if err := emit(about.Text, about); err != nil {
				return err
			}
		}
	}
	for _, file := range files {
		stem := strings.TrimSuffix(file.label, filepath.Ext(file.label))
		if err := emit(stem, graph.Document{ID: stem}); err != nil {
			return err
		}
	}
	return nil
}

// emitBrat reads stem.txt and stem.ann. The id and the fields come from about.
func (in *input) emitBrat(stem string, about graph.Document) error {
	in.name, in.line = stem+".txt", 0
	text, err := in.readBratPart()
	if err != nil {
		return err
	}
	doc := in.newDocument(string(text))
	doc.ID, doc.NumericID, doc.Fields = about.ID, about.NumericID, about.Fields
	in.markAnnotated()
	if err := CheckText(bytes.ReplaceAll(text, []byte{0}, []byte(" "))); err != nil || in.IgnoreOpinions {
		return in.emit(doc, text, err)
	}
	in.name = stem + bratExtension
	standoff, err := in.readBratPart()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	err = in.addStandoff(&doc, string(bytes.TrimPrefix(standoff, []byte(utf8BOM))))
	return in.emit(doc, standoff, err)
}

// readBratPart reads in.name as it is: brat's files are UTF-8, and its offsets
// count even a byte-order mark. The result is valid until the next call.
func (in *input) readBratPart() ([]byte, error) {
	return readSmallFile(&in.brat.content, in.name)
}

// A standoff is the annotations of an .ann file. Its memory serves the next file too.
type standoff struct {
	content bytes.Buffer
	notes   jsonParser
	regions map[string]*region
	events  map[string]*event
	// order has the ids of both, with their lines.
	order []standoffItem
}

type standoffItem struct {
	id   string
	line int
}

var lineEndsToLF = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (in *input) addStandoff(doc *graph.Document, content string) error {
	s := &in.brat
	s.regions, s.events, s.order = emptied(s.regions), emptied(s.events), s.order[:0]
	lines := strings.Split(lineEndsToLF.Replace(content), "\n")
	// A line may name one that comes later, so each kind has a pass of its own.
	for pass := range 3 {
		for i, line := range lines {
			if strings.TrimSpace(line) == "" || pass != standoffPass(line[0]) {
				continue
			}
			in.line = i + 1
			if err := s.parseLine(in, line); err != nil {
				return err
			}
		}
	}
	for _, item := range slices.Concat(s.order[len(s.regions):], s.order[:len(s.regions)]) {
		in.line = item.line
		e, r := s.events[item.id], s.regions[item.id]
		if r != nil && !r.linked && roleOfLabel(r.label) == graph.Expression {
			e = &event{polarity: r.label}
			e.regions[graph.Expression] = []*region{r}
		}
		if e == nil {
			in.reportUnlinked(doc, r)
		} else if err := in.addEvent(doc, e); err != nil {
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

func (s *standoff) parseLine(in *input, line string) error {
	id, rest, _ := strings.Cut(line, "\t")
	body, tail, _ := strings.Cut(rest, "\t")
	words := strings.Fields(body)
	if len(words) == 0 || id == "" {
		return fmt.Errorf("%.40q is not an id, a tab and an annotation", line)
	}
	if s.regions[id] != nil || s.events[id] != nil {
		return fmt.Errorf("the id %.40q is used twice", id)
	}
	switch id[0] {
	case 'T':
		s.order = append(s.order, standoffItem{id, in.line})
		return s.parseRegion(in, id, body, tail)
	case 'E':
		s.order = append(s.order, standoffItem{id, in.line})
		return s.parseEvent(id, words)
	case 'A', 'M':
		if len(words) == 3 && s.events[words[1]] != nil && strings.EqualFold(words[0], "Intensity") {
			s.events[words[1]].intensity = words[2]
		}
	case '#':
		if len(words) == 2 && s.events[words[1]] != nil {
			s.events[words[1]].parseNote(&s.notes, tail)
		}
	case 'N': // a link to an outside database
	default:
		return fmt.Errorf("%.40q is not a span, an event, an attribute or a note: opinions are events, as in E1<tab>Positive:T2 Target:T1", line)
	}
	return nil
}

// parseRegion reads "Target 0 5;9 12" and the text that is quoted for it.
func (s *standoff) parseRegion(in *input, id, body, quote string) error {
	label, ranges, _ := strings.Cut(strings.TrimSpace(body), " ")
	r := &region{label: label}
	for span := range strings.SplitSeq(ranges, ";") {
		from, to, _ := strings.Cut(strings.TrimSpace(span), " ")
		start, errStart := strconv.Atoi(from)
		end, errEnd := strconv.Atoi(strings.TrimSpace(to))
		if errStart != nil || errEnd != nil {
			return fmt.Errorf("%.40q is not a start and an end", span)
		}
		p := piece{start: start, end: end}
		p.quote, quote = cutCodePoints(quote, end-start)
		quote = strings.TrimPrefix(quote, " ")
		if last := len(r.pieces) - 1; last >= 0 && in.isLineBreak(r.pieces[last].end, start) && start < end {
			r.pieces[last].end, r.pieces[last].quote = end, "" // the writer split it there
		} else {
			r.pieces = append(r.pieces, p)
		}
	}
	if last := &r.pieces[len(r.pieces)-1]; last.quote != "" && strings.TrimSpace(quote) != "" {
		last.quote += " " + quote
	}
	s.regions[id] = r
	return nil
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
func (in *input) isLineBreak(start, end int) bool {
	const longest = 64
	return 0 <= start && start < end && end-start <= longest && end <= in.offsets.count() &&
		strings.TrimFunc(in.offsets.text[in.offsets.toByte(start):in.offsets.toByte(end)], isLineEnd) == ""
}

// isLineEnd is true of all that Python, and so brat, may end a line at.
func isLineEnd(r rune) bool {
	return '\n' <= r && r <= '\r' || 0x1c <= r && r <= 0x1e || r == 0x85 || r == 0x2028 || r == 0x2029
}

// parseEvent reads "Positive:T2 Target:T1 Holder:T3".
func (s *standoff) parseEvent(id string, arguments []string) error {
	e := new(event)
	for i, argument := range arguments {
		name, target, _ := strings.Cut(argument, ":")
		role, r := roleOfLabel(name), s.regions[target]
		switch {
		case r == nil:
			return fmt.Errorf("%.40q names no span of the file", argument)
		case i == 0:
			role, e.polarity = graph.Expression, name
		case role == graph.Expression:
			return fmt.Errorf("unknown argument %.40q: use Holder or Target", name)
		}
		e.regions[role] = append(e.regions[role], r)
	}
	s.events[id] = e
	return nil
}

// parseNote reads the confidence and other keys that the writer keeps in a note,
// and ignores notes in people's own words.
func (e *event) parseNote(parser *jsonParser, note string) {
	fields, _ := parser.members(nil, []byte(note))
	for _, field := range fields {
		if field.Name == confidenceKey {
			e.confidence = plainValue(field.Value)
		} else if !isOpinionKey(field.Name) {
			e.fields = append(e.fields, graph.Field{Name: field.Name, Value: keepValue(field.Value)})
		}
	}
}
