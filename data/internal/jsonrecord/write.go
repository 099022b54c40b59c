package jsonrecord

import (
	"io"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/graph"
)

// NewLinesWriter returns a writer of a record a line.
func NewLinesWriter(w io.Writer) sink.Writer {
	return &sink.Records{To: w, Append: appendRecord, Terminator: "\n"}
}

// NewArrayWriter returns a writer of one array of records.
func NewArrayWriter(w io.Writer) sink.Writer {
	return &sink.Records{To: w, Append: appendRecord, Header: "[\n", Separator: ",\n", Footer: "\n]\n"}
}

// appendRecord appends doc as a SemEval record on one line.
func appendRecord(b []byte, doc *graph.Document, offsets *codepoint.Index) ([]byte, error) {
	b = rawjson.AppendID(append(b, `{"sent_id":`...), doc)
	b = rawjson.AppendString(append(b, `,"text":`...), doc.Text)
	b = append(b, `,"opinions":[`...)
	for i := range doc.Opinions {
		var err error
		if b, err = appendOpinion(rawjson.AppendComma(b, i), &doc.Opinions[i], offsets); err != nil {
			return b, err
		}
	}
	b, err := rawjson.AppendFields(append(b, ']'), doc.Fields)
	return append(b, '}'), err
}

func appendOpinion(b []byte, opinion *graph.Opinion, offsets *codepoint.Index) ([]byte, error) {
	b = append(b, '{')
	for _, role := range graph.Roles {
		span := opinion.Span(role)
		b = append(append(append(b, '"'), RoleKeys[role]...), `":[[`...)
		for i, f := range span {
			b = rawjson.AppendString(rawjson.AppendComma(b, i), offsets.Text[f.Start:f.End])
		}
		b = AppendOffsets(append(b, "],"...), span, offsets)
		b = append(b, "],"...)
	}
	b, err := rawjson.AppendFields(AppendLabels(b, opinion, PolarityKey, IntensityKey), opinion.Fields)
	return append(b, '}'), err
}

// AppendOffsets appends an array of "start:end".
func AppendOffsets(b []byte, span graph.Span, offsets *codepoint.Index) []byte {
	b = append(b, '[')
	for i, f := range span {
		b = append(offsets.AppendRange(append(rawjson.AppendComma(b, i), '"'), f, ':'), '"')
	}
	return append(b, ']')
}

// AppendLabels appends the polarity and the intensity under these keys, and any confidence.
func AppendLabels(b []byte, opinion *graph.Opinion, polarity, intensity string) []byte {
	b = append(append(append(append(b, '"'), polarity...), `":"`...), opinion.Polarity.String()...)
	b = append(append(append(append(b, `","`...), intensity...), `":"`...), opinion.Intensity.String()...)
	b = append(b, '"')
	if opinion.Confidence > 0 {
		b = rawjson.AppendFloat(append(b, `,"confidence":`...), opinion.Confidence)
	}
	return b
}
