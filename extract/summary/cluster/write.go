package cluster

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/formula"
	"github.com/sentigraph/sentigraph/internal/plural"
	"github.com/sentigraph/sentigraph/internal/terminal"
)

// WriteText describes each cluster for a terminal.
func (r *Result) WriteText(w io.Writer) error {
	const idWidth, textWidth = 16, 96
	var b strings.Builder
	found := len(slices.DeleteFunc(slices.Clone(r.Clusters), func(c Cluster) bool { return c.Number == 0 }))
	fmt.Fprintf(&b, "%s in %s", plural.Count(r.Texts, "text"), plural.Count(found, "cluster"))
	if found < r.Asked {
		fmt.Fprintf(&b, ": too few of them differ to make %d", r.Asked)
	}
	b.WriteString("\n")
	for _, c := range r.Clusters {
		sentiment := "no opinions"
		if c.Opinions > 0 {
			sentiment = fmt.Sprintf("%s, net %s (%s)", plural.Count(c.Opinions, "opinion"), c.NetText(), c.IntervalText())
		}
		keywords := terminal.Cell(strings.Join(c.Keywords, ", "), textWidth)
		if c.Number == 0 {
			keywords = "(no word to compare)"
		}
		fmt.Fprintf(&b, "\ncluster %d: %s\n  %s; %s\n", c.Number, keywords, plural.Count(c.Size, "text"), sentiment)
		var rows [][]string
		for _, t := range c.Typical {
			rows = append(rows, []string{"", terminal.Cell(t.ID, idWidth), terminal.Cell(t.Text, textWidth)})
		}
		b.WriteString(terminal.Align(rows, "lll"))
	}
	if s := r.Scores; s != nil {
		fmt.Fprintf(&b, "\nagainst the labels of %s: macro F %.3f, purity %.3f, Rand index %.3f\n", plural.Count(r.Labelled, "text"), s.MacroF, s.Purity, s.Rand)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// WriteJSON writes the clusters, each with the ids of all its texts.
func (r *Result) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}

// RecordFormat returns the format in which [Result.WriteRecords] would write to a path.
func RecordFormat(path string) (data.Format, error) {
	format, _ := data.FormatOf(path)
	isPlainTable := slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(path)))
	if !isPlainTable && !slices.Contains([]data.Format{data.JSONL, data.SemEval, data.Parquet, data.HTML}, format) {
		return "", fmt.Errorf("%s: the name must end in .csv, .tsv, .jsonl, .json, .parquet or .html", path)
	}
	return format, nil
}

const clusterField = "cluster"

// WriteRecords writes the documents that were clustered, in order, each with a field
// "cluster". One that they came with becomes "input_cluster". A table has a row for
// each record, and no opinions.
func (r *Result) WriteRecords(path string, docs []graph.Document) error {
	format, err := RecordFormat(path)
	if err != nil {
		return err
	}
	docs = slices.Clone(docs)
	for i := range docs {
		fields := append([]graph.Field{{Name: clusterField, Value: []byte(strconv.Itoa(r.Numbers[i]))}}, docs[i].Fields...)
		for j, field := range docs[i].Fields {
			if strings.HasSuffix(field.Name, clusterField) && strings.ReplaceAll(field.Name, "input_", "") == clusterField {
				fields[j+1].Name = "input_" + field.Name
			}
		}
		docs[i].Fields = fields
	}
	if format == data.CSV || format == data.TSV {
		return atomicfile.Write(path, func(w io.Writer) error { return writeTable(w, format, docs) })
	}
	_, err = data.WriteFile(path, format, func(yield func(graph.Document, error) bool) {
		for i := 0; i < len(docs) && yield(docs[i], nil); i++ {
		}
	})
	return err
}

func writeTable(w io.Writer, format data.Format, docs []graph.Document) error {
	const maxColumns = 16384 // a spreadsheet's
	header, columns := []string{"sent_id", "text", clusterField}, map[string]int{clusterField: 2}
	for _, doc := range docs {
		for _, field := range doc.Fields {
			if _, ok := columns[field.Name]; !ok {
				columns[field.Name], header = len(header), append(header, formula.EscapeUnlessNumber(field.Name))
			}
		}
	}
	if len(header) > maxColumns {
		return fmt.Errorf("the records have %d different fields, which is too many for a table: write .jsonl", len(header))
	}
	out := csv.NewWriter(w)
	if format == data.TSV {
		out.Comma = '\t'
	}
	_ = out.Write(header) // Error returns it
	row := make([]string, len(header))
	for _, doc := range docs {
		clear(row)
		row[0], row[1] = formula.EscapeUnlessNumber(doc.ID), formula.EscapeUnlessNumber(doc.Text)
		for _, field := range doc.Fields {
			row[columns[field.Name]] = formula.EscapeUnlessNumber(data.FieldText(field))
		}
		_ = out.Write(row)
	}
	out.Flush()
	return out.Error()
}
