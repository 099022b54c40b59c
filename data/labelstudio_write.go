package data

import (
	"io"

	"github.com/sentigraph/sentigraph/graph"
)

// A labelStudioWriter writes tasks whose predictions are the opinions. Holders and
// targets are shared, but each opinion has an expression of its own, since links
// alone could not say which holder goes with which target.
type labelStudioWriter struct {
	recordWriter
	spanNodes
	shared  map[[2]int]int // the first region, by node and role
	regions int
	results int
}

func newLabelStudioWriter(w io.Writer) Writer {
	l := new(labelStudioWriter)
	l.recordWriter = recordWriter{w: w, appendRecord: l.appendTask, header: "[\n", separator: ",\n", footer: "\n]\n"}
	return l
}

func (l *labelStudioWriter) appendTask(b []byte, doc *graph.Document, offsets *codePoints) ([]byte, error) {
	b = appendString(append(b, `{"data":{"text":`...), doc.Text)
	b, err := appendFields(appendID(append(b, `,"sent_id":`...), doc), doc.Fields)
	b = append(b, `},"predictions":[{"model_version":"sentigraph","result":[`...)
	l.build(doc, offsets)
	l.shared, l.regions, l.results = emptied(l.shared), 0, 0
	for i := range doc.Opinions {
		opinion := &doc.Opinions[i]
		if len(opinion.Expression) == 0 {
			l.dropIf(true, "opinions without an expression")
			continue
		}
		expression := l.regions
		b = l.appendSpan(b, opinion, graph.Expression, offsets)
		if opinion.Intensity != graph.Standard {
			b = l.appendRegion(b, expression, `"intensity","to_name":"text","type":"choices"`, opinion.Expression[0], offsets)
			b = append(appendString(append(b, `,"choices":[`...), opinion.Intensity.String()), "]}}"...)
		}
		for _, role := range [...]graph.Role{graph.Holder, graph.Target} {
			if len(opinion.Span(role)) == 0 {
				continue
			}
			key := [2]int{l.opinions[i][role], int(role)}
			if _, written := l.shared[key]; !written {
				l.shared[key] = l.regions
				b = l.appendSpan(b, opinion, role, offsets)
			}
			b = l.appendRelation(b, expression, l.shared[key], role.String())
		}
		l.dropIf(len(opinion.Fields) > 0, "opinions' other keys")
	}
	return append(b, "]}]}"...), err
}

// appendSpan appends a region for each fragment, and links the first to the rest.
func (l *labelStudioWriter) appendSpan(b []byte, opinion *graph.Opinion, role graph.Role, offsets *codePoints) []byte {
	first := l.regions
	for _, f := range opinion.Span(role) {
		b = l.appendRegion(b, l.regions, `"label","to_name":"text","type":"labels"`, f, offsets)
		b = append(appendString(append(b, `,"labels":[`...), regionLabel(opinion, role)), "]}"...)
		if role == graph.Expression && opinion.Confidence > 0 {
			b = appendFloat(append(b, `,"score":`...), opinion.Confidence)
		}
		b = append(b, '}')
		if l.regions > first {
			b = l.appendRelation(b, first, l.regions, "fragment")
		}
		l.regions++
	}
	return b
}

// appendRegion leaves the result and its value open.
func (l *labelStudioWriter) appendRegion(b []byte, id int, control string, f graph.Fragment, offsets *codePoints) []byte {
	b = appendInt(append(l.startResult(b), `"id":"r`...), id)
	b = append(append(b, `","from_name":`...), control...)
	b = appendInt(append(b, `,"value":{"start":`...), offsets.fromByte(f.Start))
	b = appendInt(append(b, `,"end":`...), offsets.fromByte(f.End))
	return appendString(append(b, `,"text":`...), offsets.text[f.Start:f.End])
}

func (l *labelStudioWriter) appendRelation(b []byte, from, to int, label string) []byte {
	b = appendInt(append(l.startResult(b), `"type":"relation","from_id":"r`...), from)
	b = appendInt(append(b, `","to_id":"r`...), to)
	return append(appendString(append(b, `","direction":"right","labels":[`...), label), "]}"...)
}

func (l *labelStudioWriter) startResult(b []byte) []byte {
	l.results++
	return append(appendComma(b, l.results-1), '{')
}
