package labelcolumns

import (
	"io"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// OnRecords is for a format that shows only the fields of records. It lists the labels
// of a record's opinions there, as in "issues": "[slow] [crashes]", where a search finds each whole.
func OnRecords(newWriter func(io.Writer) sink.Writer) func(io.Writer) sink.Writer {
	return func(w io.Writer) sink.Writer { return listingWriter{newWriter(w)} }
}

type listingWriter struct{ sink.Writer }

func (w listingWriter) Write(doc graph.Document) error {
	for _, label := range sink.LabelsIn([]graph.Document{doc}) {
		var values []string
		for _, o := range doc.Opinions {
			if value := rawjson.Text(rawjson.Member(o.Fields, label)); value != "" {
				values = append(values, "["+value+"]")
			}
		}
		slices.Sort(values)
		name := source.FreeName(label+"s", func(name string) bool { return rawjson.Index(doc.Fields, name) >= 0 })
		doc.Fields = append(slices.Clip(doc.Fields), rawjson.StringField(name, strings.Join(slices.Compact(values), " ")))
	}
	return w.Writer.Write(doc)
}
