package summary

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/extract/summary/internal/stats"
	"github.com/sentigraph/sentigraph/internal/plural"
)

// topRows draws the first issues to the scale of the largest.
func topRows(issues []Issue, draw func(Issue, float64) pageRow) (rows []pageRow) {
	for _, issue := range firstOf(issues, answerRows) {
		rows = append(rows, draw(issue, issues[0].Share))
	}
	return rows
}

func issueFacts(issue Issue) []string {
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
	row.Facts, row.Trend = issueFacts(issue), newTrendLine(issue.trend, p.periods)
	if issue.Polarity == nil {
		row.Bar = nil
	}
	return row
}

// topComplaintRow also says where the complaint is commonest, and how common it is now.
func (p page) topComplaintRow(issue Issue, widest float64) pageRow {
	row := p.issueRow(issue, widest)
	if found := p.raisedIn[issue.row]; len(found) > 0 {
		row.Facts = append(row.Facts, fmt.Sprintf("%d in %s", found[0].records, found[0].slice))
	}
	if p.Comparison != nil {
		row.Facts = append(row.Facts, percent(issue.shareLast)+" in "+p.Comparison.Last.String())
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

// A presence is an issue's records in one slice.
type presence struct {
	slice   string
	records int
	share   float64
}

// presences returns each issue's slices, but for those that periods split, the most records first.
func (s *Summary) presences() map[int32][]presence {
	groups, found := s.Series, map[int32][]presence{}
	if groups == nil && s.seriesBy != "" {
		groups = s.Groups
	}
	for _, g := range groups {
		for _, issue := range g.Issues {
			found[issue.row] = append(found[issue.row], presence{g.Value, issue.Records, issue.Share})
		}
	}
	for _, of := range found {
		slices.SortStableFunc(of, func(a, b presence) int { return cmp.Compare(b.records, a.records) })
	}
	return found
}

// whereRaised lists the slices with the most records of an issue, each with its own share.
func (p page) whereRaised(issue Issue) wordList {
	found := p.raisedIn[issue.row]
	list := wordList{Title: "By " + p.seriesBy, Unlisted: max(len(found)-listedTargets, 0)}
	for _, in := range firstOf(found, listedTargets) {
		list.Words = append(list.Words, fmt.Sprintf("%s %s (%d)", in.slice, percent(in.share), in.records))
	}
	return list
}

// alikeChanges gathers the changes of one issue in one direction, with that of all the records first.
func alikeChanges(changes []Change) (alike [][]Change) {
	var kinds numbering[[2]string]
	for _, c := range changes {
		kind := int(kinds.number([2]string{c.Name, c.movement()}))
		if kind == len(alike) {
			alike = append(alike, nil)
		}
		if c.Series == "" {
			alike[kind] = slices.Insert(alike[kind], 0, c)
		} else {
			alike[kind] = append(alike[kind], c)
		}
	}
	return alike
}

func (c Change) sharesText() string { return percent(c.ShareBefore) + " → " + percent(c.ShareLast) }

func (p page) changeRow(c Change, alike []Change) pageRow {
	p.filter = c.filter
	row := pageRow{
		Name: c.Name, Scope: c.Series, Tone: c.Polarity.String(), Figure: c.sharesText(),
		Facts: []string{c.movement(), "since " + c.Since, "p " + c.pText()}, Lists: []wordList{{Title: "Records"}},
	}
	for _, other := range firstOf(alike, answerRows) {
		row.Facts = append(row.Facts, "in "+other.Series+" "+other.sharesText())
	}
	if len(alike) > answerRows {
		row.Facts = append(row.Facts, fmt.Sprintf("in %d more", len(alike)-answerRows))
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
	p.raisedIn = nil
	by, groups := p.slicesToCompare(p.top)
	list := rowList{ID: "groups", Title: "By " + by, Key: "Bars show the shares of negative, neutral and positive opinions. A row opens on its own issues and quotes."}
	for _, g := range groups {
		p.filter = g.filter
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
				row.Inner = append(row.Inner, rowList{Title: kind.title, Rows: topRows(kind.issues, p.fullIssueRow), Unlisted: max(len(kind.issues)-answerRows, 0)})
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
		p.filter = a.filter
		label := cmp.Or(within, a.Name)
		if a.Expressions == nil { // a sum of rows, which no record is labelled with
			label = within
		}
		row := pageRow{
			Name: a.Name, Figure: plural.Count(a.Negative, "complaint"), Bar: scale.bar(a.Sentiment), Facts: []string{plural.Count(a.Opinions, "opinion")},
			Lists: []wordList{{"About", firstOf(a.Targets, listed), max(len(a.Targets)-listed, 0)}}, Voices: p.voices(label, a.Sentiment, a.Expressions, a.allQuotes),
		}
		if a.Opinions > 0 {
			row.Facts = append(row.Facts, fmt.Sprintf("net %s (%s)", a.NetText(), a.IntervalText()))
		}
		var groups []Aspect
		for _, g := range p.shownWithin(a, p.top) {
			groups = append(groups, Aspect{Name: g.Value, Sentiment: g.Sentiment, Targets: g.Targets, Expressions: g.Expressions, allQuotes: g.Quotes, filter: g.filter})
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
	v := voice{Link: p.link(row), Tone: polarity.String(), Title: plural.Count(count, noun), IsPart: len(quotes) < count}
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

// link is the address of a row's records. Their page lists each one's rows in square brackets.
func (p page) link(row string) string {
	if p.RecordsLink == "" {
		return ""
	}
	var query string
	if row != "" {
		query = `"[` + row + `]"`
	}
	return p.RecordsLink + "#q=" + url.QueryEscape(query) + p.filter
}
