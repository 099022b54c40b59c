package summary

import (
	"context"
	"slices"
	"strings"
)

// valueSeparator joins the names or the values of crossed fields.
const valueSeparator = " / "

// A slice is the records that have some values.
type slice struct {
	name    string
	values  []string
	records []int32
	filter  string // see ranking
}

// cross splits a slice by each field in turn.
func cross(whole slice, fields []*ranking) (parts []slice) {
	if len(fields) == 0 {
		whole.name = strings.Join(whole.values, valueSeparator)
		return []slice{whole}
	}
	for _, p := range partition(whole.records, func(record int32) int32 { return fields[0].rankOf[record] }) {
		values := append(slices.Clip(whole.values), fields[0].values[p.key])
		parts = append(parts, cross(slice{values: values, records: p.items, filter: whole.filter + fields[0].filters[p.key]}, fields[1:])...)
	}
	return parts
}

// quotedRows is how many rows of a kind each of some slices quotes in full. Without a
// limit, many slices would hold nearly every text in memory.
func (t *tally) quotedRows(slices int) int {
	const fewOpinions, rowsInAll = 100_000, 10_000
	if len(t.mentions) <= fewOpinions {
		return allRows
	}
	return max(rowsInAll/slices, answerRows)
}

func (a *analysis) describeSlices(ctx context.Context, parts []slice) []Group {
	const fitOnAPage = 200
	pageRows, quotedRows := answerRows, a.quotedRows(len(parts))
	if len(parts) > fitOnAPage {
		pageRows = 0
	}
	groups := make([]Group, len(parts))
	for i := 0; i < len(parts) && ctx.Err() == nil; i++ {
		groups[i] = a.describeGroup(parts[i], a.mentionsOf(parts[i].records), a.Quotes)
		groups[i].Findings = a.findings(parts[i].records, quotedRows, pageRows)
	}
	return groups
}

func (a *analysis) describeGroup(of slice, mentions []int32, quotes int) Group {
	return Group{
		Value: of.name, Values: of.values, Sentiment: a.sentiment(mentions),
		Targets: a.commonTargets(mentions, listedTargets), Expressions: a.commonExpressions(mentions), Quotes: a.bestQuotes(mentions, quotes),
		filter: of.filter,
	}
}
