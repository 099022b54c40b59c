package summary

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract/summary/internal/calendar"
	"github.com/sentigraph/sentigraph/extract/summary/internal/rating"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/plural"
)

// A Condition compares a record's field with a value: as numbers or as dates if both
// are, and otherwise as texts in any case. A date equals the month, quarter or year that it is in.
type Condition struct {
	Field    string
	Relation Relation
	Value    string
}

// A Relation is how a field must stand to a value.
type Relation string

// The relations. The last four are for numbers and dates.
const (
	Equal    Relation = "="
	NotEqual Relation = "!="
	Below    Relation = "<"
	AtMost   Relation = "<="
	Above    Relation = ">"
	AtLeast  Relation = ">="
)

// meets says whether each relation holds for a field that is below, at and above the value.
var meets = map[Relation][3]bool{
	Equal: {false, true, false}, NotEqual: {true, false, true},
	Below: {true, false, false}, AtMost: {true, true, false},
	Above: {false, false, true}, AtLeast: {false, true, true},
}

var conditionSyntax = regexp.MustCompile(`(?s)^(.+?)(!=|<=|>=|==?|<|>)(.*)$`)

// ParseCondition reads a condition such as "product=Mail" or "date<=2024-Q3".
func ParseCondition(s string) (Condition, error) {
	parts := conditionSyntax.FindStringSubmatch(s)
	if parts == nil {
		return Condition{}, option.Errorf("Where", "option Where needs FIELD=VALUE, and %.40q is not that", s)
	}
	c := Condition{strings.TrimSpace(parts[1]), Relation(strings.Replace(parts[2], "==", "=", 1)), strings.TrimSpace(parts[3])}
	return c, c.check()
}

func (c Condition) String() string { return c.Field + string(c.Relation) + c.Value }

func (c Condition) check() error {
	_, isKnown := meets[c.Relation]
	_, isNumber := parseNumber(c.Value)
	switch {
	case c.Field == "" || !isKnown:
		return option.Errorf("Where", "option Where needs a field and a relation, and has %.40q", c)
	case c.Relation != Equal && c.Relation != NotEqual && !isNumber && exactDate(c.Value).IsZero():
		return option.Errorf("Where", "option Where needs a number, or a date such as 2024-03-31, after %s, and has %.40q", c.Relation, c.Value)
	}
	return nil
}

// exactDate is zero for a value that fits two orders, or has a time of day.
func exactDate(value string) calendar.Span {
	r := readDate(value, "")
	if strings.Contains(value, ":") || r.dayFirst != r.monthFirst && !r.dayFirst.IsZero() && !r.monthFirst.IsZero() {
		return calendar.Span{}
	}
	return cmp.Or(r.dayFirst, r.monthFirst)
}

// A filter applies conditions, and remembers enough to explain why no record met them.
type filter struct {
	tests      []*test
	order      DateOrder
	seen, kept int
	someFields []graph.Field
}

type test struct {
	Condition
	folded     string
	date       calendar.Span
	someValues []string // nil until a record has the field
	isMet      bool     // by the last record
	isRating   bool     // by the field's name
	// unordered counts the records whose value is neither number nor date, where one is needed.
	unordered      int
	firstUnordered string
}

func newFilter(conditions []Condition, order DateOrder) *filter {
	f := &filter{order: order}
	for _, c := range conditions {
		f.tests = append(f.tests, &test{Condition: c, folded: foldValue(c.Value), date: exactDate(c.Value), isRating: rating.Obviousness(c.Field) > 0})
	}
	return f
}

func (f *filter) keeps(doc *graph.Document) (_ bool, err error) {
	const listedValues = 8
	if len(doc.Fields) > len(f.someFields) {
		f.someFields = doc.Fields
	}
	for _, t := range f.tests {
		value := ""
		if i := data.FindField(doc.Fields, t.Field); i >= 0 {
			value = oneLine(data.FieldText(doc.Fields[i]))
			if len(t.someValues) < listedValues && !slices.Contains(t.someValues, value) {
				t.someValues = append(t.someValues, value)
			}
		}
		if t.isMet, err = t.holds(value, f.order); err != nil {
			return false, err
		}
	}
	if f.seen++; f.seen == patience {
		if err := f.checkNames(); err != nil {
			return false, err
		}
	}
	for _, t := range f.tests {
		isAlternative := func(other *test) bool {
			return other.isMet && t.Relation == Equal && other.Relation == Equal && strings.EqualFold(t.Field, other.Field)
		}
		if !t.isMet && !slices.ContainsFunc(f.tests, isAlternative) {
			return false, nil
		}
	}
	f.kept++
	return true, nil
}

func (t *test) holds(value string, order DateOrder) (bool, error) {
	holds, isEquality := meets[t.Relation], t.Relation == Equal || t.Relation == NotEqual
	number, isNumber := parseNumber(value)
	if !isNumber && t.isRating && !isEquality {
		number = rating.Parse(value)
		isNumber = !math.IsNaN(number)
	}
	limit, hasLimit := parseNumber(t.Value)
	if isNumber && hasLimit && !isEquality { // as versions, 5.1 and 5.10 are not equal
		return holds[1+cmp.Compare(number, limit)], nil
	}
	if !t.date.IsZero() && (!isNumber || !hasLimit) {
		r := readDate(value, order)
		dayFirst, monthFirst := cmp.Or(r.dayFirst, r.monthFirst), cmp.Or(r.monthFirst, r.dayFirst)
		if t.holdsFor(dayFirst) != t.holdsFor(monthFirst) {
			return false, option.Errorf("DateOrder", "whether %.40q meets %s depends on the order of its day and month", value, t.Condition)
		}
		if !dayFirst.IsZero() {
			return t.holdsFor(dayFirst), nil
		}
	}
	if !isEquality {
		if !isPlaceholder(value) {
			t.unordered, t.firstUnordered = t.unordered+1, cmp.Or(t.firstUnordered, value)
		}
		return false, nil
	}
	isEqual := foldValue(value) == t.folded || value == "" && t.Value == NoValue
	return isEqual == (t.Relation == Equal), nil
}

func (t *test) holdsFor(date calendar.Span) bool {
	switch holds := meets[t.Relation]; {
	case t.date.Contains(date):
		return holds[1]
	case date.End <= t.date.Start:
		return holds[0]
	case date.Start >= t.date.End:
		return holds[2]
	}
	return t.Relation == NotEqual
}

func (f *filter) checkNames() error {
	for _, t := range f.tests {
		if t.someValues == nil {
			return data.NoField(f.someFields, t.Field, "Where")
		}
	}
	return nil
}

// finish reports a field that no record had, or that no record was kept.
func (f *filter) finish() error {
	if f.seen == 0 {
		return nil
	}
	if err := f.checkNames(); err != nil || f.kept > 0 {
		return err
	}
	t := f.tests[max(slices.IndexFunc(f.tests, func(t *test) bool { return !t.isMet }), 0)]
	return option.Errorf("Where", "no record meets option Where: %s has values such as %.40q", t.Field, t.someValues)
}

// noteUnordered says which records a condition dropped because it could not read them.
func (a *analysis) noteUnordered() {
	for _, t := range a.filter.tests {
		if t.unordered > 0 {
			a.note("In %s, %s cannot be compared with %s, as %.40q cannot. Those are left out.", plural.Count(t.unordered, "record"), t.Field, t.Value, t.firstUnordered)
		}
	}
}
