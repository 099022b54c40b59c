package summary

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
)

// The columns that hold an opinion in a table that package data wrote.
var opinionColumns = []string{
	"holder", "target", "expression", "polarity", "intensity", "confidence",
	"holder_offsets", "target_offsets", "expression_offsets", "other_fields",
}

// joinOpinionRows turns the rows of such a table, one for each opinion, back into
// their records. Other documents pass through.
func joinOpinionRows(path string, docs stream) stream {
	return func(yield func(graph.Document, error) bool) {
		var record rowRecord
		flush := func() bool {
			doc := record.Document
			record = rowRecord{}
			return doc.Opinions == nil || yield(doc, nil)
		}
		for row, err := range docs {
			if err != nil || len(row.Opinions) > 0 || data.FindField(row.Fields, "expression_offsets") < 0 || data.FindField(row.Fields, "polarity") < 0 {
				if !flush() || !yield(row, err) {
					return
				}
				continue
			}
			// A long text is on its record's first row only.
			if record.Opinions == nil || row.ID != record.ID || row.Text != "" && row.Text != record.cell {
				if !flush() {
					return
				}
				record = newRowRecord(row)
			}
			if err := record.add(row); err != nil {
				yield(graph.Document{}, fmt.Errorf("%s: record %s: %w", path, row.ID, err))
				return
			}
		}
		flush()
	}
}

type rowRecord struct {
	graph.Document
	cell string
	// readings are the texts that the cell may stand for, of those that fit so far.
	readings []reading
}

type reading struct {
	text     string
	starts   []int // of its code points, and its end
	opinions []graph.Opinion
}

func newRowRecord(row graph.Document) rowRecord {
	r := rowRecord{Document: row, cell: row.Text}
	r.Fields = slices.DeleteFunc(slices.Clone(row.Fields), func(f graph.Field) bool { return slices.Contains(opinionColumns, f.Name) })
	// Writing may have put an apostrophe first, and reading drops carriage returns.
	texts := []string{row.Text}
	if bare := strings.TrimPrefix(row.Text, "'"); bare != row.Text && data.InertCell(bare) == row.Text {
		texts = []string{bare, row.Text}
	}
	if strings.Contains(row.Text, "\n") {
		texts = append(texts, strings.ReplaceAll(texts[0], "\n", "\r\n"))
	}
	for _, text := range texts {
		var starts []int
		for start := range text {
			starts = append(starts, start)
		}
		r.readings = append(r.readings, reading{text: text, starts: append(starts, len(text))})
	}
	return r
}

func (r *rowRecord) add(row graph.Document) (err error) {
	cell := func(name string) string {
		if i := data.FindField(row.Fields, name); i >= 0 {
			return data.FieldText(row.Fields[i])
		}
		return ""
	}
	var o graph.Opinion
	if o.Polarity, err = graph.ParsePolarity(cell("polarity")); err != nil {
		return err
	}
	if o.Intensity, err = graph.ParseIntensity(cell("intensity")); err != nil {
		return err
	}
	o.Confidence, err = strconv.ParseFloat(cmp.Or(strings.Replace(strings.TrimSpace(cell("confidence")), ",", ".", 1), "0"), 64)
	if err != nil || !(o.Confidence >= 0 && o.Confidence <= 1) {
		return fmt.Errorf("the confidence %.40q is not a number from 0 to 1", cell("confidence"))
	}

	fitting := r.readings[:0]
	for _, reading := range r.readings {
		fits := true
		for _, role := range graph.Roles {
			span, ok := reading.span(cell(role.String()+"_offsets"), cell(role.String()))
			o.SetSpan(role, span)
			fits = fits && ok
		}
		if fits {
			reading.opinions = append(reading.opinions, o)
			fitting = append(fitting, reading)
		}
	}
	if r.readings = fitting; len(fitting) == 0 {
		return errors.New("an opinion's words are not those at its offsets in the text: was the table edited?")
	}
	r.Text, r.Opinions = fitting[0].text, fitting[0].opinions
	return nil
}

// span reads offsets such as [9:12 28:34], and reports whether they hold the words.
func (r reading) span(offsets, words string) (span graph.Span, ok bool) {
	for pair := range strings.FieldsSeq(strings.Trim(offsets, "[] ")) {
		from, to, _ := strings.Cut(pair, ":")
		start, startErr := strconv.Atoi(from)
		end, endErr := strconv.Atoi(to)
		if startErr != nil || endErr != nil || start < 0 || end < start || end >= len(r.starts) {
			return nil, false
		}
		span = append(span, graph.Fragment{Start: r.starts[start], End: r.starts[end]})
	}
	span.Sort()
	plain := func(s string) []string { return strings.Fields(strings.TrimLeft(s, "'")) }
	return span, slices.Equal(plain(span.Text(r.text)), plain(words))
}
