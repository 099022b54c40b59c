package eval

import (
	"fmt"
	"slices"

	"github.com/sentigraph/sentigraph/graph"
)

// An Analysis is a Report with the reasons for it.
type Analysis struct {
	Report
	// Outcomes put each gold and each predicted opinion under one Kind.
	Outcomes []Outcome `json:"outcomes"`
	// ByPolarity has precision over the predictions of a polarity, and recall
	// over the gold opinions of it.
	ByPolarity []Group `json:"by_polarity"`
	// ByLength groups the documents by their number of tokens.
	ByLength []Group `json:"by_length"`
	// Curve and Calibration are empty unless some prediction has a confidence.
	Curve       []CurvePoint `json:"curve"`
	Calibration Calibration  `json:"calibration"`
}

// A Kind is what became of an opinion. It has the first of these that fits.
type Kind string

const (
	// Exact means that the other side has the same tokens and polarity.
	Exact Kind = "exact"
	// WrongBoundary means that an opinion of its polarity overlaps it in every role.
	WrongBoundary Kind = "wrong boundary"
	// WrongPolarity means that only opinions of other polarities do.
	WrongPolarity Kind = "wrong polarity"
	// WrongLink means that its expression is met, but with another holder or target.
	WrongLink Kind = "wrong link"
	// Missed is a gold opinion whose expression no prediction meets.
	Missed Kind = "missed"
	// Invented is a prediction whose expression no gold opinion meets.
	Invented Kind = "invented"
)

var kinds = [...]Kind{Exact, WrongBoundary, WrongPolarity, WrongLink, Missed, Invented}

// An Outcome counts the opinions of one kind on each side.
type Outcome struct {
	Kind      Kind `json:"kind"`
	Gold      int  `json:"gold"`
	Predicted int  `json:"predicted"`
	// Examples are the first errors of the kind, one a document.
	Examples []Example `json:"examples"`
}

// An Example is an error. A side is nil where it has nothing to show.
type Example struct {
	ID        string `json:"sent_id"`
	Text      string `json:"text"`
	Gold      *Quote `json:"gold"`
	Predicted *Quote `json:"predicted"`
}

// A Quote is an opinion in words.
type Quote struct {
	Holder     string `json:"holder"`
	Target     string `json:"target"`
	Expression string `json:"expression"`
	Polarity   string `json:"polarity"`
}

// A Group is SF1 on a part of the opinions, and their number on each side.
type Group struct {
	Name string `json:"name"`
	Measure
	Gold      int `json:"gold"`
	Predicted int `json:"predicted"`
}

// A CurvePoint is SF1 without the predictions whose confidence is under Threshold.
// Predictions that have no confidence always stay.
type CurvePoint struct {
	Threshold float64 `json:"threshold"`
	Measure
	Predicted int `json:"predicted"`
}

// Analyze scores as Score does and breaks the result down, with at most the given
// number of examples for each kind of error.
func (o Options) Analyze(gold, predicted []graph.Document, examples int) (Analysis, error) {
	pairs, tokens, err := o.pair(gold, predicted)
	if err != nil {
		return Analysis{}, err
	}
	return Analysis{
		Report:      o.report(pairs, tokens),
		Outcomes:    outcomes(pairs, examples),
		ByPolarity:  byPolarity(pairs),
		ByLength:    byLength(pairs),
		Curve:       curve(pairs),
		Calibration: calibration(verdicts(pairs)),
	}, nil
}

