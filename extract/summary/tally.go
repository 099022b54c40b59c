package summary

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
)

// A tally counts opinions by their targets as written, since aspects are known only
// at the end. It grows with what is distinct, not with the number of opinions.
type tally struct {
	Options
	records, opinions            int
	targets, values, expressions names // target 0 is none
	counts                       []int // by target
	cells                        map[cellKey]*cell
	uses                         map[useKey]int32

	// dayFirst and monthFirst are dates that fit only that order, and either one that fits both.
	dayFirst, monthFirst, either string

	sawField   bool
	someFields []graph.Field
}

type cellKey struct{ target, value int32 }

type cell struct {
	counts [len(graph.Polarities)]int32
	quotes []*Quote
}

type useKey struct {
	target, expression int32
	polarity           graph.Polarity
}

// names numbers strings in the order that they come.
type names struct {
	list    []string
	numbers map[string]int32
}

func (n *names) number(s string) int32 {
	number, ok := n.numbers[s]
	if !ok {
		if n.numbers == nil {
			n.numbers = map[string]int32{}
		}
		s = strings.Clone(s) // so that it keeps no record alive
		number, n.list = int32(len(n.list)), append(n.list, s)
		n.numbers[s] = number
	}
	return number
}

func newTally(o Options) *tally {
	t := &tally{Options: o, counts: []int{0}, cells: map[cellKey]*cell{}, uses: map[useKey]int32{}}
	t.targets.number("")
	return t
}

func (t *tally) add(doc graph.Document) error {
	t.records++
	value, err := t.valueOf(doc)
	if err != nil {
		return err
	}
	key := cellKey{value: t.values.number(value)}
	for i := range doc.Opinions {
		o := &doc.Opinions[i]
		if o.Confidence > 0 && o.Confidence < t.MinConfidence {
			continue
		}
		target := o.Target.Text(doc.Text)
		if strings.TrimSpace(target) == "" {
			target = ""
		}
		key.target = t.targets.number(target)
		if int(key.target) == len(t.counts) {
			t.counts = append(t.counts, 0)
		}
		c := t.cells[key]
		if c == nil {
			c = new(cell)
			t.cells[key] = c
		}
		t.opinions++
		t.counts[key.target]++
		c.counts[o.Polarity]++
		if words := strings.Fields(strings.ToLower(o.Expression.Text(doc.Text))); len(words) > 0 {
			t.uses[useKey{key.target, t.expressions.number(strings.Join(words, " ")), o.Polarity}]++
		}
		if hasRoom(c.quotes, o, t.Quotes) {
			c.quotes = keepBest(c.quotes, newQuote(&doc, o, t.targets.list[key.target], t.opinions), t.Quotes)
		}
	}
	return nil
}

// valueOf returns the record's value of the field that is compared.
func (t *tally) valueOf(doc graph.Document) (string, error) {
	const patience = 1000 // records, before a missing field is taken for a mistyped one
	if t.By == "" {
		return "", nil
	}
	value := ""
	if i := data.FindField(doc.Fields, t.By); i >= 0 {
		t.sawField, value = true, strings.TrimSpace(data.FieldText(doc.Fields[i]))
	} else if len(doc.Fields) > len(t.someFields) {
		t.someFields = doc.Fields
	}
	if t.records == patience {
		if err := t.checkField(); err != nil {
			return "", err
		}
	}
	if value == "" || t.Period == "" {
		return cmp.Or(value, NoValue), nil
	}
	period, err := t.periodOf(value)
	if err != nil {
		return "", fmt.Errorf("record %s: %s is %.40q, %w", doc.ID, t.By, value, err)
	}
	return period, nil
}

func (t *tally) checkField() error {
	if t.By != "" && t.records > 0 && !t.sawField {
		return data.NoField(t.someFields, t.By, "By")
	}
	return nil
}
