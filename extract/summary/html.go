package summary

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/plural"
)

//go:embed report.html
var reportPage string

// A pageRow is a name and its figures, and what opens under them.
type pageRow struct {
	Name, Tone string
	// Scope is the series that a change is in.
	Scope string
	// Figure is the one that the rows are sorted by.
	Figure string
	Facts  []string
	Bar    []segment
	Trend  *trendLine

	Lists  []wordList
	Voices []voice
	Inner  []rowList
}

type wordList struct {
	Title    string
	Words    []string
	Unlisted int
}

// A rowList has Rows in view, More that open, and some that are Unlisted.
type rowList struct {
	ID, Title, Key string
	Rows, More     []pageRow
	Unlisted       int
}

// A voice is the Quotes of a row that are in view, and More that open.
type voice struct {
	Tone, Title  string
	Said         []string
	Quotes, More []pageQuote
	// IsPart says that not all of them are on the page.
	IsPart bool
	// Link leads to the others, if the records were written.
	Link string
}

type pageQuote struct {
	*Quote
	About string
}

type page struct {
	*Summary
	top      int
	raisedIn map[int32][]presence // by issue; nil within a slice
	filter   string               // the slice's; see ranking
}

// WriteHTML writes a page that opens with the answer, and then has the top rows of each
// table, which open on their quotes. It has no script and loads nothing. A top of 0 shows all.
func (s *Summary) WriteHTML(w io.Writer, top int) error {
	layout, err := template.New("report").Parse(reportPage)
	if err != nil {
		return err
	}
	p := page{Summary: s, top: top, raisedIn: s.presences()}
	return layout.Execute(w, map[string]any{"Summary": s, "Answer": p.answer(), "Tables": p.tables()})
}

func (p page) answer() []rowList {
	complaints := rowList{ID: "top", Title: "Top complaints", Key: "As a share of all records."}
	if complaints.Rows = topRows(p.Complaints(), p.topComplaintRow); len(complaints.Rows) == 0 {
		complaints.Key = "There is no complaint to name."
	}
	lists := []rowList{complaints}
	if p.Comparison != nil {
		changes := rowList{ID: "changes", Title: "What changed", Key: p.Comparison.String() + "."}
		if len(p.Changes) == 0 {
			changes.Key = fmt.Sprintf("No issue changed by more than chance explains, in %s.", p.Comparison)
		}
		alike := alikeChanges(p.Changes)
		changes.fill(len(alike), answerRows, p.top, func(i int) pageRow { return p.changeRow(alike[i][0], alike[i][1:]) })
		lists = append(lists, changes)
	}
	if p.Rating != nil {
		costs, costly := rowList{ID: "costs", Title: "What costs most stars", Key: "What each takes off the mean of all ratings. It is an association, and no proof of a cause."}, p.Costliest()
		if len(costly) == 0 {
			costs.Key = "No complaint has enough rated records to show that it lowers the rating."
		}
		costs.fill(len(costly), answerRows, p.top, func(i int) pageRow {
			row, e := p.issueRow(costly[i], 0), costly[i].estimate()
			row.Figure, row.Bar = "-"+e.costText(), nil
			row.Facts = []string{e.effectText() + " in each of " + plural.Count(costly[i].Rating.Records, "record")}
			return row
		})
		lists = append(lists, costs)
	}
	return lists
}

// fill puts the first of count rows in view, and up to top more behind a line that opens.
func (l *rowList) fill(count, inView, top int, row func(int) pageRow) {
	for i := 0; i < count && (i < inView || i-inView < limit(top)); i++ {
		if i < inView {
			l.Rows = append(l.Rows, row(i))
		} else {
			l.More = append(l.More, row(i))
		}
	}
	l.Unlisted = count - len(l.Rows) - len(l.More)
}

func (p page) tables() []rowList {
	key := "A record counts once in each issue that it raises."
	if p.Comparison != nil {
		key += " The line is the share by period."
	}
	if p.Rating != nil {
		key += " " + associationNote + " Its 95% interval follows it."
	}
	named, rest := p.shownAspects(p.top)
	lists := []rowList{
		p.sliceList(),
		p.issueList("complaints", "Complaints", key, p.Complaints()),
		p.issueList("praise", "Praise", "", p.Praise()),
		p.issueList("neutral", "Neutral remarks", "", p.issuesOf(graph.Neutral)),
		p.issueList("mixed", "In no issue", Overall+" has bare verdicts such as “great”, and "+NoIssue+" what is said too seldom to group.", p.mixedRows()),
		{ID: "aspects", Title: "Aspects", Rows: p.aspectRows(named, ""), Key: "What the opinions are about. Bars count negative opinions to the left and positive ones to the right. " +
			"Net sentiment runs from -1 to +1, and its 95% interval follows it."},
		// The sums of the rest would dwarf the aspects.
		{ID: "rest", Title: "Other aspects", Rows: p.aspectRows(rest, ""), Key: "These bars have a scale of their own."},
	}
	return slices.DeleteFunc(lists, func(l rowList) bool { return len(l.Rows) == 0 })
}

func (p page) issueList(id, title, key string, issues []Issue) rowList {
	list := rowList{ID: id, Title: title, Key: key}
	list.fill(len(issues), limit(p.top), p.top, func(i int) pageRow { return p.fullIssueRow(issues[i], issues[0].Share) })
	return list
}