func outcomes(pairs []pair, examples int) []Outcome {
	all := make([]Outcome, len(kinds))
	for i, kind := range kinds {
		all[i] = Outcome{Kind: kind, Examples: []Example{}}
	}
	record := func(kind Kind, p pair, gold, predicted int) *Outcome {
		o := &all[slices.Index(kinds[:], kind)]
		doc, n := p.gold.doc, len(o.Examples)
		if kind != Exact && n < examples && (n == 0 || o.Examples[n-1].ID != doc.ID) {
			o.Examples = append(o.Examples, Example{doc.ID, doc.Text, p.gold.quote(gold), p.predicted.quote(predicted)})
		}
		return o
	}
	for _, p := range pairs {
		for i := range p.gold.opinions {
			kind, partner := p.predicted.judge(&p.gold.opinions[i], Missed)
			record(kind, p, i, partner).Gold++
		}
		for i := range p.predicted.opinions {
			kind, partner := p.gold.judge(&p.predicted.opinions[i], Invented)
			record(kind, p, partner, i).Predicted++
		}
	}
	return all
}

const noPartner = -1

// judge returns the kind of the other side's opinion o, and the opinion of s
// that makes it so.
func (s *side) judge(o *graph.Opinion, unmet Kind) (kind Kind, partner int) {
	kind, partner = unmet, noPartner
	s.visitSharing(graph.Expression, o.Expression, func(i int) bool {
		kind, partner = WrongLink, i
		return false
	})
	best := 0.0
	for i := range s.overlapping(o) {
		other := &s.opinions[i]
		switch likeness := overlap(o, other) * overlap(other, o); {
		case other.Polarity != o.Polarity:
			if kind == WrongLink {
				kind, partner = WrongPolarity, i
			}
		case likeness == 1:
			return Exact, i
		case likeness > best:
			kind, partner, best = WrongBoundary, i, likeness
		}
	}
	return kind, partner
}

func (s *side) quote(i int) *Quote {
	if i == noPartner {
		return nil
	}
	o := &s.doc.Opinions[i]
	return &Quote{o.Holder.Text(s.doc.Text), o.Target.Text(s.doc.Text), o.Expression.Text(s.doc.Text), o.Polarity.String()}
}

func (t tally) group(name string) Group {
	return Group{Name: name, Measure: t.measure(), Gold: int(t.gold.count), Predicted: int(t.predicted.count)}
}

func byPolarity(pairs []pair) (groups []Group) {
	var tallies [len(graph.Polarities)]tally
	for _, p := range pairs {
		for i, m := range p.gold.matches {
			tallies[p.gold.opinions[i].Polarity].gold.add(earnings{m.earning(), 1})
		}
		for i, m := range p.predicted.matches {
			tallies[p.predicted.opinions[i].Polarity].predicted.add(earnings{m.earning(), 1})
		}
	}
	for _, polarity := range graph.Polarities {
		groups = append(groups, tallies[polarity].group(polarity.String()))
	}
	return groups
}

func byLength(pairs []pair) (groups []Group) {
	longest := [...]int{10, 20, 30, 50}
	var tallies [len(longest) + 1]tally
	for _, p := range pairs {
		i, _ := slices.BinarySearch(longest[:], p.length)
		tallies[i].add(p.tally(match.earning))
	}
	from := 1
	for i, to := range longest {
		groups = append(groups, tallies[i].group(fmt.Sprintf("%d-%d", from, to)))
		from = to + 1
	}
	return append(groups, tallies[len(longest)].group(fmt.Sprintf("%d+", from)))
}

func curve(pairs []pair) []CurvePoint {
	const steps = 20
	points := []CurvePoint{}
	hasConfidence := func(o graph.Opinion) bool { return o.Confidence > 0 }
	if !slices.ContainsFunc(pairs, func(p pair) bool { return slices.ContainsFunc(p.predicted.opinions, hasConfidence) }) {
		return points
	}
	for step := range steps {
		threshold := float64(step) / steps
		var t tally
		for _, p := range pairs {
			kept := slices.DeleteFunc(slices.Clone(p.predicted.opinions), func(o graph.Opinion) bool {
				return hasConfidence(o) && o.Confidence < threshold
			})
			t.add(newPair(&side{opinions: p.gold.opinions}, &side{opinions: kept}, p.length).tally(match.earning))
		}
		points = append(points, CurvePoint{threshold, t.measure(), int(t.predicted.count)})
	}
	return points
}
