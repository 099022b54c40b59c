package data

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/graph"
)

// The keys of a record that are not carried fields.
const (
	idKey       = "sent_id"
	textKey     = "text"
	opinionsKey = "opinions"
)

// textNames are the usual names of a text column, in lower case.
var textNames = []string{
	"text", "review", "reviews", "reviewtext", "reviewbody", "body", "content", "comment", "comments", "commenttext",
	"sentence", "message", "tweet", "fulltext", "feedback", "texts", "texto", "texte", "tekst", "testo",
}

// A recordReader makes documents of records with named values, whichever format
// they came in.
type recordReader struct {
	in       *input
	parser   jsonParser
	opinions opinionReader
	fields   []graph.Field
	// textName is the field that the first record had its text in. The others must
	// too, or one that lacks it would have some other field read instead.
	textName string
}

func (r *recordReader) emitJSON(raw []byte) error {
	doc, err := r.parseJSON(raw)
	return r.in.emit(doc, raw, err)
}

func (r *recordReader) parseJSON(raw []byte) (graph.Document, error) {
	fields, err := r.parser.members(r.fields[:0], raw)
	if err != nil {
		if !utf8.Valid(raw) {
			err = ErrNotText
		}
		return graph.Document{}, err
	}
	r.fields = fields
	if isTask(fields, r.in.Format) {
		return r.task(fields)
	}
	return r.document(fields)
}

// document copies what it keeps of fields, whose values must be valid JSON.
func (r *recordReader) document(fields []graph.Field) (graph.Document, error) {
	id, text, err := r.locate(fields)
	if err != nil {
		return graph.Document{}, err
	}
	return r.documentAt(fields, id, text)
}

func (r *recordReader) documentAt(fields []graph.Field, id, text int) (_ graph.Document, err error) {
	if !isString(fields[text].Value) {
		return graph.Document{}, fmt.Errorf("the text, %q, must be a string, not %.40s", fields[text].Name, fields[text].Value)
	}
	doc := r.in.newDocument(unquote(fields[text].Value))
	if id >= 0 && !isNull(fields[id].Value) {
		value := fields[id].Value
		if !isString(value) && !isNumber(value) {
			return doc, fmt.Errorf("the id, %q, must be a string or a number, not %.40s", fields[id].Name, value)
		}
		doc.ID, doc.NumericID = plainValue(value), isNumber(value)
	}
	for i, field := range fields {
		switch {
		case i == id || i == text || field.Name == opinionsKey && isNull(field.Value):
		case field.Name == opinionsKey && isArray(field.Value):
			if r.in.markAnnotated(); !r.in.IgnoreOpinions {
				r.opinions.in = r.in
				err = r.opinions.read(&doc, field.Value)
			}
		case field.Name == opinionsKey && !r.in.IgnoreOpinions:
			err = errors.New(`"opinions" must be an array of objects`)
		default:
			doc.Fields = append(doc.Fields, graph.Field{Name: carriedName(field.Name, fields), Value: keepValue(field.Value)})
		}
	}
	return doc, err
}

// carriedName renames a field that has the name of one of a record's own keys.
func carriedName(name string, fields []graph.Field) string {
	if name != idKey && name != textKey && name != opinionsKey {
		return name
	}
	return freeName(name, func(name string) bool { return exactField(fields, name) >= 0 })
}

// freeName puts "input_" before a name until it is not taken.
func freeName(name string, taken func(string) bool) string {
	for taken(name) {
		name = "input_" + name
	}
	return name
}

