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
	layout := &r.file.Layout
	if r.started && layout.Array == "" {
		return r.Add(raw)
	}
	var outer rawjson.Parser
	members, err := outer.Members(nil, raw)
	if err == nil && !r.started {
		layout.Array = r.wrappedArray(members)
		if layout.Array == "graphs" {
			return errors.New("this is JSON Graph Format, which is written but not read")
		}
	}
	r.started = true
	array := rawjson.Member(members, layout.Array)
	if layout.Array == "" || !rawjson.IsArray(array) || r.wrappedArray(members) == "" {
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

// wrappedArray returns the key of the records inside an object, or "" if the object
// is a record itself.
func (r *Reader) wrappedArray(members []graph.Field) string {
	if dialect, _, _ := r.open(members); dialect != nil || rawjson.Index(members, source.OpinionsKey) >= 0 {
		return ""
	}
	if choose.FindID(members) >= 0 || r.file.IDField != "" && choose.Find(members, r.file.IDField) >= 0 {
		return ""
	}
	var arrays, usual []string
	hasMessage, hasSentence := false, false
	for _, m := range members {
		isNamed := slices.ContainsFunc(r.file.TextFields, func(name string) bool {
			first, _, _ := strings.Cut(name, ".")
			return choose.Spells(m.Name, name) || choose.Spells(m.Name, first)
		})
		switch kind := rawjson.FirstKind(m.Value); {
		case kind == '{' || kind == ']' && isWrapperName(m.Name):
			arrays = append(arrays, m.Name)
			if isWrapperName(m.Name) {
				usual = append(usual, m.Name)
			}
		case isNamed:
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
	return choose.IsTextName(name) || slices.Contains([]string{"data", "records", "items", "results", "rows"}, name)
}
