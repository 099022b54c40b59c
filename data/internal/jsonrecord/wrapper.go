package jsonrecord

import (
	"errors"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/choose"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// addOrUnwrap adds a value at the top of the file, or the records that it wraps. Only a
// file whose first value is a wrapper has any.
func (r *Reader) addOrUnwrap(raw []byte) error {
	if r.started && r.array == "" {
		return r.Add(raw)
	}
	var outer rawjson.Parser
	members, err := outer.Members(nil, raw)
	members, envelope := r.openEnvelope(members)
	if err == nil && !r.started {
		r.array = r.wrappedArray(members)
		r.file.Layout.Array = envelope + r.array
		if r.array == "graphs" {
			return errors.New("this is JSON Graph Format, which is written but not read")
		}
	}
	r.started = true
	array := rawjson.Member(members, r.array)
	if r.array == "" || !rawjson.IsArray(array) || r.wrappedArray(members) == "" {
		return r.Add(raw)
	}
	outer.Start(array, rawjson.Validated)
	return outer.Each('[', func() error {
		record, err := outer.Value()
		if err != nil {
			return err
		}
		return r.Add(record)
	})
}

// openEnvelope returns the members of a wrapper that is an object's only value, as in
// {"feed": {"entry": […]}}, and the start of its path. It leaves other objects alone.
func (r *Reader) openEnvelope(members []graph.Field) (_ []graph.Field, path string) {
	if len(members) == 1 && !r.isNamed(members[0].Name) {
		if inner, err := new(rawjson.Parser).Members(nil, members[0].Value); err == nil && r.wrappedArray(inner) != "" {
			return inner, members[0].Name + "."
		}
	}
	return members, ""
}

// isNamed reports whether a key is a text that the user named, or leads to one.
func (r *Reader) isNamed(key string) bool {
	return slices.ContainsFunc(r.file.TextFields, func(name string) bool {
		first, _, _ := strings.Cut(name, ".")
		return choose.Spells(key, name) || choose.Spells(key, first)
	})
}

// wrappedArray returns the key of the records inside an object, or "" if the object
// is a record itself.
func (r *Reader) wrappedArray(members []graph.Field) string {
	if dialect, _, _ := r.open(members); dialect != nil || rawjson.Index(members, source.OpinionsKey) >= 0 {
		return ""
	}
	if findID(members) >= 0 || r.file.IDField != "" && choose.Find(members, r.file.IDField) >= 0 {
		return ""
	}
	var arrays, usual []string
	hasMessage, hasSentence := false, false
	for _, m := range members {
		switch kind := rawjson.FirstKind(m.Value); {
		case kind == '{' || kind == ']' && isWrapperName(m.Name):
			arrays = append(arrays, m.Name)
			if isWrapperName(m.Name) {
				usual = append(usual, m.Name)
			}
		case r.isNamed(m.Name):
			return ""
		case !rawjson.IsString(m.Value) && !rawjson.IsNull(m.Value):
		case m.Name == "message" || !choose.IsTextName(m.Name): // an API's reply has its own "message"
			words := choose.CountWords(rawjson.Text(m.Value))
			hasMessage, hasSentence = hasMessage || m.Name == "message" || words > 1, hasSentence || words > 3
		default:
			return ""
		}
	}
	switch {
	case len(usual) == 1 && (!hasSentence || usual[0] == "data"):
		return usual[0]
	case len(arrays) == 1 && !hasMessage:
		return arrays[0]
	}
	return ""
}

func isWrapperName(name string) bool {
	return choose.IsTextName(name) || slices.Contains([]string{"data", "entry", "records", "items", "results", "rows"}, name)
}
