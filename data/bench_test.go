package data

import (
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
)

// benchmarkDocs are the 19,179 sentences of the five task sets.
func benchmarkDocs(b *testing.B) []graph.Document {
	return readCorpus(b, "semeval22/*/*.json", ReadOptions{})
}

func reportRate(b *testing.B, records int) {
	b.ReportMetric(float64(b.N*records)/b.Elapsed().Seconds(), "records/s")
}

func BenchmarkWrite(b *testing.B) {
	docs := benchmarkDocs(b)
	for _, f := range streamFormats() {
		b.Run(string(f), func(b *testing.B) {
			for b.Loop() {
				if _, err := WriteAll(io.Discard, f, streamOf(docs)); err != nil {
					b.Fatal(err)
				}
			}
			reportRate(b, len(docs))
		})
	}
}

// benchmarkFile spells docs in a format that is read. Tables get an id and a text.
func benchmarkFile(b *testing.B, f Format, docs []graph.Document) string {
	var out bytes.Buffer
	switch f {
	case Text:
		for _, doc := range docs {
			out.WriteString(doc.Text + "\n")
		}
	case CSV:
		rows := [][]string{{"id", "text"}}
		for _, doc := range docs {
			rows = append(rows, []string{doc.ID, doc.Text})
		}
		if err := csv.NewWriter(&out).WriteAll(rows); err != nil {
			b.Fatal(err)
		}
	case Excel:
		sheet := []any{"Sheet1", []any{"id", "text"}}
		for _, doc := range docs {
			sheet = append(sheet, []any{doc.ID, doc.Text})
		}
		return workbook(b, sheet)
	default:
		return mustWrite(b, f, docs)
	}
	return out.String()
}

func BenchmarkRead(b *testing.B) {
	count := len(benchmarkDocs(b))
	for _, f := range []Format{SemEval, JSONL, ASTE, Text, CSV, Excel, Parquet, LabelStudio} {
		b.Run(string(f), func(b *testing.B) {
			content := benchmarkFile(b, f, benchmarkDocs(b))
			for b.Loop() {
				for _, err := range ReadFrom(strings.NewReader(content), "", ReadOptions{Format: f}) {
					if err != nil {
						b.Fatal(err)
					}
				}
			}
			reportRate(b, count)
		})
	}
}

// BenchmarkLongRecord shows whether time is linear in the length of one text.
func BenchmarkLongRecord(b *testing.B) {
	const sentence = "Bon café. "
	for _, size := range []struct {
		name      string
		sentences int
	}{{"5k", 5000}, {"50k", 50000}} {
		doc := graph.Document{ID: "a", Text: strings.Repeat(sentence, size.sentences)}
		for at := 0; at < len(doc.Text); at += len(sentence) {
			doc.Opinions = append(doc.Opinions, graph.Opinion{Expression: graph.Span{{Start: at, End: at + 3}}, Target: graph.Span{{Start: at + 4, End: at + 9}}})
		}
		for _, f := range []Format{JSONL, ASTE, Parquet, LabelStudio, CSV, JGF, DOT} {
			b.Run(string(f)+"/"+size.name, func(b *testing.B) {
				for b.Loop() {
					if content := mustWrite(b, f, []graph.Document{doc}); !slices.Contains([]Format{CSV, JGF, DOT}, f) {
						mustRead(b, "", content, ReadOptions{Format: f})
					}
				}
			})
		}
	}
}
