//go:build unix

package data

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sentigraph/sentigraph/graph"
)

// benchmarkDocs are the 19,179 sentences of the five task sets.
func benchmarkDocs(b *testing.B) []graph.Document {
	return readCorpus(b, "semeval22/*/*.json", ReadOptions{})
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// reportRate loops over do, and reports records for each second of the process's CPU
// time. That counts the collector and the kernel, and not the machine's other work.
func reportRate(b *testing.B, records int, do func() error) {
	start := cpuTime(b)
	for b.Loop() {
		if err := do(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N*records)/(cpuTime(b)-start).Seconds(), "records/cpu-s")
}

func readToEnd(docs iter.Seq2[graph.Document, error]) error {
	for _, err := range docs {
		if err != nil {
			return err
		}
	}
	return nil
}

func BenchmarkWrite(b *testing.B) {
	docs := benchmarkDocs(b)
	for _, f := range streamFormats() {
		b.Run(string(f), func(b *testing.B) {
			reportRate(b, len(docs), func() error {
				_, err := WriteAll(io.Discard, f, streamOf(docs))
				return err
			})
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
		return makeWorkbook(b, sheet)
	case ASQP, ACOS, XML:
		for _, doc := range docs {
			first, _, _ := strings.Cut(doc.Text, " ")
			switch f {
			case ASQP:
				fmt.Fprintf(&out, "%s####[[%q, 'room', 'positive', %[2]q]]\n", doc.Text, first)
			case ACOS:
				fmt.Fprintf(&out, "%s\t0,1 ROOM#GENERAL 2 0,1\n", doc.Text)
			default:
				out.WriteString("<sentence><text>")
				_ = xml.EscapeText(&out, []byte(doc.Text)) // it writes to memory
				out.WriteString(`</text><Opinions><Opinion target="NULL" category="ROOM" polarity="positive" from="0" to="0"/></Opinions></sentence>`)
			}
		}
		if f == XML {
			return "<sentences>" + out.String() + "</sentences>"
		}
	default:
		return mustWrite(b, f, docs)
	}
	return out.String()
}

func BenchmarkRead(b *testing.B) {
	count := len(benchmarkDocs(b))
	for _, f := range []Format{SemEval, JSONL, ASTE, ASQP, ACOS, XML, CoNLLU, Text, CSV, Excel, Parquet, LabelStudio} {
		b.Run(string(f), func(b *testing.B) {
			content := benchmarkFile(b, f, benchmarkDocs(b))
			reportRate(b, count, func() error {
				return readToEnd(ReadFrom(strings.NewReader(content), "", ReadOptions{Format: f, OnProblem: func(Problem) {}}))
			})
		})
	}
	b.Run("opinion-table", func(b *testing.B) {
		content := mustWrite(b, CSV, benchmarkDocs(b))
		count := len(mustRead(b, "a.csv", content, ReadOptions{}))
		reportRate(b, count, func() error { return readToEnd(ReadFrom(strings.NewReader(content), "a.csv", ReadOptions{})) })
	})
}

// BenchmarkBrat sets brat beside the file system's floor: the same files, with one
// open, one read or write and one close each. TMPDIR chooses the file system.
func BenchmarkBrat(b *testing.B) {
	docs, root, folders := benchmarkDocs(b), b.TempDir(), 0
	newFolder := func() string {
		folders++
		return filepath.Join(root, strconv.Itoa(folders))
	}
	b.Run("write", func(b *testing.B) {
		reportRate(b, len(docs), func() error {
			_, err := WriteFile(newFolder(), Brat, streamOf(docs))
			return err
		})
	})
	folder := newFolder()
	if _, err := WriteFile(folder, Brat, streamOf(docs)); err != nil {
		b.Fatal(err)
	}
	names, err := listFolder(folder)
	contents := make([][]byte, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		contents[i], err = os.ReadFile(filepath.Join(folder, names[i]))
	}
	if err != nil {
		b.Fatal(err)
	}
	eachFile := func(folder string, mode int, transfer func(file int, content []byte) (int, error)) error {
		for i, name := range names {
			file, err := syscall.Open(folder+"/"+name, mode, 0o666)
			if err != nil {
				return err
			}
			if len(contents[i]) > 0 {
				_, err = transfer(file, contents[i])
			}
			if err := errors.Join(err, syscall.Close(file)); err != nil {
				return err
			}
		}
		return nil
	}
	b.Run("write-floor", func(b *testing.B) {
		reportRate(b, len(docs), func() error {
			folder := newFolder()
			return errors.Join(os.Mkdir(folder, 0o777), eachFile(folder, syscall.O_WRONLY|syscall.O_CREAT, syscall.Write))
		})
	})
	b.Run("read", func(b *testing.B) {
		reportRate(b, len(docs), func() error { return readToEnd(Read(folder, ReadOptions{})) })
	})
	b.Run("read-floor", func(b *testing.B) {
		reportRate(b, len(docs), func() error { return eachFile(folder, syscall.O_RDONLY, syscall.Read) })
	})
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
