package summary

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/extract/summary/internal/stats"
	"github.com/sentigraph/sentigraph/graph"
)

// Findings are what some records say.
type Findings struct {
	Records         int `json:"records"`
	WithoutOpinions int `json:"records_without_opinions"`
	// Rating is nil if no record has one.
	Rating *Rating `json:"rating,omitzero"`
	// Issues are the complaints, the praise and the neutral ones, each with the most
	// records first, and then the rows [Overall] and [NoIssue].
	Issues []Issue `json:"issues"`
}

// An Issue is one thing that people say, in whatever words.
type Issue struct {
	Name string `json:"name"`
	// Polarity is nil for the rows [Overall] and [NoIssue], which mix them.
	Polarity *Polarity `json:"polarity,omitzero"`
	// Records counts each record once, however often it says this. Share is of all records.
	Records  int     `json:"records"`
	Share    float64 `json:"share"`
	Opinions int     `json:"opinions"`
	Positive int     `json:"positive"`
	Negative int     `json:"negative"`
	Neutral  int     `json:"neutral"`
	Rating   *Rating `json:"rating,omitzero"`
	// Wordings are the five commonest.
	Wordings []Wording `json:"wordings"`
	Quotes   []*Quote  `json:"quotes"`

	row       int32
	allQuotes []*Quote      // for the page
	trend     []stats.Share // in the last periods, for the page
	shareLast float64       // in [Comparison.Last]
}

// A Wording is a way to say an issue, as it was first written, and how often it is used.
type Wording struct {
	Target     string `json:"target"`
	Expression string `json:"expression"`
	Count      int    `json:"count"`
}

func (w Wording) String() string {
	return strings.TrimSuffix(strings.TrimPrefix(w.Target+": "+w.Expression, ": "), ": ")
}

func (i Issue) has(polarity graph.Polarity) bool {
	return i.Polarity != nil && *i.Polarity == Polarity(polarity)
}

// section is the place of an issue's kind in the list.
func (i Issue) section() int {
	if i.Polarity != nil {
		return slices.Index([]graph.Polarity{graph.Negative, graph.Positive, graph.Neutral}, graph.Polarity(*i.Polarity))
	}
	return len(graph.Polarities) + slices.Index([]string{Overall, NoIssue}, i.Name)
}

// Complaints returns the negative issues, and Praise the positive.
func (f *Findings) Complaints() []Issue { return f.issuesOf(graph.Negative) }

// Praise goes with Complaints.
func (f *Findings) Praise() []Issue { return f.issuesOf(graph.Positive) }

func (f *Findings) issuesOf(polarity graph.Polarity) []Issue {
	return slices.DeleteFunc(slices.Clone(f.Issues), func(i Issue) bool { return !i.has(polarity) })
}

// mixedRows returns the rows [Overall] and [NoIssue], if they have opinions.
func (f *Findings) mixedRows() []Issue {
	return slices.DeleteFunc(slices.Clone(f.Issues), func(i Issue) bool { return i.Polarity != nil })
}

// allRows is a number of rows that leaves none out.
const allRows = math.MaxInt

// findings quotes the first quotedRows of each polarity, and keeps a page's worth for the first pageRows.
func (a *analysis) findings(records []int32, quotedRows, pageRows int) *Findings {
	f := &Findings{Records: len(records), Rating: a.meanRating(records)}
	mentions := a.mentionsOf(records)
	f.WithoutOpinions = len(records) - len(a.recordsOf(mentions))
	parts := partition(mentions, a.issueOf)
	f.Issues = make([]Issue, len(parts))
	for i, p := range parts {
		f.Issues[i] = a.describeIssue(p, len(records))
	}
	slices.SortStableFunc(f.Issues, func(a, b Issue) int {
		return cmp.Or(cmp.Compare(a.section(), b.section()), cmp.Compare(b.Records, a.Records), cmp.Compare(b.Opinions, a.Opinions))
	})
	rank := 0
	for i := range f.Issues {
		if rank++; i == 0 || f.Issues[i].section() != f.Issues[i-1].section() {
			rank = 0
		}
		issue, mentions := &f.Issues[i], itemsOf(parts, f.Issues[i].row)
		if rank < quotedRows {
			issue.Wordings, issue.Quotes = a.commonWordings(mentions), a.bestQuotes(mentions, a.Quotes)
		} else {
			a.isAbridged = true
		}
		if rank < pageRows {
			issue.allQuotes = a.bestQuotes(mentions, a.pageQuotes())
		}
	}
	a.addEffects(f, records)
	return f
}

// itemsOf looks up a key that is in a partition.
func itemsOf(parts []part, key int32) []int32 {
	i, _ := slices.BinarySearchFunc(parts, key, func(p part, key int32) int { return cmp.Compare(p.key, key) })
	return parts[i].items
}

func (a *analysis) describeIssue(p part, allRecords int) Issue {
	records, counts := a.recordsOf(p.items), a.sentiment(p.items)
	found := Issue{
		Name: a.issues.names[p.key], Records: len(records), Share: rounded(float64(len(records)) / float64(allRecords)),
		Opinions: counts.Opinions, Positive: counts.Positive, Negative: counts.Negative, Neutral: counts.Neutral,
		Rating: a.meanRating(records), row: p.key,
	}
	if !a.issues.isRest(p.key) {
		found.Polarity = new(Polarity(a.statementOf(p.items[0]).polarity))
	}
	return found
}

func (a *analysis) commonWordings(mentions []int32) (wordings []Wording) {
	for _, w := range firstOf(commonest(mentions, func(m int32) int32 { return a.wordings.statementOf[a.mentions[m].statement] }), listedWordings) {
		s := a.statementOf(w.items[0])
		wordings = append(wordings, Wording{a.targets.list[s.target], a.expressions.list[s.expression], len(w.items)})
	}
	return wordings
}

// rounded keeps six decimals, which is one record in a million.
func rounded(x float64) float64 { return math.Round(x*1e6) / 1e6 }
