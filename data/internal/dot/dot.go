// Package dot writes Graphviz's DOT language: one digraph, with a cluster for each record.
// Expressions are coloured and marked with their polarity, and edges carry their opinion's
// number. Labels stop after 2,000 characters. The program dot stacks clusters from the bottom up.
package dot

import (
	"io"
	"unicode"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/graph"
)

// Graphviz cannot lay out a label of any size, and does not wrap lines itself.
const (
	lineLength  = 72
	labelLength = 2000
)

const header = `digraph opinions {
graph [rankdir=LR, fontname="sans-serif", labeljust=l, color=gray70]
node [shape=box, fontname="sans-serif"]
edge [fontname="sans-serif", fontsize=11]
`

var colours = [...]string{graph.Positive: `"#c9ecd3"`, graph.Negative: `"#f9cfca"`, graph.Neutral: `"#e4e4e4"`}

// A writer writes one graph, so that it makes one picture, with a cluster a record.
type writer struct {
	sink.Records
	sink.Nodes
	records int
}

// NewWriter returns a writer of one digraph.
func NewWriter(w io.Writer) sink.Writer {
	d := new(writer)
	d.Records = sink.Records{To: w, Append: d.appendCluster, Header: header, Footer: "}\n"}
	return d
}

func (d *writer) appendCluster(b []byte, doc *graph.Document, offsets *codepoint.Index) ([]byte, error) {
	d.Build(doc, offsets)
	d.records++
	b = rawjson.AppendInt(append(b, "subgraph cluster_"...), d.records)
	b = append(d.appendLabel(append(b, " {\n  label=\""...), doc.ID), `\l`...)
	b = append(d.appendLabel(b, doc.Text), "\\l\"\n"...)
	if len(d.List) == 0 { // an empty cluster is not drawn
		b = append(d.appendName(append(b, "  "...), 0), " [label=\"no opinions\", shape=plaintext, fontcolor=gray40]\n"...)
	}
	for i := range d.List {
		b = d.appendNode(d.appendName(append(b, "  "...), i), &d.List[i], doc.Text)
	}
	d.EachEdge(func(opinion int, role graph.Role, from, to int) {
		b = d.appendName(append(d.appendName(append(b, "  "...), from), " -> "...), to)
		b = rawjson.AppendInt(append(append(append(b, ` [label="`...), role.String()...), ' '), opinion+1)
		b = append(append(append(b, `\n`...), doc.Opinions[opinion].Polarity.String()...), '"')
		if role == graph.Holder {
			b = append(b, ", style=dashed"...)
		}
		b = append(b, "]\n"...)
	})
	return append(b, "}\n"...), nil
}

func (d *writer) appendName(b []byte, node int) []byte {
	return rawjson.AppendInt(append(rawjson.AppendInt(append(b, 'r'), d.records), '_'), node)
}

func (d *writer) appendNode(b []byte, node *sink.Node, text string) []byte {
	b = d.appendLabel(append(b, ` [label="`...), node.Span.Text(text))
	colour := ""
	for _, polarity := range graph.Polarities {
		if node.Polarities[polarity] {
			b = append(append(append(b, `\n(`...), polarity.String()...), ')')
			if colour == "" {
				colour = colours[polarity]
			} else {
				colour = colours[graph.Neutral]
			}
		}
	}
	b = append(b, '"')
	if colour != "" {
		b = append(append(b, `, style="rounded,filled", fillcolor=`...), colour...)
	}
	return append(b, "]\n"...)
}

// appendLabel escapes and wraps text for the inside of a quoted label.
func (d *writer) appendLabel(b []byte, text string) []byte {
	column, length := 0, 0
	for _, r := range text {
		length++
		if length > labelLength {
			d.DropIf(true, "ends of very long texts")
			return append(b, "…"...)
		}
		column++
		switch {
		case r == '\n' || r == ' ' && column > lineLength:
			b, column = append(b, `\l`...), 0
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r == '&': // Graphviz reads HTML's entities even in plain labels
			b = append(b, "&amp;"...)
		case unicode.IsControl(r) || r == 0xfffe || r == 0xffff: // SVG forbids them
			b = append(b, ' ')
		case column > lineLength*3/2 && unicode.IsLetter(r):
			b, column = utf8.AppendRune(append(b, `\l`...), r), 1
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return b
}
