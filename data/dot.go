package data

import (
	"io"
	"unicode"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/graph"
)

// Graphviz cannot lay out a label of any size, and does not wrap lines itself.
const (
	dotLineLength  = 72
	dotLabelLength = 2000
)

const dotHeader = `digraph opinions {
graph [rankdir=LR, fontname="sans-serif", labeljust=l, color=gray70]
node [shape=box, fontname="sans-serif"]
edge [fontname="sans-serif", fontsize=11]
`

var dotColours = [...]string{graph.Positive: `"#c9ecd3"`, graph.Negative: `"#f9cfca"`, graph.Neutral: `"#e4e4e4"`}

// A dotWriter writes one graph, so that it makes one picture, with a cluster a record.
type dotWriter struct {
	recordWriter
	spanNodes
	records int
}

func newDOTWriter(w io.Writer) Writer {
	d := new(dotWriter)
	d.recordWriter = recordWriter{w: w, appendRecord: d.appendCluster, header: dotHeader, footer: "}\n"}
	return d
}

func (d *dotWriter) appendCluster(b []byte, doc *graph.Document, offsets *codePoints) ([]byte, error) {
	d.build(doc, offsets)
	d.records++
	b = appendInt(append(b, "subgraph cluster_"...), d.records)
	b = append(d.appendLabel(append(b, " {\n  label=\""...), doc.ID), `\l`...)
	b = append(d.appendLabel(b, doc.Text), "\\l\"\n"...)
	if len(d.nodes) == 0 { // an empty cluster is not drawn
		b = append(d.appendName(append(b, "  "...), 0), " [label=\"no opinions\", shape=plaintext, fontcolor=gray40]\n"...)
	}
	for i := range d.nodes {
		b = d.appendNode(d.appendName(append(b, "  "...), i), &d.nodes[i], doc.Text)
	}
	d.eachEdge(func(opinion int, role graph.Role, from, to int) {
		b = d.appendName(append(d.appendName(append(b, "  "...), from), " -> "...), to)
		b = appendInt(append(append(append(b, ` [label="`...), role.String()...), ' '), opinion+1)
		b = append(append(append(b, `\n`...), doc.Opinions[opinion].Polarity.String()...), '"')
		if role == graph.Holder {
			b = append(b, ", style=dashed"...)
		}
		b = append(b, "]\n"...)
	})
	return append(b, "}\n"...), nil
}

func (d *dotWriter) appendName(b []byte, node int) []byte {
	return appendInt(append(appendInt(append(b, 'r'), d.records), '_'), node)
}

func (d *dotWriter) appendNode(b []byte, node *spanNode, text string) []byte {
	b = d.appendLabel(append(b, ` [label="`...), node.span.Text(text))
	colour := ""
	for _, polarity := range graph.Polarities {
		if node.polarities[polarity] {
			b = append(append(append(b, `\n(`...), polarity.String()...), ')')
			if colour == "" {
				colour = dotColours[polarity]
			} else {
				colour = dotColours[graph.Neutral]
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
func (d *dotWriter) appendLabel(b []byte, text string) []byte {
	column, length := 0, 0
	for _, r := range text {
		if length++; length > dotLabelLength {
			d.dropIf(true, "ends of very long texts")
			return append(b, "…"...)
		}
		column++
		switch {
		case r == '\n' || r == ' ' && column > dotLineLength:
			b, column = append(b, `\l`...), 0
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r == '&': // Graphviz reads HTML's entities even in plain labels
			b = append(b, "&amp;"...)
		case unicode.IsControl(r) || r == 0xfffe || r == 0xffff: // SVG forbids them
			b = append(b, ' ')
		case column > dotLineLength*3/2 && unicode.IsLetter(r):
			b, column = utf8.AppendRune(append(b, `\l`...), r), 1
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return b
}
