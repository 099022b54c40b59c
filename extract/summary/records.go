package summary

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"slices"

	"github.com/sentigraph/sentigraph/graph"
)

// labelledRecords yields the records with their rows. A record's own keys of the same
// names are replaced, since they are those of an earlier summary.
func (a *analysis) labelledRecords(ctx context.Context) iter.Seq2[graph.Document, error] {
	return func(yield func(graph.Document, error) bool) {
		var record int32
		for doc, err := range a.texts.All {
			if err = cmp.Or(err, ctx.Err()); err != nil {
				yield(graph.Document{}, err)
				return
			}
			mentions := a.mentionsOf([]int32{record})
			for i, m := range mentions {
				o := &doc.Opinions[i]
				o.Fields = withField(o.Fields, "aspect", a.aspects.names[a.aspectOf(m)])
				o.Fields = withField(o.Fields, "issue", a.issues.names[a.issueOf(m)])
			}
			doc.Fields = withField(doc.Fields, "overall_polarity", overallPolarity(a.sentiment(mentions)))
			if record++; !yield(doc, nil) {
				return
			}
		}
	}
}

// overallPolarity is nil for a record with no opinions.
func overallPolarity(s Sentiment) any {
	switch {
	case s.Positive > s.Negative:
		return graph.Positive.String()
	case s.Negative > s.Positive:
		return graph.Negative.String()
	case s.Positive > 0:
		return "Mixed"
	case s.Neutral > 0:
		return graph.Neutral.String()
	}
	return nil
}

func withField(fields []graph.Field, name string, value any) []graph.Field {
	encoded, _ := json.Marshal(value) // it is a string or nil
	fields = slices.DeleteFunc(fields, func(f graph.Field) bool { return f.Name == name })
	return append(fields, graph.Field{Name: name, Value: encoded})
}
