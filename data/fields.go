package data

import (
	"fmt"

	"github.com/sentigraph/sentigraph/data/internal/choose"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/graph"
)

// FieldText returns a carried field's value as text, which is empty for null.
func FieldText(field graph.Field) string { return rawjson.Text(field.Value) }

// FindField returns the place of a field, or -1. It prefers the exact name, but
// allows another case and stray spaces.
func FindField(fields []graph.Field, name string) int { return choose.Find(fields, name) }

// NoField returns the error for a field that a flag names and the records lack.
func NoField(fields []graph.Field, name, flag string) error {
	if len(fields) == 0 {
		return fmt.Errorf("no field %q for %s: the records have only ids, texts and opinions", name, flag)
	}
	var names []string
	for _, field := range fields {
		names = append(names, field.Name)
	}
	return fmt.Errorf("no field %q for %s: %s", name, flag, choose.ListFields(names))
}
