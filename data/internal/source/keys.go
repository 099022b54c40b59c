package source

import (
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/graph"
)

// The keys of a record that are not carried fields.
const (
	IDKey       = "sent_id"
	TextKey     = "text"
	OpinionsKey = "opinions"

	// ConfidenceKey is that of an opinion, in every format that has one.
	ConfidenceKey = "confidence"
	// OverflowKey is the column that holds, as a JSON object, the fields that fit no other.
	OverflowKey = "other_fields"
)

// CarriedName renames a field that has the name of one of a record's own keys.
func CarriedName(name string, fields []graph.Field) string {
	if name != IDKey && name != TextKey && name != OpinionsKey {
		return name
	}
	return FreeName(name, func(name string) bool { return rawjson.Index(fields, name) >= 0 })
}

// FreeName puts "input_" before a name until it is not taken.
func FreeName(name string, taken func(string) bool) string {
	for taken(name) {
		name = "input_" + name
	}
	return name
}

// SpliceOverflow puts back the values that did not fit their columns.
func SpliceOverflow(fields []graph.Field, overflow []byte) []graph.Field {
	if rawjson.IsNull(overflow) {
		return fields
	}
	others, err := new(rawjson.Parser).Members(nil, []byte(rawjson.Text(overflow)))
	if err != nil {
		return append(fields, graph.Field{Name: OverflowKey, Value: overflow})
	}
	columns := len(fields)
	for _, other := range others {
		if i := rawjson.Index(fields[:columns], other.Name); i >= 0 {
			fields[i] = other
		} else {
			fields = append(fields, other)
		}
	}
	return fields
}
