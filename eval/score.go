// Package eval scores predicted sentiment graphs against gold ones.
//
// The main score is Sentiment Graph F1 (SF1), as the official scorer of
// SemEval-2022 Task 10 computes it. Each role of an opinion is a set of tokens,
// and an absent holder or target is a set of one special member. Two opinions
// overlap if they share a member in every role. A predicted opinion earns
// nothing unless some overlapping gold opinion has its polarity. If one has, it
// earns the best, over all overlapping gold opinions, of the mean over the three
// roles of the share of its own tokens that are in the gold one. Precision is
// the mean earning, and recall is the same with the sides swapped.
//
// The tests compare SF1 with the official scorer's on 17 small cases, and on four
// files of predictions released with PERIN (Samuel et al. 2022). Matching is not one
// to one, so a report counts repeats and near-repeats. Under the official rule,
// thousands of spans that each run to the end of one text make the time quadratic.
package eval

import "github.com/sentigraph/sentigraph/graph"

// Options change what is scored. The zero value gives the task's score.
type Options struct {
	// IgnoreHolders takes every holder as absent, for gold files that mark none.
	// Opinions that differ only in their holder then count as one.
	IgnoreHolders bool
}

// A Report is the scores of one set of predictions, as fractions of 1.
type Report struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	SF1       float64 `json:"sf1"`
	// WithoutPolarity is SF1 with every polarity taken as right.
	WithoutPolarity Measure `json:"without_polarity"`
	// Holder, Target and Expression are span F1: they score the tokens that have
	// the role in any opinion, however the opinions are linked.
	Holder     Measure `json:"holder"`
	Target     Measure `json:"target"`
	Expression Measure `json:"expression"`

	Tokens         Tokens `json:"tokens"`
	HoldersIgnored bool   `json:"holders_ignored"`
	Documents      int    `json:"documents"`
	Gold           Counts `json:"gold"`
	Predicted      Counts `json:"predicted"`
}

// A Measure is a precision, a recall and their harmonic mean.
type Measure struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// Counts describe one side's opinions, and what in them distorts the score.
type Counts struct {
	Opinions int `json:"opinions"`
	// Holders is the number of opinions that have one.
	Holders int `json:"holders"`
	// Repeats have the tokens and the polarity of an earlier opinion. Matching is
	// not one to one, so repeating a right opinion inflates SF1.
	Repeats int `json:"repeats"`
	// NearRepeats only overlap an earlier opinion of their polarity.
	NearRepeats int `json:"near_repeats"`
	// OffGridSpans start or end inside a token.
	OffGridSpans int `json:"off_grid_spans"`
}

// Score gives the task's scores. It matches documents by id, and fails unless
// both sides have the same ids, each once and with the same text.
func Score(gold, predicted []graph.Document) (Report, error) {
	return Options{}.Score(gold, predicted)
}

// Score is the function Score with options.
func (o Options) Score(gold, predicted []graph.Document) (Report, error) {
	pairs, tokens, err := o.pair(gold, predicted)
	if err != nil {
		return Report{}, err
	}
	return o.report(pairs, tokens), nil
}

func (o Options) report(pairs []pair, tokens Tokens) Report {
	report := Report{Tokens: tokens, HoldersIgnored: o.IgnoreHolders, Documents: len(pairs)}
	var polar, nonPolar tally
	var roles [len(graph.Roles)]tally
	for _, p := range pairs {
		polar.add(p.tally(match.earning))
		nonPolar.add(p.tally(func(m match) float64 { return m.overlap }))
		for _, role := range graph.Roles {
			roles[role].add(p.tallyRole(role))
		}
		report.Gold.add(p.gold)
		report.Predicted.add(p.predicted)
	}
	sf1 := polar.measure()
	report.Precision, report.Recall, report.SF1 = sf1.Precision, sf1.Recall, sf1.F1
	report.WithoutPolarity = nonPolar.measure()
	report.Holder = roles[graph.Holder].measure()
	report.Target = roles[graph.Target].measure()
	report.Expression = roles[graph.Expression].measure()
	return report
}

func (c *Counts) add(s *side) {
	c.Opinions += len(s.opinions)
	c.OffGridSpans += s.offGrid
	seen := make(map[string]bool)
	for i := range s.opinions {
		o := &s.opinions[i]
		if !isAbsent(o.Holder) {
			c.Holders++
		}
		key := identity(o)
		if seen[key] {
			c.Repeats++
			continue
		}
		seen[key] = true
		for j := range s.overlapping(o) {
			if j < i && s.opinions[j].Polarity == o.Polarity {
				c.NearRepeats++
				break
			}
		}
	}
}

// A tally holds the sums that a Measure is made from.
type tally struct{ predicted, gold earnings }

// earnings are the total that count items earned.
type earnings struct{ total, count float64 }

func (e *earnings) add(other earnings) { e.addTimes(other, 1) }

func (e *earnings) addTimes(other earnings, times float64) {
	e.total += times * other.total
	e.count += times * other.count
}

func (e earnings) mean() float64 {
	if e.count == 0 {
		return 0
	}
	return e.total / e.count
}

func (t *tally) add(other tally) {
	t.predicted.add(other.predicted)
	t.gold.add(other.gold)
}

func (t tally) measure() Measure {
	m := Measure{Precision: t.predicted.mean(), Recall: t.gold.mean()}
	if sum := m.Precision + m.Recall; sum > 0 {
		m.F1 = 2 * m.Precision * m.Recall / sum
	}
	return m
}

func (p pair) tally(earning func(match) float64) tally {
	sum := func(s *side) (e earnings) {
		for _, m := range s.matches {
			e.add(earnings{earning(m), 1})
		}
		return e
	}
	return tally{predicted: sum(p.predicted), gold: sum(p.gold)}
}

func (p pair) tallyRole(role graph.Role) tally {
	gold, predicted := p.gold.tokensOf(role), p.predicted.tokensOf(role)
	both := float64(shared(gold, predicted))
	return tally{
		predicted: earnings{both, float64(size(predicted))},
		gold:      earnings{both, float64(size(gold))},
	}
}

// A Manner is how a gold file is annotated, which predictions should be fitted to.
type Manner struct {
	// Pretokenized says that spans are whole space-separated tokens, as
	// [graph.WidenToTokens] makes them.
	Pretokenized bool
	// Options leave holders out if the gold marks none.
	Options Options
}

// MannerOf returns the gold's manner.
func MannerOf(gold []graph.Document) (Manner, error) {
	own, err := Score(gold, gold)
	return Manner{own.Tokens == SpaceTokens, Options{IgnoreHolders: own.Gold.Holders == 0}}, err
}
