package rawjson

import (
	"bytes"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sentigraph/sentigraph/graph"
)

// IsString reports whether a value is a string.
func IsString(value []byte) bool { return jsontext.Value(value).Kind() == '"' }

// IsNumber reports whether a value is a number.
func IsNumber(value []byte) bool { return jsontext.Value(value).Kind() == '0' }

// IsArray reports whether a value is an array.
func IsArray(value []byte) bool { return jsontext.Value(value).Kind() == '[' }

// IsNull is also true of a value that is absent.
func IsNull(value []byte) bool { return len(value) == 0 || value[0] == 'n' }

// IsValidNumber reports whether s is a number as JSON spells one.
func IsValidNumber(s string) bool { return IsNumber([]byte(s)) && jsontext.Value(s).IsValid() }

// Unquote returns the text of a valid JSON string.
func Unquote(quoted []byte) string {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return string(quoted[1 : len(quoted)-1])
	}
	var small [512]byte
	text, _ := jsontext.AppendUnquote(small[:0], quoted) // it is valid
	return string(text)
}

// Text spells a JSON value for a place that holds only text: a string
// loses its quotes, and null is empty.
func Text(value []byte) string {
	switch {
	case IsNull(value):
		return ""
	case IsString(value):
		return Unquote(value)
	}
	return string(value)
}

// Clone copies a valid JSON value out of a reader's buffer.
func Clone(value []byte) []byte {
	if strings.IndexByte("[{", value[0]) < 0 {
		return bytes.Clone(value)
	}
	compact, _ := AppendCompact(nil, value) // it is valid
	return compact
}

// IsObject reports whether a value is an object.
func IsObject(value []byte) bool { return jsontext.Value(value).Kind() == '{' }

// FirstKind returns the kind of a valid array's first element: ']' if it has none,
// and 0 if the value is no array.
func FirstKind(value []byte) jsontext.Kind {
	if !IsArray(value) {
		return 0
	}
	return jsontext.Value(value[1:]).Kind()
}

// Index returns the place of the field with exactly this name, or -1.
func Index(fields []graph.Field, name string) int {
	return slices.IndexFunc(fields, func(f graph.Field) bool { return f.Name == name })
}

// Member returns the value of the field with exactly this name, or nil.
func Member(fields []graph.Field, name string) []byte {
	if i := Index(fields, name); i >= 0 {
		return fields[i].Value
	}
	return nil
}

// StringField returns a field whose value is a string.
func StringField(name, value string) graph.Field {
	return graph.Field{Name: name, Value: AppendString(nil, value)}
}
