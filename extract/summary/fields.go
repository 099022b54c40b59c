package summary

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract/summary/internal/rating"
	"github.com/sentigraph/sentigraph/graph"
)

// patience is how many records pass before a missing field is taken for a mistyped one.
const patience = 1000

// A column is a field's values as they are written.
type column struct {
	name    string
	values  numbering[string] // 0 is none
	counts  []int             // by value
	valueOf []int32           // by record, up to the last that has the field
	// firstIDs has the id of the first record with each value, if errors may need it.
	firstIDs []string
	// key is the name as the records have it. isUneven says that it, or a value's spacing, varies.
	key      string
	isUneven bool
}

func newColumn(name string) *column {
	c := &column{name: name, counts: []int{0}}
	c.values.number("")
	return c
}

func (c *column) add(record int, field graph.Field, id string) {
	if len(c.valueOf) > record {
		return // the record has the name twice
	}
	text := data.FieldText(field)
	value := numberText(&c.values, oneLine(text))
	c.key = cmp.Or(c.key, field.Name)
	c.isUneven = c.isUneven || field.Name != c.key || text != c.values.list[value]
	if int(value) == len(c.counts) {
		c.counts = append(c.counts, 0)
		if c.firstIDs != nil {
			c.firstIDs = append(c.firstIDs, strings.Clone(id))
		}
	}
	c.counts[value]++
	c.valueOf = append(append(c.valueOf, make([]int32, record-len(c.valueOf))...), value)
}

// byRecord spreads what is known of each value over n records.
func byRecord[T any](c *column, byValue []T, n int) []T {
	spread := slices.Repeat(byValue[:1], n)
	for record, value := range c.valueOf {
		spread[record] = byValue[value]
	}
	return spread
}

// columns are the fields that a summary reads.
type columns struct {
	compared []*column
	rated    *column // if it is named
	// maybeRated has a column for each obvious name, and nil for some that are not.
	maybeRated map[string]*column
	someFields []graph.Field // to list, if a name is wrong
}

func newColumns(o Options) (c columns) {
	for _, name := range o.fields() {
		compared := newColumn(name)
		if o.Period != "" {
			compared.firstIDs = []string{""}
		}
		c.compared = append(c.compared, compared)
	}
	switch {
	case o.IgnoreRatings:
	case o.Rating != "":
		c.rated = newColumn(o.Rating)
	default:
		c.maybeRated = map[string]*column{}
	}
	return c
}

func (c *columns) add(doc *graph.Document, record int) {
	const rememberedNames = 1000
	if len(doc.Fields) > len(c.someFields) {
		c.someFields = doc.Fields
	}
	add := func(named *column) {
		if i := data.FindField(doc.Fields, named.name); i >= 0 {
			named.add(record, doc.Fields[i], doc.ID)
		}
	}
	for _, named := range c.compared {
		add(named)
	}
	if c.rated != nil {
		add(c.rated)
	}
	if c.maybeRated == nil {
		return
	}
	for _, field := range doc.Fields {
		candidate, known := c.maybeRated[field.Name]
		if !known && rating.Obviousness(field.Name) > 0 {
			candidate = newColumn(field.Name)
		}
		if !known && (candidate != nil || len(c.maybeRated) < rememberedNames) {
			c.maybeRated[field.Name] = candidate
		}
		if candidate != nil {
			candidate.add(record, field, doc.ID)
		}
	}
}

// obviouslyRated returns the columns whose names suggest ratings, the likeliest first.
func (c *columns) obviouslyRated() []*column {
	found := slices.DeleteFunc(slices.Collect(maps.Values(c.maybeRated)), func(c *column) bool { return c == nil })
	slices.SortFunc(found, func(a, b *column) int {
		return cmp.Or(cmp.Compare(rating.Obviousness(b.name), rating.Obviousness(a.name)), cmp.Compare(a.name, b.name))
	})
	return found
}

func (c *columns) checkNames() error {
	for _, named := range c.compared {
		if named.valueOf == nil {
			return data.NoField(c.someFields, named.name, "By")
		}
	}
	if c.rated != nil && c.rated.valueOf == nil {
		return data.NoField(c.someFields, c.rated.name, "Rating")
	}
	return nil
}

