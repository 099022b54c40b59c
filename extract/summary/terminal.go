package summary

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/terminal"
)

const nameWidth, saidWidth = 34, 24

// WriteTable writes the report for a terminal, with the answer first, and the top rows
// of each table. A top of 0 shows all.
func (s *Summary) WriteTable(w io.Writer, top int) error {
	parts := []string{terminal.Line(s.Headline()) + "\n"}
	if s.Opinions > 0 {
		parts = append(parts,
			s.issueTable("top complaints", s.Complaints(), top), s.changeTable(top), s.costTable(top),
			s.issueTable("top praise", s.Praise(), top), s.issueTable("neutral remarks", s.issuesOf(graph.Neutral), min(top, 3)),
			s.issueTable("in no issue", s.mixedRows(), 0), s.sliceTable(top), s.aspectTable(top))
	}
	notes := ""
	for _, note := range s.Notes {
		notes += terminal.Line(note) + "\n"
	}
	parts = slices.DeleteFunc(append(parts, notes), func(part string) bool { return part == "" })
	_, err := io.WriteString(w, strings.Join(parts, "\n"))
	return err
}

// topTable aligns a header and its first rows, and says how many are left out.
func topTable(header []string, sides string, count, top int, row func(int) []string) string {
	if count == 0 {
		return ""
	}
	rows := [][]string{withoutEmpty(header, header)}
	sides = string(withoutEmpty(header, []byte(sides)))
	for i := range min(count, limit(top)) {
		rows = append(rows, withoutEmpty(header, row(i)))
	}
	if more := count - limit(top); more > 0 {
		return terminal.Align(rows, sides) + fmt.Sprintf("(%d more)\n", more)
	}
	return terminal.Align(rows, sides)
}

// withoutEmpty drops the columns whose heading is empty.
func withoutEmpty[T any](header []string, row []T) (kept []T) {
	for i, cell := range row {
		if header[i] != "" {
			kept = append(kept, cell)
		}
	}
	return kept
}

func (s *Summary) issueTable(title string, issues []Issue, top int) string {
	const wordingsWidth = 56
	last := ""
	if s.Comparison != nil {
		last = "last period"
	}
	header := []string{title, "records", "share", last, terminal.Cell(s.RatingField, saidWidth), "said as"}
	return topTable(header, "lrrrrl", len(issues), top, func(i int) []string {
		issue := issues[i]
		said := issue.wordingsText()
		if issue.Polarity == nil {
			said = issue.countsText()
		}
		return []string{terminal.Cell(issue.Name, nameWidth), strconv.Itoa(issue.Records), percent(issue.Share), percent(issue.shareLast),
			issue.Rating.meanText(), terminal.Cell(said, wordingsWidth)}
	})
}

func (s *Summary) changeTable(top int) string {
	if s.Comparison == nil {
		return ""
	}
	if len(s.Changes) == 0 {
		return fmt.Sprintf("No issue changed by more than chance explains, in %s.\n", s.Comparison)
	}
	header := []string{"what changed", "how", "before", "last", "since", "p", terminal.Cell(s.seriesBy, saidWidth)}
	return topTable(header, "llrrlrl", len(s.Changes), top, func(i int) []string {
		c := s.Changes[i]
		if c.Series == "" {
			c.Series = "(all)"
		}
		return []string{terminal.Cell(c.Name, nameWidth), c.movement(), percent(c.ShareBefore), percent(c.ShareLast), c.Since, c.pText(), terminal.Cell(c.Series, nameWidth)}
	}) + fmt.Sprintf("These are shares of the records in %s.\n", s.Comparison)
}

func (s *Summary) costTable(top int) string {
	costly := s.Costliest()
	if s.Rating == nil {
		return ""
	} else if len(costly) == 0 {
		return "No complaint has enough rated records to show that it lowers the rating.\n"
	}
	return topTable([]string{"what costs most", "records", "effect (95% interval)", "off the mean"}, "lrrr", len(costly), top, func(i int) []string {
		e := costly[i].estimate()
		return []string{terminal.Cell(costly[i].Name, nameWidth), strconv.Itoa(costly[i].Records), e.effectText(), e.costText()}
	}) + strings.Replace(associationNote, ". ", ".\n", 1) + "\n"
}

func (s *Summary) sliceTable(top int) string {
	const listed = 2
	by, groups := s.slicesToCompare(top)
	header := []string{terminal.Cell(by, nameWidth), "records", "no opinion", terminal.Cell(s.RatingField, saidWidth), "top complaints"}
	return topTable(header, "lrrrl", len(groups), 0, func(i int) []string {
		g := groups[i]
		var complaints []string
		for _, issue := range firstOf(g.Complaints(), listed) {
			complaints = append(complaints, terminal.Cell(issue.Name, nameWidth)+" "+percent(issue.Share))
		}
		return []string{terminal.Cell(g.Value, nameWidth), strconv.Itoa(g.Records), strconv.Itoa(g.WithoutOpinions), g.Rating.meanText(), strings.Join(complaints, "; ")}
	})
}

// aspectTable splits aspects by group only while that leaves the answer within reach, or if all rows are asked for.
func (s *Summary) aspectTable(top int) string {
	const aspectWidth, mostGroups = 26, 8
	rows := [][]string{{"aspect", "opinions", "pos", "neg", "neu", "net", "95% interval", "praise", "complaints"}}
	add := func(name string, s Sentiment, expressions []Expression) {
		row := []string{name, strconv.Itoa(s.Opinions), strconv.Itoa(s.Positive), strconv.Itoa(s.Negative), strconv.Itoa(s.Neutral), s.NetText(), s.IntervalText()}
		for _, polarity := range [...]graph.Polarity{graph.Positive, graph.Negative} {
			row = append(row, terminal.Cell(strings.Join(said(expressions, polarity), ", "), saidWidth))
		}
		rows = append(rows, row)
	}
	named, rest := s.shownAspects(top)
	for _, a := range slices.Concat(named, rest, []Aspect{{Name: "(all)", Sentiment: s.Sentiment, Groups: s.Groups}}) {
		add(terminal.Cell(a.Name, aspectWidth), a.Sentiment, a.Expressions)
		if top == 0 || len(s.Groups) <= mostGroups {
			for _, g := range s.shownWithin(a, top) {
				add("  "+terminal.Cell(g.Value, aspectWidth-2), g.Sentiment, g.Expressions)
			}
		}
	}
	return terminal.Align(rows, "lrrrrrlll")
}
