package data

import (
	"io"

	"github.com/sentigraph/sentigraph/graph"
)

// A jgfWriter writes JSON Graph Format, version 2: a graph a record.
type jgfWriter struct{ spanNodes }

func newJGFWriter(w io.Writer) Writer {
	return &recordWriter{w: w, appendRecord: new(jgfWriter).appendGraph, header: `{"graphs":[` + "\n", separator: ",\n", footer: "\n]}\n"}
}

func (j *jgfWriter) appendGraph(b []byte, doc *graph.Document, offsets *codePoints) ([]byte, error) {
	j.build(doc, offsets)
	b = appendString(append(b, `{"id":`...), doc.ID)
	b = appendString(append(b, `,"label":`...), doc.Text)

	b = append(b, `,"directed":true,"nodes":{`...)
	for i := range j.nodes {
		b = appendJGFNode(appendComma(b, i), &j.nodes[i], offsets)
	}

	b = append(b, `},"edges":[`...)
	edges := 0
	j.eachEdge(func(opinion int, role graph.Role, from, to int) {
		b = appendString(append(appendComma(b, edges), `{"source":`...), j.nodes[from].id)
		b = appendString(append(b, `,"target":`...), j.nodes[to].id)
		b = appendString(append(b, `,"relation":`...), role.String())
		b = appendInt(append(b, `,"metadata":{"opinion":`...), opinion)
		b = append(appendLabels(append(b, ','), &doc.Opinions[opinion], lowerLabelKeys), "}}"...)
		edges++
	})

	// An opinion with neither holder nor target has no edge, so all are listed too.
	b = append(b, `],"metadata":{"opinions":[`...)
	for i, places := range j.opinions {
		b = append(appendComma(b, i), '{')
		for role, place := range places {
			if place >= 0 {
				b = append(appendString(b, graph.Role(role).String()), ':')
				b = append(appendString(b, j.nodes[place].id), ',')
			}
		}
		var err error
		if b, err = appendNested(appendLabels(b, &doc.Opinions[i], lowerLabelKeys), doc.Opinions[i].Fields); err != nil {
			return b, err
		}
		b = append(b, '}')
	}
	b, err := appendNested(append(b, ']'), doc.Fields)
	return append(b, "}}"...), err
}

// appendNested keeps carried fields under a key of their own, clear of ours.
func appendNested(b []byte, fields []graph.Field) ([]byte, error) {
	if len(fields) == 0 {
		return b, nil
	}
	return appendObject(append(b, `,"fields":`...), fields)
}

func appendJGFNode(b []byte, node *spanNode, offsets *codePoints) []byte {
	b = appendString(append(appendString(b, node.id), `:{"label":`...), node.span.Text(offsets.text))
	b = appendOffsets(append(b, `,"metadata":{"offsets":`...), node.span, offsets)
	b = append(b, `,"roles":[`...)
	count := 0
	for _, role := range graph.Roles {
		if node.roles[role] {
			b = appendString(appendComma(b, count), role.String())
			count++
		}
	}
	return append(b, "]}}"...)
}
