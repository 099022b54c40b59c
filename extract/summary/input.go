package summary

import (
	"bufio"
	"context"
	"io"
	"iter"
	"os"
	"regexp"
	"slices"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/graph"
)

type stream = iter.Seq2[graph.Document, error]

// An Input is a file of opinions, or of texts to find them in.
type Input struct {
	// Path is a file, a folder, or "-" for standard input.
	Path string
	Read data.ReadOptions
	// Model is called, once at most, if the opinions have to be found.
	Model func() (extract.Model, error)
	// Extract finds them even if the file has its own.
	Extract bool
}

// Documents streams the records with their opinions, up to the first error. The file
// is taken for plain texts unless its format or its first records say otherwise.
func (in Input) Documents(ctx context.Context) iter.Seq2[graph.Document, error] {
	const lookAhead = 1000
	return func(yield func(graph.Document, error) bool) {
		in.Read.IgnoreOpinions = in.Extract
		docs, annotated := in.open()
		next, stop := iter.Pull2(joinOpinionRows(in.Path, docs))
		var first []graph.Document
		for len(first) < lookAhead {
			doc, err, ok := next()
			if err != nil {
				stop()
				yield(doc, err)
				return
			} else if !ok {
				break
			}
			first, annotated = append(first, doc), annotated || len(doc.Opinions) > 0
		}
		// An extractor reads this on a goroutine of its own, so only this may stop it.
		docs = func(yield func(graph.Document, error) bool) {
			defer stop()
			for _, doc := range first {
				if !yield(doc, nil) {
					return
				}
			}
			for doc, err, ok := next(); ok && yield(doc, err) && err == nil; doc, err, ok = next() {
			}
		}
		if len(first) > 0 && (in.Extract || !annotated) {
			model, err := in.Model()
			if err != nil {
				stop()
				yield(graph.Document{}, err)
				return
			}
			docs = extract.New(model).Stream(ctx, docs)
		}
		docs(yield)
	}
}

// open also reports whether the file has a place for opinions, though it may be empty.
func (in Input) open() (docs stream, annotated bool) {
	const headSize = 64 << 10
	var head []byte
	if in.Path == "-" {
		stdin := bufio.NewReaderSize(os.Stdin, headSize)
		head, _ = stdin.Peek(headSize) // reading it reports any error
		docs = data.ReadFrom(stdin, "standard input", in.Read)
	} else {
		docs = data.Read(in.Path, in.Read)
		head = readHead(in.Path, in.Read, headSize)
	}
	format := in.Read.Format
	if format == "" {
		format, _ = data.FormatOf(in.Path)
	}
	formats := []data.Format{data.ASTE, data.ASTEList, data.ASTERange, data.Brat, data.CoNLLU, data.CoNLLUHeadFirst}
	return docs, slices.Contains(formats, format) || regexp.MustCompile(`[{,]\s*"opinions"\s*:\s*\[`).Match(head)
}

// readHead returns the start of the first file, if that can be read twice.
func readHead(path string, o data.ReadOptions, size int64) []byte {
	o.OnSkip = nil
	files, err := data.Files([]string{path}, o)
	if err != nil || len(files) == 0 {
		return nil
	}
	if info, err := os.Stat(files[0]); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := data.Open(files[0], o.Encoding)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // it was only read
	head, _ := io.ReadAll(io.LimitReader(file, size))
	return head
}
