package summary

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/extract/summary/internal/spool"
	"github.com/sentigraph/sentigraph/graph"
)

// A tally keeps a few numbers for each opinion and record, since rows are known only at the end.
type tally struct {
	Options
	targets     numbering[string] // as written; 0 is none
	expressions numbering[string] // as written, on one line; 0 is none
	statements  numbering[statement]
	mentions    []mention
	starts      []int32 // each record's first mention, and then their end
	columns
	filter *filter
	texts  spool.Spool
	seed   maphash.Seed
}

// A statement is a distinct thing said.
type statement struct {
	target, expression int32
	polarity           graph.Polarity
}

// A mention is one opinion.
type mention struct {
	statement, record int32
	confidence        float64
	quoteHash         uint64
}

func newTally(o Options) *tally {
	t := &tally{Options: o, starts: []int32{0}, columns: newColumns(o), filter: newFilter(o.Where, o.DateOrder), seed: maphash.MakeSeed()}
	numberText(&t.targets, "")
	numberText(&t.expressions, "")
	return t
}

func (t *tally) records() int { return len(t.starts) - 1 }

func (t *tally) statementOf(mention int32) statement {
	return t.statements.list[t.mentions[mention].statement]
}

// mentionsOf returns the mentions of some records.
func (t *tally) mentionsOf(records []int32) (mentions []int32) {
	for _, record := range records {
		for m := t.starts[record]; m < t.starts[record+1]; m++ {
			mentions = append(mentions, m)
		}
	}
	return mentions
}

// recordsOf returns the records of some mentions, which are in order, each once.
func (t *tally) recordsOf(mentions []int32) []int32 {
	records := make([]int32, len(mentions))
	for i, m := range mentions {
		records[i] = t.mentions[m].record
	}
	return slices.Compact(records)
}

func (t *tally) add(doc graph.Document) error {
	if keep, err := t.filter.keeps(&doc); !keep || err != nil {
		return err
	}
	if t.MinConfidence > 0 {
		doc.Opinions = slices.DeleteFunc(slices.Clone(doc.Opinions), func(o graph.Opinion) bool {
			return o.Confidence > 0 && o.Confidence < t.MinConfidence
		})
	}
	record := t.records()
	for i := range doc.Opinions {
		o := &doc.Opinions[i]
		target := o.Target.Text(doc.Text)
		if strings.TrimSpace(target) == "" {
			target = ""
		}
		said := statement{numberText(&t.targets, target), numberText(&t.expressions, oneLine(o.Expression.Text(doc.Text))), o.Polarity}
		quoted, _ := quoteRange(doc.Text, o)
		hash := maphash.String(t.seed, doc.Text[quoted.Start:quoted.End])
		t.mentions = append(t.mentions, mention{t.statements.number(said), int32(record), o.Confidence, hash})
	}
	t.starts = append(t.starts, int32(len(t.mentions)))
	t.columns.add(&doc, record)
	if t.records() == patience {
		if err := t.checkFieldsEarly(); err != nil {
			return err
		}
	}
	if t.Records == nil {
		if t.Quotes == 0 {
			return nil
		}
		doc.Fields = nil
	}
	return t.texts.Add(&doc)
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// A numbering numbers values in the order that they come.
type numbering[T comparable] struct {
	list    []T
	numbers map[T]int32
}

func (n *numbering[T]) number(value T) int32 {
	number, ok := n.numbers[value]
	if !ok {
		if n.numbers == nil {
			n.numbers = map[T]int32{}
		}
		number, n.list = int32(len(n.list)), append(n.list, value)
		n.numbers[value] = number
	}
	return number
}

// numberText copies a new text, so that it keeps no record alive.
func numberText(n *numbering[string], text string) int32 {
	if number, ok := n.numbers[text]; ok {
		return number
	}
	return n.number(strings.Clone(text))
}

// upTo returns the numbers below n.
func upTo(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

// A part is the records or mentions that share a key, in their order.
type part struct {
	key   int32
	items []int32
}

// partition returns the parts in the order of their keys, which are not negative.
func partition(items []int32, keyOf func(int32) int32) (parts []part) {
	keyed := make([]int64, len(items))
	for i, item := range items {
		keyed[i] = int64(keyOf(item))<<32 | int64(item)
	}
	slices.Sort(keyed)
	sorted, start := make([]int32, len(items)), 0
	for i, k := range keyed {
		sorted[i] = int32(k)
		if end := i + 1; end == len(keyed) || keyed[end]>>32 != k>>32 {
			parts, start = append(parts, part{int32(k >> 32), sorted[start:end:end]}), end
		}
	}
	return parts
}

// commonest is partition with the largest parts first.
func commonest(items []int32, keyOf func(int32) int32) []part {
	parts := partition(items, keyOf)
	slices.SortFunc(parts, func(a, b part) int {
		return cmp.Or(cmp.Compare(len(b.items), len(a.items)), cmp.Compare(a.key, b.key))
	})
	return parts
}

// firstOf returns up to n items.
func firstOf[T any](items []T, n int) []T { return items[:min(len(items), n)] }
