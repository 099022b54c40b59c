package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/terminal"
)

// A style is a way to mark text. Its value is its place in styleCodes.
type style uint8

const (
	plain style = iota
	faint
	holderStyle
	targetStyle
	expressionStyle // plus the polarity
)

var styleCodes = [...]string{faint: "2", holderStyle: "36", targetStyle: "4", expressionStyle: "1;32", "1;31", "1;33"}

var polaritySigns = [...]string{graph.Positive: "+", graph.Negative: "-", graph.Neutral: "="}

// A view writes documents for a person at a terminal: the text with its spans
// marked, then a line for each opinion, which says the same without colour.
type view struct {
	w      io.Writer
	colour bool
}

func (v view) Write(doc graph.Document) error {
	var b strings.Builder
	b.WriteString(v.styled(faint, doc.ID) + "  ")
	styles := stylesOf(doc)
	for start, end := 0, 1; start < len(styles); end++ {
		if end == len(styles) || styles[end] != styles[start] {
			b.WriteString(v.styled(styles[start], doc.Text[start:end]))
			start = end
		}
	}
	b.WriteByte('\n')
	for _, o := range doc.Opinions {
		b.WriteString("   " + v.describe(o, doc.Text) + "\n")
	}
	if len(doc.Opinions) == 0 {
		b.WriteString("   " + v.styled(faint, "no opinions") + "\n")
	}
	_, err := io.WriteString(v.w, b.String())
	return err
}

func (view) Close() error { return nil }

func styleOf(o graph.Opinion, role graph.Role) style {
	return [...]style{graph.Holder: holderStyle, graph.Target: targetStyle, graph.Expression: expressionStyle + style(o.Polarity)}[role]
}

// stylesOf returns a style for each byte of the text. Where spans overlap, the
// expression's wins.
func stylesOf(doc graph.Document) []style {
	styles := make([]style, len(doc.Text))
	for _, o := range doc.Opinions {
		for _, role := range graph.Roles {
			for _, f := range o.Span(role) {
				for i := f.Start; i < f.End; i++ {
					styles[i] = max(styles[i], styleOf(o, role))
				}
			}
		}
	}
	return styles
}

func (v view) describe(o graph.Opinion, text string) string {
	line := v.styled(styleOf(o, graph.Expression), fmt.Sprintf("%s %-8s", polaritySigns[o.Polarity], strings.ToLower(o.Polarity.String())))
	for _, part := range [...]struct {
		role graph.Role
		lead string
	}{{graph.Expression, "  "}, {graph.Target, " about "}, {graph.Holder, " from "}} {
		var fragments []string
		for _, f := range o.Span(part.role) {
			fragments = append(fragments, text[f.Start:f.End])
		}
		if len(fragments) > 0 {
			line += part.lead + `"` + v.styled(styleOf(o, part.role), strings.Join(fragments, " … ")) + `"`
		}
	}
	note := fmt.Sprintf("%.0f%%", 100*o.Confidence)
	if o.Intensity != graph.Standard {
		note = strings.ToLower(o.Intensity.String()) + ", " + note
	}
	return line + "  " + v.styled(faint, "("+note+")")
}

func (v view) styled(s style, text string) string {
	if !v.colour || s == plain {
		return terminal.Line(text)
	}
	return "\x1b[" + styleCodes[s] + "m" + terminal.Line(text) + "\x1b[0m"
}
