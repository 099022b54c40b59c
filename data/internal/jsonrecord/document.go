package jsonrecord

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sentigraph/sentigraph/data/internal/choose"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

func (r *Reader) emit(raw []byte) error {
	dialect, fields, err := r.parse(raw)
	if err != nil {
		return r.file.Emit(graph.Document{}, raw, err)
	}
	var one [1]string
	texts := one[:0]
	for _, field := range r.choice.Texts {
		text, err := r.text(fields, field)
		if err != nil {
			return r.file.Emit(graph.Document{}, raw, err)
		}
		texts = append(texts, text)
	}
	doc, err := r.document(fields, texts[0])
	if err == nil && len(texts) > 1 {
		return r.choice.EmitAnswers(r.file, doc, texts)
	}
	if err == nil && dialect != nil && !r.file.IgnoreOpinions {
		err = dialect.AddOpinions(&r.build, &doc, r.object)
	}
	if skip, ok := err.(Skip); ok {
		r.file.Skip(string(skip))
		return nil
	}
	return r.file.Emit(doc, raw, err)
}

// lookUp returns the value at a path, or nil.
func (r *Reader) lookUp(fields []graph.Field, path []string) []byte {
	i := choose.Find(fields, path[0])
	switch {
	case i < 0:
		return nil
	case len(path) == 1:
		return fields[i].Value
	}
	inner, _ := r.parser.Members(nil, fields[i].Value) // what is no object has no members
	return r.lookUp(inner, path[1:])
}

// text takes null and a missing key for a blank cell, as many programs write one so.
func (r *Reader) text(fields []graph.Field, field *choose.Field) (string, error) {
	value := r.lookUp(fields, field.Path)
	if !rawjson.IsNull(value) && !rawjson.IsString(value) {
		return "", fmt.Errorf("the text, %q, must be a string, not %.40s", field.Name, value)
	}
	if value == nil && len(r.choice.Texts) == 1 {
		for _, other := range fields {
			if len(r.file.TextFields) == 0 && rawjson.IsString(other.Value) && choose.IsKeyName(other.Name) && choose.IsTextName(other.Name) {
				return "", fmt.Errorf("no field %q, which has the other records' texts, but there is a %.60q", field.Name, other.Name)
			}
		}
		r.file.Notes.Add("records without the text's field read as empty")
	}
	return rawjson.Text(value), nil
}

// document copies what it keeps of fields.
func (r *Reader) document(fields []graph.Field, text string) (_ graph.Document, err error) {
	doc := r.build.Start(text)
	id, err := r.setID(&doc, fields)
	if err != nil {
		return doc, err
	}
	var few [4]int
	used := append(few[:0], id)
	for _, field := range r.choice.Texts {
		used = append(used, topPlace(fields, field))
	}
	for i, field := range fields {
		switch {
		case slices.Contains(used, i) || field.Name == source.OpinionsKey && rawjson.IsNull(field.Value):
		case field.Name == source.OpinionsKey && rawjson.IsArray(field.Value):
			r.file.MarkAnnotated()
			if !r.file.IgnoreOpinions {
				err = r.opinions.read(&doc, field.Value)
			}
		case field.Name == source.OpinionsKey && !r.file.IgnoreOpinions:
			err = errors.New(`"opinions" must be an array of objects`)
		default:
			doc.Fields = append(doc.Fields, graph.Field{Name: source.CarriedName(field.Name, fields), Value: rawjson.Clone(field.Value)})
		}
	}
	return doc, err
}

// topPlace returns the place of a field, or -1 for one inside an object, which is
// carried whole.
func topPlace(fields []graph.Field, field *choose.Field) int {
	if len(field.Path) > 1 {
		return -1
	}
	return choose.Find(fields, field.Name)
}

// findID passes over an "id" that is an object, as in a feed, which is then carried.
func findID(fields []graph.Field) int {
	if i := choose.FindID(fields); i >= 0 && !rawjson.IsObject(fields[i].Value) {
		return i
	}
	return -1
}

// setID returns the place of the field that it used, or -1.
func (r *Reader) setID(doc *graph.Document, fields []graph.Field) (place int, err error) {
	var value []byte
	if r.file.IDField != "" {
		place, value = topPlace(fields, r.choice.ID), r.lookUp(fields, r.choice.ID.Path)
	} else if place = findID(fields); place >= 0 {
		value = fields[place].Value
	}
	switch {
	case rawjson.IsNull(value):
		doc.ID = r.choice.MissingID(*doc)
	case rawjson.IsString(value) || rawjson.IsNumber(value):
		doc.ID, doc.NumericID = rawjson.Text(value), rawjson.IsNumber(value)
	default:
		err = fmt.Errorf("the id must be a string or a number, not %.40s", value)
	}
	return place, err
}