// checkFieldsEarly finds the faults that should not wait for the end of a long extraction.
func (t *tally) checkFieldsEarly() error {
	if err := t.checkNames(); err != nil || t.Period == "" {
		return err
	}
	return t.dateColumn().checkMostAreDates()
}

// readFields makes sense of the columns, now that all their values are known.
func (a *analysis) readFields() error {
	if err := a.filter.finish(); err != nil || a.records() == 0 {
		return err
	}
	if err := a.checkNames(); err != nil {
		return err
	}
	a.noteUnordered()
	var dates dateColumn
	if a.Period != "" {
		dates = a.dateColumn()
		if err := a.readDates(dates); err != nil {
			return err
		}
	}
	for _, c := range a.compared {
		if c == dates.column {
			a.fields = append(a.fields, &a.dates.ranking)
		} else {
			a.fields = append(a.fields, rankValues(c, a.records()))
		}
	}
	return a.readRatings()
}

// A ranking is a field's distinct values in order, and each record's place among them.
type ranking struct {
	name   string
	values []string
	rankOf []int32
	// filters has, for each value that is always written alike, what picks it on the records' page.
	filters map[int32]string
}

// rankValues takes the values that differ only in case or width for one, in its commonest spelling.
func rankValues(c *column, records int) *ranking {
	keys, spellings := make([]string, len(c.counts)), map[string]int{}
	for i, value := range c.values.list {
		keys[i] = foldValue(value)
		if other, ok := spellings[keys[i]]; !ok || c.counts[i] > c.counts[other] {
			spellings[keys[i]] = i
		}
	}
	r, ranks := &ranking{name: c.name, filters: map[int32]string{}}, map[string]int32{}
	for rank, key := range slices.SortedFunc(maps.Keys(spellings), compareValues) {
		r.values, ranks[key] = append(r.values, cmp.Or(c.values.list[spellings[key]], NoValue)), int32(rank)
	}
	byValue := make([]int32, len(keys))
	for i, key := range keys {
		byValue[i] = ranks[key]
		if _, isVariant := r.filters[ranks[key]]; isVariant || key == "" || c.isUneven {
			r.filters[ranks[key]] = ""
		} else {
			r.filters[ranks[key]] = "&" + url.Values{"where." + c.key: {c.values.list[i]}}.Encode()
		}
	}
	r.rankOf = byRecord(c, byValue, records)
	return r
}

// foldValue makes equal the spellings of one value. 5.0 is 5, but 5.10 may be a version.
func foldValue(value string) string {
	if whole, ok := strings.CutSuffix(value, ".0"); ok && strings.Trim(whole, "0123456789") == "" && whole != "" {
		return whole
	}
	return norm.NFC.String(cases.Fold().String(width.Fold.String(oneLine(value))))
}

var decimal = regexp.MustCompile(`^[-+]?\d*\.?\d+$`)

// parseNumber is stricter than the library, to which "Nan" and "Infinity" are numbers.
func parseNumber(value string) (float64, bool) {
	number, err := strconv.ParseFloat(value, 64)
	return number, err == nil && decimal.MatchString(value)
}

// compareValues puts numbers in their order, then other values in that of their letters, then none.
func compareValues(a, b string) int {
	rank := func(value string) (kind int, number float64) {
		if number, ok := parseNumber(value); ok {
			return 0, number
		} else if value == "" {
			return 2, 0
		}
		return 1, 0
	}
	kindA, numberA := rank(a)
	kindB, numberB := rank(b)
	return cmp.Or(cmp.Compare(kindA, kindB), cmp.Compare(numberA, numberB), cmp.Compare(a, b))
}

// isPlaceholder reports whether a value is what programs and people write for none.
func isPlaceholder(value string) bool {
	return slices.Contains([]string{"", "-", "?", "n/a", "na", "#n/a", "nan", "nat", "null", "none", "unknown"}, strings.ToLower(value))
}
