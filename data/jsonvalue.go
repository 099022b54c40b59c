package data

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sentigraph/sentigraph/graph"
)

// A jsonParser walks JSON that is in memory. The values that it returns are
// slices of that JSON.
type jsonParser struct {
	jsontext.Decoder
	source bytes.Buffer
	raw    []byte
	names  map[string]string // so that the keys of every record share their memory
}

func (p *jsonParser) reset(raw []byte, options ...jsontext.Options) {
	p.raw, p.source = raw, *bytes.NewBuffer(raw)
	p.Reset(&p.source, options...)
}

func (p *jsonParser) value() ([]byte, error) {
	value, err := p.ReadValue()
	if err != nil {
		return nil, err
	}
	end := int(p.InputOffset())
	return p.raw[end-len(value) : end], nil
}

func (p *jsonParser) name() (string, error) {
	const mostNames, longestName = 1024, 64
	quoted, err := p.value()
	if err != nil {
		return "", err
	}
	name, known := p.names[string(quoted)]
	if !known {
		name = unquote(quoted)
		if p.names == nil {
			p.names = map[string]string{}
		}
		if len(p.names) < mostNames && len(name) <= longestName {
			p.names[string(quoted)] = name
		}
	}
	return name, nil
}

var errWrongKind = errors.New("a JSON value of the wrong kind")

// each calls item to consume each element of the next value, which must be an
// array ('[') or an object ('{').
func (p *jsonParser) each(kind jsontext.Kind, item func() error) error {
	open, err := p.ReadToken()
	if err != nil {
		return err
	}
	if open.Kind() != kind {
		return errWrongKind
	}
	for next := p.PeekKind(); next != ']' && next != '}'; next = p.PeekKind() {
		if err := item(); err != nil {
			return err
		}
	}
	_, err = p.ReadToken()
	return err
}

// members appends the members of the object that raw holds.
func (p *jsonParser) members(fields []graph.Field, raw []byte) ([]graph.Field, error) {
	p.reset(raw)
	err := p.each('{', func() error {
		name, err := p.name()
		if err != nil {
			return err
		}
		value, err := p.value()
		fields = append(fields, graph.Field{Name: name, Value: value})
		return err
	})
	switch {
	case err == errWrongKind:
		return nil, fmt.Errorf(`a record must be an object such as {"text": "..."}, not %.40s`, raw)
	case err != nil:
		return nil, syntaxError(err)
	case !isBlank(raw[p.InputOffset():]):
		return nil, errors.New("invalid JSON: there is more on the line after the record")
	}
	return fields, nil
}

func syntaxError(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return err
	}
	hint := ""
	if cause := syntax.Err.Error(); strings.Contains(cause, "'N' at start") || strings.Contains(cause, "'I' at start") {
		hint = "; JSON has null, but no NaN, None or Infinity"
	}
	// The library's own message spells out the path, which deep nesting makes huge.
	return fmt.Errorf("invalid JSON at byte %d: %w%s", syntax.ByteOffset+1, syntax.Err, hint)
}

func isString(value []byte) bool { return jsontext.Value(value).Kind() == '"' }
func isNumber(value []byte) bool { return jsontext.Value(value).Kind() == '0' }
func isArray(value []byte) bool  { return jsontext.Value(value).Kind() == '[' }
func isNull(value []byte) bool   { return len(value) == 0 || value[0] == 'n' }

func isValidNumber(s string) bool { return isNumber([]byte(s)) && jsontext.Value(s).IsValid() }

// unquote returns the text of a valid JSON string.
func unquote(quoted []byte) string {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return string(quoted[1 : len(quoted)-1])
	}
	var small [512]byte
	text, _ := jsontext.AppendUnquote(small[:0], quoted) // it is valid
	return string(text)
}

// plainValue spells a JSON value for a place that holds only text: a string
// loses its quotes, and null is empty.
func plainValue(value []byte) string {
	switch {
	case isNull(value):
		return ""
	case isString(value):
		return unquote(value)
	}
	return string(value)
}

// appendString appends s as a JSON string, with U+FFFD for any invalid UTF-8.
func appendString(b []byte, s string) []byte {
	b, _ = jsontext.AppendQuote(b, s)
	return b
}

// appendCompact appends a JSON value on one line, with its strings and numbers
// spelled as they were.
func appendCompact(b, value []byte) ([]byte, error) {
	switch string(value) {
	case "true", "false", "null":
		return append(b, value...), nil
	case "":
		return append(b, "null"...), nil
	}
	return jsontext.AppendFormat(b, value, jsontext.PreserveRawStrings(true), jsontext.AllowDuplicateNames(true))
}

// keepValue copies a valid JSON value out of a reader's buffer.
func keepValue(value []byte) []byte {
	if strings.IndexByte("[{", value[0]) < 0 {
		return bytes.Clone(value)
	}
	compact, _ := appendCompact(nil, value) // it is valid
	return compact
}
