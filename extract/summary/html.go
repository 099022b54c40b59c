package summary

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/extract/summary/internal/stats"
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
	// Row is the name by which the records' own page finds them.
	Row string
}

type pageQuote struct {
	*Quote
	About string
}

type page struct {
	*Summary
	top int
}

// WriteHTML writes a page that opens with the answer, and then has the top rows of each
// table, which open on their quotes. It has no script and loads nothing. A top of 0 shows all.
func (s *Summary) WriteHTML(w io.Writer, top int) error {
	layout, err := template.New("report").Funcs(template.FuncMap{"recordsLink": func() string { return s.RecordsLink }}).Parse(reportPage)
	if err != nil {
		return err
	}
	p := page{s, top}
	return layout.Execute(w, map[string]any{"Summary": s, "Answer": p.answer(), "Tables": p.tables()})
}

func (p page) answer() []rowList {
	complaints := rowList{ID: "top", Title: "Top complaints", Key: "As a share of all records."}
	if complaints.Rows = p.issueRows(firstOf(p.Complaints(), answerRows), false); len(complaints.Rows) == 0 {
		complaints.Key = "There is no complaint to name."
	}
	lists := []rowList{complaints}
	if p.Comparison != nil {
		for i, issue := range firstOf(p.Complaints(), answerRows) {
			complaints.Rows[i].Facts = append(complaints.Rows[i].Facts, percent(issue.shareLast)+" in "+p.Comparison.Last.String())
		}
		changes := rowList{ID: "changes", Title: "What changed", Key: p.Comparison.String() + "."}
		if len(p.Changes) == 0 {
			changes.Key = fmt.Sprintf("No issue changed by more than chance explains, in %s.", p.Comparison)
		}
		changes.fill(len(p.Changes), answerRows, p.top, func(i int) pageRow { return p.changeRow(p.Changes[i]) })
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

func (p page) issueRows(issues []Issue, inSlice bool) (rows []pageRow) {
	for _, issue := range issues {
		row := p.issueRow(issue, issues[0].Share)
		if inSlice {
			row.Facts, row.Lists = p.issueFacts(issue), row.Lists[:1]
		}
		rows = append(rows, row)
	}
	return rows
}

func (p page) issueFacts(issue Issue) []string {
	facts := []string{plural.Count(issue.Records, "record")}
	if issue.Rating != nil {
		facts = append(facts, "rated "+issue.Rating.meanText())
	}
	if e := issue.estimate(); e != nil {
		facts = append(facts, "effect "+e.effectText())
	}
	return facts
}

func (p page) fullIssueRow(issue Issue, widest float64) pageRow {
	row := p.issueRow(issue, widest)
	row.Facts, row.Trend = p.issueFacts(issue), newTrendLine(issue.trend, p.periods)
	if issue.Polarity == nil {
		row.Bar = nil
	}
	return row
}

func (p page) issueRow(issue Issue, widest float64) pageRow {
	row := pageRow{Name: issue.Name, Figure: percent(issue.Share), Facts: []string{plural.Count(issue.Records, "record")}, Lists: []wordList{{Title: "Said as"}, p.whereRaised(issue)}}
	for _, w := range issue.Wordings {
		row.Lists[0].Words = append(row.Lists[0].Words, fmt.Sprintf("%s (%d)", w, w.Count))
	}
	if issue.Polarity == nil {
		row.Voices = p.voices(issue.Name, Sentiment{Positive: issue.Positive, Negative: issue.Negative, Neutral: issue.Neutral}, nil, issue.allQuotes)
		return row
	}
	quotes := issue.allQuotes
	if quotes == nil {
		quotes = issue.Quotes
	}
	row.Tone, row.Bar = issue.Polarity.String(), []segment{{issue.Polarity.String(), "0", share(issue.Share, widest)}}
	row.Voices = []voice{p.voice(issue.Name, *issue.Polarity, issue.Records, "record", quotes)}
	return row
}

// whereRaised lists the slices with the most records of an issue, each with its own share.
func (p page) whereRaised(issue Issue) wordList {
	groups := p.Series
	if groups == nil && p.seriesBy != "" {
		groups = p.Groups
	}
	var found []Issue
	for _, g := range groups {
		if i := slices.IndexFunc(g.Issues, func(other Issue) bool { return other.row == issue.row }); i >= 0 {
			found = append(found, Issue{Name: g.Value, Records: g.Issues[i].Records, Share: g.Issues[i].Share})
		}
	}
	slices.SortStableFunc(found, func(a, b Issue) int { return cmp.Compare(b.Records, a.Records) })
	list := wordList{Title: "By " + p.seriesBy, Unlisted: max(len(found)-listedTargets, 0)}
	for _, in := range firstOf(found, listedTargets) {
		list.Words = append(list.Words, fmt.Sprintf("%s %s (%d)", in.Name, percent(in.Share), in.Records))
	}
	return list
}

func (p page) changeRow(c Change) pageRow {
	row := pageRow{
		Name: c.Name, Scope: c.Series, Tone: c.Polarity.String(), Figure: percent(c.ShareBefore) + " → " + percent(c.ShareLast),
		Facts: []string{c.movement(), "since " + c.Since, "p " + c.pText()}, Lists: []wordList{{Title: "Records"}},
	}
	var shares []stats.Share
	var periods []string
	for _, point := range c.Trend[max(len(c.Trend)-trendPeriods, 0):] {
		shares, periods = append(shares, stats.Share{Count: point.Records, Total: point.Of}), append(periods, point.Period)
		row.Lists[0].Words = append(row.Lists[0].Words, fmt.Sprintf("%s: %d of %d", point.Period, point.Records, point.Of))
	}
	row.Trend = newTrendLine(shares, periods)
	count, when := c.RecordsBefore, p.Comparison.Before
	if c.rose() {
		count, when = c.RecordsLast, p.Comparison.Last
	}
	row.Voices = []voice{p.voice(c.Name, c.Polarity, count, "record", c.allQuotes)}
	row.Voices[0].Title += " in " + when.String()
	return row
}

func (p page) sliceList() rowList {
	by, groups := p.slicesToCompare(p.top)
	list := rowList{ID: "groups", Title: "By " + by, Key: "Bars show the shares of negative, neutral and positive opinions. A row opens on its own issues and quotes."}
	for _, g := range groups {
		row := pageRow{Name: g.Value, Figure: plural.Count(g.Records, "record"), Bar: stackedBar(g.Sentiment), Facts: []string{fmt.Sprintf("%d with no opinion", g.WithoutOpinions)}}
		if g.Rating != nil {
			row.Facts = append(row.Facts, "rated "+g.Rating.meanText())
		}
		complaints := g.Complaints()
		if len(complaints) > 0 {
			row.Facts = append(row.Facts, "top complaint: "+complaints[0].Name)
		}
		for _, kind := range []struct {
			title  string
			issues []Issue
		}{{"Complaints", complaints}, {"Praise", g.Praise()}} {
			if len(kind.issues) > 0 {
				row.Inner = append(row.Inner, rowList{Title: kind.title, Rows: p.issueRows(firstOf(kind.issues, answerRows), true), Unlisted: max(len(kind.issues)-answerRows, 0)})
			}
		}
		if row.Inner == nil {
			row.Voices = p.voices("", g.Sentiment, g.Expressions, g.Quotes)
		}
		list.Rows = append(list.Rows, row)
	}
	return list
}

// aspectRows draws aspects to one scale, and the groups of each to another.
func (p page) aspectRows(aspects []Aspect, within string) (rows []pageRow) {
	const listed = 30
	var scale divergingScale
	for _, a := range aspects {
		scale.fit(a.Sentiment)
	}
	for _, a := range aspects {
		row := pageRow{
			Name: a.Name, Figure: plural.Count(a.Negative, "complaint"), Bar: scale.bar(a.Sentiment), Facts: []string{plural.Count(a.Opinions, "opinion")},
			Lists: []wordList{{"About", firstOf(a.Targets, listed), max(len(a.Targets)-listed, 0)}}, Voices: p.voices(cmp.Or(within, a.Name), a.Sentiment, a.Expressions, a.allQuotes),
		}
		if a.Opinions > 0 {
			row.Facts = append(row.Facts, fmt.Sprintf("net %s (%s)", a.NetText(), a.IntervalText()))
		}
		var groups []Aspect
		for _, g := range p.shownWithin(a, p.top) {
			groups = append(groups, Aspect{Name: g.Value, Sentiment: g.Sentiment, Targets: g.Targets, Expressions: g.Expressions, allQuotes: g.Quotes})
		}
		if groups != nil {
			row.Inner = []rowList{{Title: "By " + p.By, Rows: p.aspectRows(groups, a.Name)}}
		}
		rows = append(rows, row)
	}
	return rows
}

func (p page) voices(row string, s Sentiment, expressions []Expression, quotes []*Quote) (voices []voice) {
	for polarity, count := range s.leftToRight {
		v := p.voice(row, Polarity(polarity), count, strings.ToLower(polarity.String())+" opinion", quotesOf(quotes, polarity))
		v.Said = said(expressions, polarity)
		voices = append(voices, v)
	}
	return voices
}

// voice quotes some of count things.
func (p page) voice(row string, polarity Polarity, count int, noun string, quotes []*Quote) voice {
	v := voice{Row: row, Tone: polarity.String(), Title: plural.Count(count, noun), IsPart: len(quotes) < count}
	for i, q := range quotes {
		if i < p.quotes {
			v.Quotes = append(v.Quotes, pageQuote{q, q.about})
		} else {
			v.More = append(v.More, pageQuote{q, q.about})
		}
	}
	if len(v.Quotes) > 0 {
		v.Title = fmt.Sprintf("%d of %s", len(v.Quotes), v.Title)
	}
	return v
}
