package labelled

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
)

func openRecords(path string, o data.ReadOptions, options Options) (iter.Seq2[graph.Document, error], *file) {
	f := &file{labelField: options.LabelField, ratingField: options.RatingField}
	column, err := strconv.Atoi(o.TextField)
	if err != nil {
		return data.Read(path, o), f
	}
	if !strings.HasSuffix(path, ".tsv") {
		o.TextField = ""
		return data.Read(path, o), &file{}
	}
	return func(yield func(graph.Document, error) bool) {
		in, err := data.Open(path, o.Encoding)
		if err != nil {
			yield(graph.Document{}, err)
			return
		}
		defer func() { _ = in.Close() }()
		rows := csv.NewReader(in)
		rows.Comma, rows.LazyQuotes = '\t', true
		for n := 1; ; n++ {
			cells, err := rows.Read()
			if err == io.EOF {
				return
			}
			if err != nil || column < 1 || column > len(cells) {
				yield(graph.Document{}, fmt.Errorf("%s: no column %d: %w", path, column, err))
				return
			}
			if n == 1 && isHeader(cells) {
				continue
			}
			doc := graph.Document{ID: strconv.Itoa(n), Text: cells[column-1]}
			for i, cell := range cells {
				value, _ := json.Marshal(cell)
				doc.Fields = append(doc.Fields, graph.Field{Name: strconv.Itoa(i + 1), Value: value})
			}
			if !yield(doc, nil) {
				return
			}
		}
	}, f
}
