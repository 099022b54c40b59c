package labelstudio

import (
	"io"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/regions"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/graph"
)

// A writer writes tasks whose predictions are the opinions. Holders and
// targets are shared, but each opinion has an expression of its own, since links
// alone could not say which holder goes with which target.
type writer struct {
	sink.Records
	sink.Nodes
	shared  map[[2]int]int // the first region, by node and role
	marked  int            // regions so far
	results int
}

// NewWriter returns a writer of an array of tasks.
func NewWriter(w io.Writer) sink.Writer {
	l := new(writer)
	l.Records = sink.Records{To: w, Append: l.appendTask, Header: "[\n", Separator: ",\n", Footer: "\n]\n"}
	return l
}

func (l *writer) appendTask(b []byte, doc *graph.Document, offsets *codepoint.Index) ([]byte, error) {
	b = rawjson.AppendString(append(b, `{"data":{"text":`...), doc.Text)
	b, err := rawjson.AppendFields(rawjson.AppendID(append(b, `,"sent_id":`...), doc), doc.Fields)
	b = append(b, `},"predictions":[{"model_version":"sentigraph","result":[`...)
	l.Build(doc, offsets)
	l.shared, l.marked, l.results = sink.Emptied(l.shared), 0, 0
	for i := range doc.Opinions {
		opinion := &doc.Opinions[i]
		if len(opinion.Expression) == 0 {
			l.DropIf(true, "opinions without an expression")
			continue
		}
		expression := l.marked
		b = l.appendSpan(b, opinion, graph.Expression, offsets)
		if opinion.Intensity != graph.Standard {
			b = l.appendRegion(b, expression, `"intensity","to_name":"text","type":"choices"`, opinion.Expression[0], offsets)
			b = append(rawjson.AppendString(append(b, `,"choices":[`...), opinion.Intensity.String()), "]}}"...)
		}
		for _, role := range [...]graph.Role{graph.Holder, graph.Target} {
			if len(opinion.Span(role)) == 0 {
				continue
			}
			key := [2]int{l.Opinions[i][role], int(role)}
			if _, written := l.shared[key]; !written {
				l.shared[key] = l.marked
				b = l.appendSpan(b, opinion, role, offsets)
			}
			b = l.appendRelation(b, expression, l.shared[key], role.String())
		}
		l.DropIf(len(opinion.Fields) > 0, "opinions' other keys")
	}
	return append(b, "]}]}"...), err
}

// appendSpan appends a region for each fragment, and links the first to the rest.
func (l *writer) appendSpan(b []byte, opinion *graph.Opinion, role graph.Role, offsets *codepoint.Index) []byte {
	first := l.marked
	for _, f := range opinion.Span(role) {
		b = l.appendRegion(b, l.marked, `"label","to_name":"text","type":"labels"`, f, offsets)
		b = append(rawjson.AppendString(append(b, `,"labels":[`...), regions.Label(opinion, role)), "]}"...)
		if role == graph.Expression && opinion.Confidence > 0 {
			b = rawjson.AppendFloat(append(b, `,"score":`...), opinion.Confidence)
		}
		b = append(b, '}')
		if l.marked > first {
			b = l.appendRelation(b, first, l.marked, "fragment")
		}
		l.marked++
	}
	return b
}

// appendRegion leaves the result and its value open.
func (l *writer) appendRegion(b []byte, id int, control string, f graph.Fragment, offsets *codepoint.Index) []byte {
	b = rawjson.AppendInt(append(l.startResult(b), `"id":"r`...), id)
	b = append(append(b, `","from_name":`...), control...)
	b = rawjson.AppendInt(append(b, `,"value":{"start":`...), offsets.FromByte(f.Start))
	b = rawjson.AppendInt(append(b, `,"end":`...), offsets.FromByte(f.End))
	return rawjson.AppendString(append(b, `,"text":`...), offsets.Text[f.Start:f.End])
}

func (l *writer) appendRelation(b []byte, from, to int, label string) []byte {
	b = rawjson.AppendInt(append(l.startResult(b), `"type":"relation","from_id":"r`...), from)
	b = rawjson.AppendInt(append(b, `","to_id":"r`...), to)
	return append(rawjson.AppendString(append(b, `","direction":"right","labels":[`...), label), "]}"...)
}

func (l *writer) startResult(b []byte) []byte {
	l.results++
	return append(rawjson.AppendComma(b, l.results-1), '{')
}
