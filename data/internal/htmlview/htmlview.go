// Package htmlview writes a page to browse opinions in, which needs no other file.
package htmlview

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"io"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/graph"
)

var (
	//go:embed page.html
	htmlPage string
	//go:embed style.css
	htmlStyle string
	//go:embed diagram.js
	htmlDiagramScript string
	//go:embed text.js
	htmlTextScript string
	//go:embed records.js
	htmlRecordsScript string
	//go:embed address.js
	htmlAddressScript string
	//go:embed cards.js
	htmlCardsScript string
	//go:embed page.js
	htmlPageScript string
)

// NewWriter writes a page that holds the records as JSON, and draws a few at a
// time. Its policy lets only its own style and script run, and loads nothing.
func NewWriter(w io.Writer) sink.Writer {
	// A browser hashes them without the carriage returns that a checkout may add.
	style := strings.ReplaceAll(htmlStyle, "\r", "")
	script := htmlDiagramScript + htmlTextScript + htmlRecordsScript + htmlAddressScript + htmlCardsScript + htmlPageScript
	script = strings.ReplaceAll(script, "\r", "")
	page := strings.NewReplacer(
		"{{style}}", style, "{{style hash}}", policyHash(style),
		"{{script}}", script, "{{script hash}}", policyHash(script),
		"\r", "",
	).Replace(htmlPage)
	header, footer, _ := strings.Cut(page, "{{records}}")
	return &sink.Records{To: w, Append: appendHTMLRecord, Header: header, Separator: ",\n", Footer: footer}
}

func policyHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

// appendHTMLRecord spells [id, text, [opinion, …], [[name, value], …]]. Ids and
// values are strings, as JavaScript would round long numbers.
func appendHTMLRecord(b []byte, doc *graph.Document, offsets *codepoint.Index) ([]byte, error) {
	b = appendScriptString(append(b, '['), doc.ID)
	b = appendScriptString(append(b, ','), doc.Text)
	b = appendArray(append(b, ','), doc.Opinions, func(b []byte, opinion graph.Opinion) []byte {
		return appendHTMLOpinion(b, &opinion, offsets)
	})
	b = appendArray(append(b, ','), doc.Fields, func(b []byte, field graph.Field) []byte {
		b = appendScriptString(append(b, '['), field.Name)
		return append(appendScriptString(append(b, ','), rawjson.Text(field.Value)), ']')
	})
	return append(b, ']'), nil
}

// appendHTMLOpinion spells [polarity, intensity, confidence, holder, target,
// expression], where a span is [[start, end], …] in code points.
func appendHTMLOpinion(b []byte, opinion *graph.Opinion, offsets *codepoint.Index) []byte {
	b = rawjson.AppendInt(append(b, '['), int(opinion.Polarity))
	b = rawjson.AppendInt(append(b, ','), int(opinion.Intensity))
	b = strconv.AppendFloat(append(b, ','), opinion.Confidence, 'g', 4, 64)
	for _, role := range graph.Roles {
		b = appendArray(append(b, ','), opinion.Span(role), func(b []byte, f graph.Fragment) []byte {
			b = rawjson.AppendInt(append(b, '['), offsets.FromByte(f.Start))
			return append(rawjson.AppendInt(append(b, ','), offsets.FromByte(f.End)), ']')
		})
	}
	return append(b, ']')
}

func appendArray[T any](b []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	b = append(b, '[')
	for i, item := range items {
		b = appendItem(rawjson.AppendComma(b, i), item)
	}
	return append(b, ']')
}

// appendScriptString appends a JSON string that cannot end a script element.
func appendScriptString(b []byte, s string) []byte {
	if !strings.Contains(s, "<") {
		return rawjson.AppendString(b, s)
	}
	return append(b, bytes.ReplaceAll(rawjson.AppendString(nil, s), []byte("<"), []byte(`\u003c`))...)
}
