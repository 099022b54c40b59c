package rawjson

import (
	"fmt"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sentigraph/sentigraph/graph"
)

// AppendString appends s as a JSON string, with U+FFFD for any invalid UTF-8.
func AppendString(b []byte, s string) []byte {
	b, _ = jsontext.AppendQuote(b, s)
	return b
}

// AppendCompact appends a JSON value on one line, with its strings and numbers
// spelled as they were.
func AppendCompact(b, value []byte) ([]byte, error) {
	switch string(value) {
	case "true", "false", "null":
		return append(b, value...), nil
	case "":
		return append(b, "null"...), nil
	}
	return jsontext.AppendFormat(b, value, jsontext.PreserveRawStrings(true), jsontext.AllowDuplicateNames(true))
}

// AppendID appends an id as the string or the number that it came as.
func AppendID(b []byte, doc *graph.Document) []byte {
	if doc.NumericID {
		return append(b, doc.ID...)
	}
	return AppendString(b, doc.ID)
}

// AppendComma appends what goes before item i of a list.
func AppendComma(b []byte, i int) []byte {
	if i > 0 {
		return append(b, ',')
	}
	return b
}

// AppendInt appends a whole number.
func AppendInt(b []byte, n int) []byte { return strconv.AppendInt(b, int64(n), 10) }

// AppendFloat appends a number without an exponent.
func AppendFloat(b []byte, x float64) []byte { return strconv.AppendFloat(b, x, 'f', -1, 64) }

// AppendFields appends members to an object that has some already.
func AppendFields(b []byte, fields []graph.Field) ([]byte, error) {
	for _, field := range fields {
		b = append(AppendString(append(b, ','), field.Name), ':')
		var err error
		if b, err = AppendCompact(b, field.Value); err != nil {
			return b, fmt.Errorf("field %q: %w", field.Name, err)
		}
	}
	return b, nil
}

// AppendObject appends fields as a JSON object, or nothing if there are none.
func AppendObject(b []byte, fields []graph.Field) ([]byte, error) {
	if len(fields) == 0 {
		return b, nil
	}
	start := len(b)
	b, err := AppendFields(b, fields)
	b[start] = '{' // in place of the first comma
	return append(b, '}'), err
}