// locate returns the places of the id, or -1, and of the text.
func (r *recordReader) locate(fields []graph.Field) (id, text int, err error) {
	if name := r.in.IDField; name != "" {
		if id = findField(fields, name); id < 0 {
			return 0, 0, fmt.Errorf("no field %q for --id-field: %s", name, listChoices(fields))
		}
	} else if id = findField(fields, idKey); id < 0 {
		id = findField(fields, "id")
	}

	if name := r.in.TextField; name != "" {
		if text = findField(fields, name); text < 0 {
			return 0, 0, fmt.Errorf("no field %q for --text-field: %s", name, listChoices(fields))
		}
		return id, text, nil
	}
	switch text = findField(fields, textKey); {
	case text >= 0:
	case r.textName != "":
		if text = exactField(fields, r.textName); text < 0 {
			return 0, 0, fmt.Errorf("no field %q, which held the text of earlier records: %s", r.textName, listChoices(fields))
		}
	default:
		if text = obviousText(fields, id); text < 0 {
			if i := slices.IndexFunc(fields, holdsRecords); i >= 0 {
				return 0, 0, fmt.Errorf("the records seem to be inside %.60q, and must be at the top of the file: %s", fields[i].Name, listChoices(fields))
			}
			return 0, 0, fmt.Errorf("cannot tell which field is the text; name it with --text-field: %s", listChoices(fields))
		}
	}
	if r.textName == "" {
		r.textName = fields[text].Name
	}
	return id, text, nil
}

// obviousText returns the only field with a text's usual name or, if there is
// none, the only one but the id that could be a text. Otherwise it returns -1.
func obviousText(fields []graph.Field, id int) int {
	var named, wordy []int
	for i, field := range fields {
		if i == id || !isString(field.Value) && !isNull(field.Value) {
			continue
		}
		numeral := isNumeral(plainValue(field.Value))
		if !numeral {
			wordy = append(wordy, i)
		}
		// A review may be "10/10", but "comments" with a number is a count.
		if isTextName(field.Name) && (!numeral || !strings.HasSuffix(field.Name, "s")) {
			named = append(named, i)
		}
	}
	switch {
	case len(named) == 1:
		return named[0]
	case len(wordy) == 1 && !slices.ContainsFunc(fields, holdsRecords) && exactField(fields, opinionsKey) < 0: // SemEval's own records have "text"
		return wordy[0]
	}
	return -1
}

func holdsRecords(field graph.Field) bool {
	return isArray(field.Value) && trimLeadingSpace(field.Value[1:])[0] == '{' && obviousWrapper(field.Name)
}

func obviousWrapper(name string) bool {
	return isTextName(name) || slices.Contains([]string{"data", "records", "items", "results", "rows"}, name)
}

// isNumeral reports whether s is a number, a date or a time in digits.
func isNumeral(s string) bool { return s != "" && strings.Trim(s, "0123456789.,:/+-% ") == "" }

func exactField(fields []graph.Field, name string) int {
	return slices.IndexFunc(fields, func(f graph.Field) bool { return f.Name == name })
}

// findField prefers the exact name to another spelling of it.
func findField(fields []graph.Field, name string) int {
	if i := exactField(fields, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(fields, func(f graph.Field) bool { return spells(f.Name, name) })
}

// spells reports whether a heading is name as people type it: "Sent ID " is sent_id.
func spells(heading, name string) bool {
	heading = strings.TrimSpace(heading)
	return strings.EqualFold(heading, name) || strings.EqualFold(strings.ReplaceAll(heading, " ", "_"), name)
}

// isTextName reports whether a name is a usual one for a text, or is a few words
// that end in one, as "Guest review" and "review_body" do.
func isTextName(name string) bool {
	const mostWords = 3
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune(" _-.\u00a0", r) })
	return len(words) > 0 && len(words) <= mostWords && slices.Contains(textNames, words[len(words)-1])
}

func listChoices(fields []graph.Field) string {
	const most = 40
	if len(fields) == 0 {
		return "the record has no fields"
	}
	var names []string
	for _, field := range fields[:min(most, len(fields))] {
		names = append(names, fmt.Sprintf("%.60q", field.Name))
	}
	if len(fields) > most {
		names = append(names, "and "+strconv.Itoa(len(fields)-most)+" more")
	}
	return "the fields are " + strings.Join(names, ", ")
}
