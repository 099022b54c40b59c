// Package rawjson walks and spells JSON without reflection, and keeps values as the
// bytes that they came in.
package rawjson

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// MaxMembers is the most keys that [Parser.Members] reads.
const MaxMembers = 16384

// Validated skips the checks that the parsing of the whole record has made.
var Validated = jsontext.AllowDuplicateNames(true)

// A Parser walks JSON that is in memory. The values that it returns are
// slices of that JSON.
type Parser struct {
	jsontext.Decoder
	source bytes.Buffer
	raw    []byte
	names  map[string]string // so that the keys of every record share their memory
}

// Start begins a walk of raw.
func (p *Parser) Start(raw []byte, options ...jsontext.Options) {
	p.raw, p.source = raw, *bytes.NewBuffer(raw)
	p.Reset(&p.source, options...)
}

// Value returns the next value.
func (p *Parser) Value() ([]byte, error) {
	value, err := p.ReadValue()
	if err != nil {
		return nil, err
	}
	end := int(p.InputOffset())
	return p.raw[end-len(value) : end], nil
}

// Name returns the next key of an object.
func (p *Parser) Name() (string, error) {
	const mostNames, longestName = 1024, 64
	quoted, err := p.Value()
	if err != nil {
		return "", err
	}
	name, known := p.names[string(quoted)]
	if !known {
		name = Unquote(quoted)
		if p.names == nil {
			p.names = map[string]string{}
		}
		if len(p.names) < mostNames && len(name) <= longestName {
			p.names[string(quoted)] = name
		}
	}
	return name, nil
}

// ErrWrongKind is the error of [Parser.Each] for a value of another kind.
var ErrWrongKind = errors.New("a JSON value of the wrong kind")

// Each calls item to consume each element of the next value, which must be an
// array ('[') or an object ('{').
func (p *Parser) Each(kind jsontext.Kind, item func() error) error {
	open, err := p.ReadToken()
	if err != nil {
		return err
	}
	if open.Kind() != kind {
		return ErrWrongKind
	}
	for next := p.PeekKind(); next != ']' && next != '}'; next = p.PeekKind() {
		if err := item(); err != nil {
			return err
		}
	}
	_, err = p.ReadToken()
	return err
}

// Members appends the members of the object that raw holds.
func (p *Parser) Members(fields []graph.Field, raw []byte) ([]graph.Field, error) {
	p.Start(raw)
	err := p.Each('{', func() error {
		if len(fields) == MaxMembers {
			return fmt.Errorf("the record has more than the limit of %d fields", MaxMembers)
		}
		name, err := p.Name()
		if err != nil {
			return err
		}
		value, err := p.Value()
		fields = append(fields, graph.Field{Name: name, Value: value})
		return err
	})
	switch {
	case err == ErrWrongKind:
		return nil, fmt.Errorf(`a record must be an object such as {"text": "..."}, not %.40s`, raw)
	case err != nil:
		return nil, Explain(err)
	case !textfile.IsBlank(raw[p.InputOffset():]):
		return nil, errors.New("invalid JSON: there is more on the line after the record")
	}
	return fields, nil
}

// Explain words a syntax error for people, and returns any other as it is.
func Explain(err error) error {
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

// HasMoreItems reports whether raw has more than limit objects in all, or an array
// of more than limit elements. It stops at the first syntax error.
func (p *Parser) HasMoreItems(raw []byte, limit int) bool {
	if len(raw) <= 2*limit {
		return false
	}
	p.Start(raw, Validated)
	for objects := 0; objects <= limit; {
		token, err := p.ReadToken()
		if err != nil {
			return false
		}
		if token.Kind() == '{' {
			objects++
		}
		if kind, length := p.StackIndex(p.StackDepth()); kind == '[' && length > int64(limit) {
			return true
		}
	}
	return true
}
