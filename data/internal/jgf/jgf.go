// Package jgf writes JSON Graph Format, version 2: a graph a record, with a node for
// each span and an edge from each expression to its holder and its target. The schema
// forbids other keys, so offsets, labels and carried fields go in "metadata":
//
//	graph  id, and the text as label; metadata has opinions, with each role's node, and fields
//	node   keyed by its offsets ("9:12,28:34"), so equal spans share one; its text as label;
//	       metadata has offsets and roles
//	edge   relation is holder or target; metadata has the opinion's index, polarity,
//	       intensity and confidence
package jgf

import (
	"io"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/jsonrecord"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/graph"
)

type writer struct{ sink.Nodes }

// NewWriter returns a writer of one object with all the graphs.
func NewWriter(w io.Writer) sink.Writer {
	return &sink.Records{To: w, Append: new(writer).appendGraph, Header: `{"graphs":[` + "\n", Separator: ",\n", Footer: "\n]}\n"}
}

func (j *writer) appendGraph(b []byte, doc *graph.Document, offsets *codepoint.Index) ([]byte, error) {
	j.Build(doc, offsets)
	b = rawjson.AppendString(append(b, `{"id":`...), doc.ID)
	b = rawjson.AppendString(append(b, `,"label":`...), doc.Text)

	b = append(b, `,"directed":true,"nodes":{`...)
	for i := range j.List {
		b = appendNode(rawjson.AppendComma(b, i), &j.List[i], offsets)
	}

	b = append(b, `},"edges":[`...)
	edges := 0
	j.EachEdge(func(opinion int, role graph.Role, from, to int) {
		b = rawjson.AppendString(append(rawjson.AppendComma(b, edges), `{"source":`...), j.List[from].ID)
		b = rawjson.AppendString(append(b, `,"target":`...), j.List[to].ID)
		b = rawjson.AppendString(append(b, `,"relation":`...), role.String())
		b = rawjson.AppendInt(append(b, `,"metadata":{"opinion":`...), opinion)
		b = append(jsonrecord.AppendLabels(append(b, ','), &doc.Opinions[opinion], "polarity", "intensity"), "}}"...)
		edges++
	})

	// An opinion with neither holder nor target has no edge, so all are listed too.
	b = append(b, `],"metadata":{"opinions":[`...)
	for i, places := range j.Opinions {
		b = append(rawjson.AppendComma(b, i), '{')
		for role, place := range places {
			if place >= 0 {
				b = append(rawjson.AppendString(b, graph.Role(role).String()), ':')
				b = append(rawjson.AppendString(b, j.List[place].ID), ',')
			}
		}
		var err error
		if b, err = appendNested(jsonrecord.AppendLabels(b, &doc.Opinions[i], "polarity", "intensity"), doc.Opinions[i].Fields); err != nil {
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
	return rawjson.AppendObject(append(b, `,"fields":`...), fields)
}

func appendNode(b []byte, node *sink.Node, offsets *codepoint.Index) []byte {
	b = rawjson.AppendString(append(rawjson.AppendString(b, node.ID), `:{"label":`...), node.Span.Text(offsets.Text))
	b = jsonrecord.AppendOffsets(append(b, `,"metadata":{"offsets":`...), node.Span, offsets)
	b = append(b, `,"roles":[`...)
	count := 0
	for _, role := range graph.Roles {
		if node.Roles[role] {
			b = rawjson.AppendString(rawjson.AppendComma(b, count), role.String())
			count++
		}
	}
	return append(b, "]}}"...)
}
