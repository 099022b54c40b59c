package main

import (
	"encoding/json"
	"fmt"
	"log"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/models"
)

// field returns the value of a record's key, or the zero value if it has none.
func field[T any](doc graph.Document, name string) (value T) {
	for _, f := range doc.Fields {
		if f.Name == name {
			if err := json.Unmarshal(f.Value, &value); err != nil {
				log.Fatalf("%s: %s: %v", doc.ID, name, err)
			}
		}
	}
	return value
}

// A want is an opinion without offsets. An empty holder or target is any.
type want struct{ Holder, Target, Polarity string }

func (w want) foundIn(doc graph.Document) bool {
	has := func(span graph.Span, words string) bool {
		return strings.Contains(strings.ToLower(span.Text(doc.Text)), strings.ToLower(words))
	}
	return slices.ContainsFunc(doc.Opinions, func(o graph.Opinion) bool {
		return strings.EqualFold(o.Polarity.String(), w.Polarity) && has(o.Holder, w.Holder) && has(o.Target, w.Target)
	})
}

// stars counts the short one-star and five-star texts in which a complaint is found.
func (b bench) stars() {
	texts := b.read("texts", "dev", "*")
	for _, stars := range []float64{1, 5} {
		rated := slices.DeleteFunc(slices.Clone(texts), func(doc graph.Document) bool {
			length := utf8.RuneCountInString(doc.Text)
			return field[float64](doc, "stars") != stars || length < 20 || length > 280
		})
		found := slices.DeleteFunc(b.predict(models.General, rated), func(doc graph.Document) bool { return !want{Polarity: "Negative"}.foundIn(doc) })
		row(fmt.Sprintf("Complaints in %v-star texts", stars), percent(len(found), len(rated)))
	}
}

// news counts the marked rows that have an opinion of their polarity, whose holder
// and target overlap the marked names.
func (b bench) news() {
	marked := slices.DeleteFunc(b.read("texts", "dev", "news-en-directed.*"), func(doc graph.Document) bool { return field[string](doc, "holder") == "" })
	found := 0
	for _, doc := range b.predict(models.General, marked) {
		if slices.ContainsFunc(doc.Opinions, func(o graph.Opinion) bool {
			return strings.EqualFold(o.Polarity.String(), field[string](doc, "label")) &&
				o.Holder.Overlaps(places(doc.Text, field[string](doc, "holder"))) && o.Target.Overlaps(places(doc.Text, field[string](doc, "target")))
		}) {
			found++
		}
	}
	row("News", percent(found, len(marked)))
}

func places(s, name string) (span graph.Span) {
	for from := 0; name != "" && strings.Contains(s[from:], name); {
		start := from + strings.Index(s[from:], name)
		from = start + len(name)
		span = append(span, graph.Fragment{Start: start, End: from})
	}
	return span
}

func (b bench) behaviour() {
	if b.cases == "" {
		return
	}
	cases, passed := b.predict(models.General, must(data.ReadAll(b.cases, data.ReadOptions{}))), 0
	for _, doc := range cases {
		if passes(doc) {
			passed++
		} else {
			row("fails", field[string](doc, "kind"))
		}
	}
	row("Hard cases", fmt.Sprintf("%d of %d", passed, len(cases)))
}

// passes reports whether all that a case wants is found, and neither the polarity
// that it forbids nor the opposite one for a wanted target. A case that wants
// nothing must have no opinion.
func passes(doc graph.Document) bool {
	wants := field[[]want](doc, "want")
	if len(wants) == 0 {
		return len(doc.Opinions) == 0
	}
	for _, w := range wants {
		opposite := w
		opposite.Polarity = map[string]string{"Positive": "Negative", "Negative": "Positive"}[w.Polarity]
		if !w.foundIn(doc) || opposite.foundIn(doc) && !slices.Contains(wants, opposite) {
			return false
		}
	}
	return !want{Polarity: field[string](doc, "forbid")}.foundIn(doc)
}
