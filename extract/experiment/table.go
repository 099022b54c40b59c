package experiment

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
)

// A Table is a plan's results. Scores are SF1, as fractions of 1.
type Table struct {
	Plan string   `json:"plan"`
	Sets []string `json:"sets"`
	Rows []Row    `json:"rows"`
	// Note is the plan's.
	Note string `json:"note,omitempty"`
}

// A Row is one system with one training.
type Row struct {
	System   string `json:"system"`
	Training string `json:"training"`
	// Unchecked says that the model which the system starts from does not record all the
	// sentences that it saw, so it may have seen the test sets'.
	Unchecked bool `json:"unchecked"`
	// Scores are in the order of the table's sets.
	Scores []Score `json:"scores"`
	// Overall summarises each seed's mean over the sets.
	Overall Summary `json:"overall"`
}

// A Score is a row's result on one test set.
type Score struct {
	Set       string   `json:"set"`
	TrainedOn []string `json:"trained_on,omitempty"`
	// Crosslingual says that the set's language was kept from the models.
	Crosslingual bool `json:"crosslingual"`
	Summary
	Cells []Cell `json:"cells"`
}

// A Summary is a mean over seeds.
type Summary struct {
	Mean float64 `json:"mean"`
	// Deviation is the sample standard deviation, which one seed does not have.
	Deviation *float64 `json:"deviation"`
}

func summarize(values []float64) Summary {
	mean, deviation := stat.MeanStdDev(values, nil)
	if len(values) < 2 {
		return Summary{Mean: mean}
	}
	return Summary{mean, &deviation}
}

func (t *Table) summarize() {
	for i := range t.Rows {
		row := &t.Rows[i]
		overall := make([]float64, len(row.Scores[0].Cells))
		for column, score := range row.Scores {
			var sf1s []float64
			for seed, cell := range score.Cells {
				sf1s = append(sf1s, cell.Report.SF1)
				overall[seed] += cell.Report.SF1 / float64(len(row.Scores))
			}
			row.Scores[column].Summary = summarize(sf1s)
		}
		row.Overall = summarize(overall)
	}
}

var tableFormats = []struct {
	extension string
	write     func(*Table, io.Writer) error
}{
	{".md", (*Table).WriteMarkdown},
	{".tex", (*Table).WriteLaTeX},
	{".csv", (*Table).WriteCSV},
	{".json", (*Table).WriteJSON},
	// Not SVG, whose labels overflow wherever the reader lacks the plot's font.
	{".png", func(t *Table, w io.Writer) error { return t.WriteHeatMap(w, "png") }},
	{".pdf", func(t *Table, w io.Writer) error { return t.WriteHeatMap(w, "pdf") }},
}

func (t *Table) writeFiles(stem string) error {
	for _, format := range tableFormats {
		if err := atomicfile.Write(stem+format.extension, func(w io.Writer) error { return format.write(t, w) }); err != nil {
			return err
		}
	}
	return nil
}

// points gives a summary out of 100, with plusMinus before its deviation.
func (s Summary) points(plusMinus string) string {
	if s.Deviation == nil {
		return fmt.Sprintf("%.1f", 100*s.Mean)
	}
	return fmt.Sprintf("%.1f %s %.1f", 100*s.Mean, plusMinus, 100**s.Deviation)
}

// label is the system's name, for people to read.
func (r Row) label() string {
	if r.Unchecked {
		return r.System + " (unchecked)"
	}
	return r.System
}

// notes returns what is written under the table.
func (t *Table) notes() (notes []string) {
	if t.Note != "" {
		notes = append(notes, t.Note)
	}
	if slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Unchecked }) {
		notes = append(notes, "Unchecked: the model does not record all the sentences that it saw, so a leak cannot be ruled out.")
	}
	return notes
}

// lines returns the header and the rows, for people to read.
func (t *Table) lines(plusMinus string) [][]string {
	lines := [][]string{slices.Concat([]string{"system", "trained on"}, t.Sets, []string{"mean"})}
	for _, row := range t.Rows {
		line := []string{row.label(), row.Training}
		for _, score := range row.Scores {
			line = append(line, score.points(plusMinus))
		}
		lines = append(lines, append(line, row.Overall.points(plusMinus)))
	}
	return lines
}

// WriteMarkdown writes the table in points, with its columns lined up.
func (t *Table) WriteMarkdown(w io.Writer) error {
	const nameColumns = 2
	lines := t.lines("±")
	rule, widths := make([]string, len(lines[0])), make([]int, len(lines[0]))
	for i := range rule {
		for _, line := range lines {
			widths[i] = max(widths[i], len([]rune(line[i])), len("--:"))
		}
		rule[i] = strings.Repeat("-", widths[i])
		if i >= nameColumns {
			rule[i] = rule[i][1:] + ":"
		}
	}
	var b []byte
	for _, line := range slices.Insert(lines, 1, rule) {
		for i, cell := range line {
			if i < nameColumns {
				b = fmt.Appendf(b, "| %-*s ", widths[i], cell)
			} else {
				b = fmt.Appendf(b, "| %*s ", widths[i], cell)
			}
		}
		b = append(b, "|\n"...)
	}
	for _, note := range t.notes() {
		b = fmt.Appendf(b, "\n%s\n", note)
	}
	_, err := w.Write(b)
	return err
}

// WriteLaTeX writes the table in points, as a tabular that needs the package booktabs.
// Its notes follow as comments, for the caption.
func (t *Table) WriteLaTeX(w io.Writer) error {
	var rows []string
	for _, line := range t.lines(`$\pm$`) {
		rows = append(rows, strings.ReplaceAll(strings.Join(line, " & "), "_", `\_`)+` \\`)
	}
	b := fmt.Appendf(nil, "\\begin{tabular}{ll%s}\n\\toprule\n%s\n\\midrule\n%s\n\\bottomrule\n\\end{tabular}\n",
		strings.Repeat("r", len(t.Sets)+1), rows[0], strings.Join(rows[1:], "\n"))
	for _, note := range t.notes() {
		b = fmt.Appendf(b, "%% %s\n", note)
	}
	_, err := w.Write(b)
	return err
}

// WriteCSV writes a line of unrounded fractions for each row and test set.
func (t *Table) WriteCSV(w io.Writer) error {
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	records := [][]string{{"system", "training", "trained_on", "test", "seeds", "sf1_mean", "sf1_deviation", "unchecked"}}
	for _, row := range t.Rows {
		for _, score := range row.Scores {
			deviation := ""
			if score.Deviation != nil {
				deviation = number(*score.Deviation)
			}
			records = append(records, []string{
				row.System, row.Training, strings.Join(score.TrainedOn, " + "), score.Set, strconv.Itoa(len(score.Cells)), number(score.Mean), deviation,
				strconv.FormatBool(row.Unchecked),
			})
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

// WriteJSON writes all of the table, down to each cell's recipe and hashes.
func (t *Table) WriteJSON(w io.Writer) error { return writeJSON(w, t) }

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
