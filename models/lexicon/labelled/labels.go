package labelled

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

// The usual names of fields, the likeliest first.
var (
	labelFields  = []string{"label", "labels", "class", "emotion", "emotions", "sentiment", "polarity"}
	ratingFields = []string{"rating", "stars", "star_rating", "overall"}
)

// findField returns the first of the names that a record has.
func findField(record graph.Document, names ...string) (graph.Field, bool) {
	for _, name := range names {
		if i := data.FindField(record.Fields, name); i >= 0 {
			return record.Fields[i], true
		}
	}
	return graph.Field{}, false
}

// settle lets the first record that has a label, a rating or opinions say which of
// them the whole file is read for.
func (f *file) settle(record graph.Document) {
	if f.labelField != "" || f.ratingField != "" || f.byOpinions {
		return
	}
	if field, ok := findField(record, labelFields...); ok {
		f.labelField = field.Name
	} else if field, ok := findField(record, ratingFields...); ok {
		f.ratingField = field.Name
	} else {
		f.byOpinions = len(record.Opinions) > 0
	}
}

func (f *file) readOpinions(record graph.Document) error {
	for _, opinion := range record.Opinions {
		expression := graph.Document{ID: record.ID, Text: opinion.Expression.Text(record.Text)}
		if err := f.emit(expression, strings.ToLower(opinion.Polarity.String())); err != nil {
			return err
		}
	}
	return nil
}

func (f *file) readFields(record graph.Document) error {
	name := f.labelField + f.ratingField
	field, ok := findField(record, name)
	// Some writers of JSON leave out a key whose value is null.
	if name == "" || !ok {
		f.Unlabelled++
		if f.unlabelled == nil {
			f.unlabelled = &record
		}
		return nil
	}
	values, err := scalars(field.Value)
	switch {
	case err != nil:
		return fmt.Errorf("%q %w", name, err)
	case f.ratingField != "":
		return f.emitRated(record, strings.Join(values, " "))
	}
	var labels []string
	for _, value := range values {
		labels = append(labels, strings.Split(value, ",")...)
	}
	return f.emit(record, labels...)
}

// scalars returns the text of a JSON value, or of each value in a list.
func scalars(value json.RawMessage) ([]string, error) {
	items := []json.RawMessage{value}
	if bytes.HasPrefix(value, []byte("[")) {
		items = nil
		if err := json.Unmarshal(value, &items); err != nil {
			return nil, err
		}
	}
	var texts []string
	for _, item := range items {
		text := string(item)
		switch {
		case text == "" || text == "null":
			continue
		case text[0] == '[' || text[0] == '{':
			return nil, fmt.Errorf("must be a string, a number or a list of them, not %.40s", value)
		case text[0] == '"':
			if err := json.Unmarshal(item, &text); err != nil {
				return nil, err
			}
		}
		texts = append(texts, text)
	}
	return texts, nil
}

func (f *file) noLabels() error {
	if name := f.labelField + f.ratingField; name != "" {
		return fmt.Errorf("no field or column %q: %s", name, otherFields(*f.unlabelled))
	}
	if len(f.unlabelled.Fields) == 0 {
		return errors.New(`no labels: the file needs a "label" or "rating" field or column, lines of "stars #### text", or opinions`)
	}
	return option.Errorf("LabelField", `no field or column "label" or "rating": %s`, otherFields(*f.unlabelled))
}

func otherFields(record graph.Document) string {
	const most = 20
	if len(record.Fields) == 0 {
		return "there is only the text"
	}
	var names []string
	for _, field := range record.Fields[:min(most, len(record.Fields))] {
		names = append(names, fmt.Sprintf("%.40q", field.Name))
	}
	return "beside the text there are " + strings.Join(names, ", ")
}

func (f *file) emitRated(record graph.Document, rating string) error {
	if strings.TrimSpace(rating) == "" {
		return f.emit(record)
	}
	stars, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(rating), ",", ".", 1), 64)
	switch {
	case err != nil || !(stars >= 0.5 && stars <= 5):
		return option.Errorf("RatingField", "unreadable rating %.40q: it must be 1 to 5 stars", rating)
	case stars <= 2:
		return f.emit(record, lexicon.Negative)
	case stars >= 4:
		return f.emit(record, lexicon.Positive)
	case f.options.NeutralStars:
		return f.emit(record, "neutral")
	}
	return f.emit(record)
}

// class returns the class that a label leads to, or "" for none.
func (r *Reader) class(label string) string {
	label = plainLabel(label)
	if len(r.names) > 0 {
		if n, err := strconv.Atoi(label); err == nil && n >= 0 && n < len(r.names) {
			label = r.names[n]
		}
	}
	label = r.rename(label)
	key := fold(label)
	if _, ok := r.spellings[key]; !ok {
		r.spellings[strings.Clone(key)] = strings.Clone(label)
	}
	return r.spellings[key]
}

// plainLabel drops the point from a whole number, which a data frame adds to a column
// with gaps.
func plainLabel(label string) string {
	label = strings.TrimSpace(label)
	if whole, zeros, found := strings.Cut(label, "."); found && strings.Trim(zeros, "0") == "" && isNumber(strings.TrimPrefix(whole, "-")) {
		return whole
	}
	return label
}

// fold spells alike the labels that differ in case or Unicode form.
func fold(label string) string { return strings.ToLower(norm.NFKC.String(label)) }

func (r *Reader) rename(label string) string {
	if to, ok := r.renames[fold(label)]; ok {
		return to
	}
	return label
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789.") == "" }

// columnName returns package data's name for a column that goes by number.
func columnName(field string) string {
	if isNumber(field) {
		return "column_" + field
	}
	return field
}

// isHeader reports whether the first row of numbered columns holds their names.
func isHeader(record graph.Document) bool {
	return strings.EqualFold(strings.TrimSpace(record.Text), "text") || slices.ContainsFunc(record.Fields, func(f graph.Field) bool {
		cell := strings.ToLower(strings.Trim(string(f.Value), `" `))
		return slices.Contains(labelFields, cell) || slices.Contains(ratingFields, cell)
	})
}
