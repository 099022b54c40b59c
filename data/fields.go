package data

import (
	"github.com/sentigraph/sentigraph/data/internal/choose"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/option"
)

// FieldText returns a carried field's value as text, which is empty for null.
func FieldText(field graph.Field) string { return rawjson.Text(field.Value) }

// FindField returns the place of a field, or -1. It prefers the exact name, but
// allows another case and stray spaces.
func FindField(fields []graph.Field, name string) int { return choose.Find(fields, name) }

// NoField returns the [*OptionError] for a field that an option names and the records lack.
func NoField(fields []graph.Field, name, optionName string) error {
	if len(fields) == 0 {
		return option.Errorf(optionName, "no field %q for option %s: the records have only ids, texts and opinions", name, optionName)
	}
	var names []string
	for _, field := range fields {
		names = append(names, field.Name)
	}
	return choose.NoField(names, name, optionName)
}
