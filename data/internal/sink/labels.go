package sink

import (
	"slices"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/graph"
)

// Labels are those of an opinion's other keys that get a column: the ones that a summary adds.
type Labels []string

// LabelsIn returns the labels that some opinion of a sample has.
func LabelsIn(sample []graph.Document) (labels Labels) {
	for _, name := range []string{"aspect", "issue"} {
		has := func(o graph.Opinion) bool { return rawjson.IsString(rawjson.Member(o.Fields, name)) }
		if slices.ContainsFunc(sample, func(doc graph.Document) bool { return slices.ContainsFunc(doc.Opinions, has) }) {
			labels = append(labels, name)
		}
	}
	return labels
}

// Others returns the fields that have no column.
func (l Labels) Others(fields []graph.Field) []graph.Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f graph.Field) bool { return slices.Contains(l, f.Name) && rawjson.IsString(f.Value) })
}
