package aste

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/data/internal/spaced"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// An ACOS quadruple is "target category polarity expression". A span is its first
// token and the one after its last.
var acosQuad = regexp.MustCompile(`^(-?\d{1,9}),(-?\d{1,9}) (\S+) ([012]) (-?\d{1,9}),(-?\d{1,9})$`)

var acosPolarities = [...]graph.Polarity{graph.Negative, graph.Neutral, graph.Positive}

// IsACOSLine reports whether a line has a quadruple after its text.
func IsACOSLine(line []byte) bool {
	cells := bytes.SplitN(line, []byte("\t"), 3)
	return len(cells) > 1 && acosQuad.Match(bytes.TrimSpace(cells[1]))
}

// ReadACOS reads a text a line, with a tab before each of its quadruples.
func ReadACOS(file *source.File) error {
	r := reader{build: source.Builder{File: file}}
	file.MarkAnnotated()
	return file.EachLine(func(line []byte) error {
		if textfile.IsBlank(line) {
			return nil
		}
		doc, err := r.acosDocument(line)
		return file.Emit(doc, line, err)
	})
}

func (r *reader) acosDocument(line []byte) (graph.Document, error) {
	text, quads, _ := strings.Cut(string(line), "\t")
	doc := r.build.Start(text)
	if err := textfile.Check(line); err != nil || r.build.File.IgnoreOpinions {
		return doc, err
	}
	if strings.TrimSpace(quads) == "" {
		r.build.File.Notes.Add("lines without a quadruple read as texts with no opinion")
	}
	r.tokens = spaced.AppendTokens(r.tokens[:0], text, nil)
	for cell := range strings.SplitSeq(quads, "\t") {
		cell = strings.TrimSpace(cell)
		if cell == "" {
			continue
		}
		parts := acosQuad.FindStringSubmatch(cell)
		if parts == nil {
			return doc, fmt.Errorf("%.60q is not of the form 1,2 FOOD#QUALITY 2 3,4", cell)
		}
		err := r.build.AddOpinion(&doc, graph.Opinion{
			Target:     r.acosSpan(graph.Target, parts[1], parts[2]),
			Expression: r.acosSpan(graph.Expression, parts[5], parts[6]),
			Polarity:   acosPolarities[parts[4][0]-'0'],
			Fields:     []graph.Field{rawjson.StringField(categoryKey, parts[3])},
		})
		if err != nil {
			return doc, err
		}
	}
	return doc, nil
}

func (r *reader) acosSpan(role graph.Role, from, to string) graph.Span {
	first, _ := strconv.Atoi(from) // the pattern has matched them
	end, _ := strconv.Atoi(to)
	if first == -1 && end == -1 {
		return nil
	}
	if first < 0 || first >= end || end > len(r.tokens) {
		r.build.Fault(role.String(), "%d,%d is not a run of the text's %d tokens", first, end, len(r.tokens))
		return nil
	}
	return graph.Span{{Start: r.tokens[first].Start, End: r.tokens[end-1].End}}
}
