package summary

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/extract/summary/issue"
)

// rows sorts statements into named rows. The last two hold what the others do not.
type rows struct {
	names []string
	rowOf []int32 // by statement
}

func (r *rows) isRest(row int32) bool { return int(row) >= len(r.names)-2 }

func (a *analysis) aspectOf(mention int32) int32 {
	return a.aspects.rowOf[a.mentions[mention].statement]
}

func (a *analysis) issueOf(mention int32) int32 {
	return a.issues.rowOf[a.mentions[mention].statement]
}

// nameRows gives each statement its issue and its aspect.
func (a *analysis) nameRows(ctx context.Context, embedder aspect.Embedder) (err error) {
	a.targets.numbers, a.expressions.numbers, a.statements.numbers = nil, nil, nil // room for the encoder
	statements := make([]issue.Statement, len(a.statements.list))
	for i, s := range a.statements.list {
		statements[i] = issue.Statement{Target: a.targets.list[s.target], Expression: a.expressions.list[s.expression], Polarity: s.polarity}
	}
	for _, m := range a.mentions {
		statements[m.statement].Count++
		statements[m.statement].Record = int(m.record) + 1
	}
	options := issue.Options{Embedder: embedder, Similarity: a.Similarity}
	if a.issues, err = findIssues(ctx, statements, options); err != nil {
		return err
	}
	var names []string
	var places []int
	if len(a.Aspects) > 0 {
		for _, d := range a.Aspects {
			names = append(names, d.Name)
		}
		places, err = issue.Match(ctx, statements, a.Aspects, options)
	} else {
		names, places, err = a.findAspects(ctx, statements, embedder)
	}
	if err != nil {
		return err
	}
	a.aspects = aspectRows(names, places, statements)
	a.foldWordings()
	return nil
}

func findIssues(ctx context.Context, statements []issue.Statement, o issue.Options) (rows, error) {
	issues, overall, rest, err := issue.Group(ctx, statements, o)
	r := rows{rowOf: make([]int32, len(statements))}
	uses := map[string]int{Overall: 1, NoIssue: 1}
	for i := range issues {
		// The name is all that a labelled record has to tell its issue by.
		for name := issues[i].Name; uses[issues[i].Name] > 0; {
			uses[name]++
			issues[i].Name = fmt.Sprintf("%s (%d)", name, uses[name])
		}
		uses[issues[i].Name]++
	}
	for row, found := range append(issues, issue.Issue{Name: Overall, Statements: overall}, issue.Issue{Name: NoIssue, Statements: rest}) {
		r.names = append(r.names, found.Name)
		for _, statement := range found.Statements {
			r.rowOf[statement] = int32(row)
		}
	}
	return r, err
}

// findAspects groups the targets, and returns the place of each statement's aspect, or -1.
func (a *analysis) findAspects(ctx context.Context, statements []issue.Statement, embedder aspect.Embedder) (names []string, places []int, err error) {
	targets := make([]aspect.Target, len(a.targets.list))
	for i, s := range a.statements.list {
		targets[s.target].Text = statements[i].Target
		targets[s.target].Count += statements[i].Count
	}
	aspects, _, err := aspect.Group(ctx, targets[1:], aspect.Options{Embedder: embedder, Similarity: a.Similarity})
	placeOf := slices.Repeat([]int{-1}, len(targets))
	for place, found := range aspects {
		names = append(names, found.Name)
		for _, target := range found.Targets {
			placeOf[target+1] = place
		}
	}
	for _, s := range a.statements.list {
		places = append(places, placeOf[s.target])
	}
	return names, places, err
}

// aspectRows adds the rows for other targets and for none. An aspect named "other" joins the first.
func aspectRows(names []string, places []int, statements []issue.Statement) (r rows) {
	rowOfPlace := make([]int32, len(names))
	for place, name := range names {
		rowOfPlace[place] = -1
		if !strings.EqualFold(name, aspect.Other) {
			rowOfPlace[place], r.names = int32(len(r.names)), append(r.names, name)
		}
	}
	other := int32(len(r.names))
	r.names, r.rowOf = append(r.names, aspect.Other, NoTarget), make([]int32, len(statements))
	for i, place := range places {
		switch {
		case place >= 0 && rowOfPlace[place] >= 0:
			r.rowOf[i] = rowOfPlace[place]
		case place < 0 && statements[i].Target == "":
			r.rowOf[i] = other + 1
		default:
			r.rowOf[i] = other
		}
	}
	return r
}

// wordings numbers what is said without regard to case, so that it can be counted.
type wordings struct {
	lower                     []string // by expression
	expressionOf, statementOf []int32  // by statement; each number stands for one polarity
}

func (a *analysis) foldWordings() {
	fold := func(texts []string) (lower []string, numbers []int32) {
		var n numbering[string]
		for _, text := range texts {
			lower = append(lower, strings.ToLower(text))
			numbers = append(numbers, n.number(lower[len(lower)-1]))
		}
		return lower, numbers
	}
	_, targets := fold(a.targets.list)
	lower, expressions := fold(a.expressions.list)
	a.wordings.lower = lower
	var alone, together numbering[statement]
	for _, s := range a.statements.list {
		a.wordings.expressionOf = append(a.wordings.expressionOf, alone.number(statement{0, expressions[s.expression], s.polarity}))
		a.wordings.statementOf = append(a.wordings.statementOf, together.number(statement{targets[s.target], expressions[s.expression], s.polarity}))
	}
}
