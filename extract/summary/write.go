package summary

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/formula"
	"github.com/sentigraph/sentigraph/internal/plural"
	"github.com/sentigraph/sentigraph/internal/terminal"
)

// WriteJSON writes the whole summary.
func (s *Summary) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(s)
}

// WriteCSV writes a row for each aspect or, if values are compared, for each aspect
// and value. Either way each opinion is in one row.
func (s *Summary) WriteCSV(w io.Writer) error {
	const listedTargets = 10
	out := csv.NewWriter(w)
	write := func(value string, cells ...string) {
		if s.By != "" {
			cells = slices.Insert(cells, 1, value)
		}
		for i := range cells {
			cells[i] = formula.EscapeUnlessNumber(cells[i])
		}
		_ = out.Write(cells) // Error returns it
	}
	write(s.By, "aspect", "opinions", "positive", "negative", "neutral", "net", "net_low", "net_high",
		"targets", "praise", "complaints", "positive_quote_id", "positive_quote", "negative_quote_id", "negative_quote")
	for _, a := range s.Aspects {
		groups := a.Groups
		if len(groups) == 0 {
			groups = []Group{{Sentiment: a.Sentiment, Quotes: a.Quotes}}
		}
		for _, g := range groups {
			cells := append([]string{a.Name}, g.countCells()...)
			for _, x := range [...]float64{g.Net, g.Interval[0], g.Interval[1]} {
				cells = append(cells, g.unlessEmpty(strconv.FormatFloat(x, 'f', -1, 64)))
			}
			cells = append(cells, strings.Join(a.Targets[:min(len(a.Targets), listedTargets)], "; "),
				strings.Join(a.said(graph.Positive), "; "), strings.Join(a.said(graph.Negative), "; "))
			for _, polarity := range [...]graph.Polarity{graph.Positive, graph.Negative} {
				best := append(quotesOf(g.Quotes, polarity), new(Quote))[0]
				cells = append(cells, best.ID, best.Text)
			}
			write(g.Value, cells...)
		}
	}
	out.Flush()
	return out.Error()
}

// WriteTable writes the top largest aspects and groups for a terminal, and sums the
// others. A top of 0 shows all.
func (s *Summary) WriteTable(w io.Writer, top int) error {
	const nameWidth, saidWidth = 26, 24
	rows := [][]string{{"aspect", "opinions", "pos", "neg", "neu", "net", "95% interval", "praise", "complaints"}}
	add := func(name string, s Sentiment, said ...string) {
		rows = append(rows, slices.Concat([]string{name}, s.countCells(), []string{s.NetText(), s.IntervalText()}, said))
	}
	for _, a := range append(s.shown(top), s.whole(top)) {
		add(terminal.Cell(a.Name, nameWidth), a.Sentiment,
			terminal.Cell(strings.Join(a.said(graph.Positive), ", "), saidWidth), terminal.Cell(strings.Join(a.said(graph.Negative), ", "), saidWidth))
		for _, g := range a.Groups {
			add("  "+terminal.Cell(g.Value, nameWidth-2), g.Sentiment)
		}
	}
	text := s.Headline() + "\n"
	if s.Opinions > 0 {
		text += "\n" + terminal.Align(rows, "lrrrrrlll")
	}
	_, err := io.WriteString(w, text)
	return err
}

// Headline says what was summarised.
func (s *Summary) Headline() string {
	return plural.Count(s.Opinions, "opinion") + " in " + plural.Count(s.Records, "record")
}

func (s Sentiment) countCells() []string {
	return []string{strconv.Itoa(s.Opinions), strconv.Itoa(s.Positive), strconv.Itoa(s.Negative), strconv.Itoa(s.Neutral)}
}

// said returns the commonest expressions of a polarity.
func (a Aspect) said(polarity graph.Polarity) (texts []string) {
	for _, e := range a.Expressions {
		if e.Polarity == Polarity(polarity) {
			texts = append(texts, e.Text)
		}
	}
	return texts
}

func quotesOf(quotes []*Quote, polarity graph.Polarity) []*Quote {
	return slices.DeleteFunc(slices.Clone(quotes), func(q *Quote) bool { return q.Polarity != Polarity(polarity) })
}

// shown returns the rows for people to read, with those past the top summed in one.
func (s *Summary) shown(top int) []Aspect {
	rows, named := slices.Clone(s.Aspects), namedRows(s.Aspects)
	if top > 0 && named > top+1 {
		more := Aspect{Name: fmt.Sprintf("(%d more aspects)", named-top), isRest: true}
		for _, a := range rows[top:named] {
			more.include(a.Sentiment)
			s.offer(&more.Quotes, a.Quotes)
			more.Targets = append(more.Targets, a.Name)
		}
		rows = slices.Replace(rows, top, named, more)
	}
	for i := range rows {
		rows[i].Groups = s.largestGroups(rows[i].Groups, top)
	}
	return rows
}

// namedRows counts the rows before those that sum the rest.
func namedRows(rows []Aspect) int {
	if i := slices.IndexFunc(rows, func(a Aspect) bool { return a.isRest }); i >= 0 {
		return i
	}
	return len(rows)
}

// whole is the row for all opinions.
func (s *Summary) whole(top int) Aspect {
	return Aspect{Name: "(all)", Sentiment: s.Sentiment, Groups: s.largestGroups(s.Groups, top)}
}

// largestGroups keeps the top groups, in their order, and sums the others.
func (s *Summary) largestGroups(groups []Group, top int) []Group {
	if top == 0 || len(groups) <= top+1 {
		return groups
	}
	places := make([]int, len(groups))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(groups[b].Opinions, groups[a].Opinions) })
	slices.Sort(places[:top])
	var kept []Group
	more := Group{Value: fmt.Sprintf("(%d more)", len(groups)-top)}
	for rank, i := range places {
		if rank < top {
			kept = append(kept, groups[i])
		} else {
			more.include(groups[i].Sentiment)
			s.offer(&more.Quotes, groups[i].Quotes)
		}
	}
	return append(kept, more)
}
