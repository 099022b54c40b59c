package data

import (
	"fmt"

	"github.com/sentigraph/sentigraph/graph"
)

// InertCell spells text for a CSV cell, so that no spreadsheet runs it as a formula.
func InertCell(text string) string { return inertUnlessNumber(text) }

// FieldText returns a carried field's value as text, which is empty for null.
func FieldText(field graph.Field) string { return plainValue(field.Value) }

// FindField returns the place of a field, or -1. It prefers the exact name, but
// allows another case and stray spaces.
func FindField(fields []graph.Field, name string) int { return findField(fields, name) }

// NoField returns the error for a field that a flag names and the records lack.
func NoField(fields []graph.Field, name, flag string) error {
	if len(fields) == 0 {
		return fmt.Errorf("no field %q for %s: the records have only ids, texts and opinions", name, flag)
	}
	return fmt.Errorf("no field %q for %s: %s", name, flag, listChoices(fields))
}
