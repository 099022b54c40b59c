package graph

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sort"
	"strings"
)

// This file encodes opinions as the bilexical dependency graphs of Barnes et
// al. 2021, "Structured Sentiment Analysis as Dependency Graph Parsing". One
// token of each span is its head. An expression's head hangs from the root, the
// heads of its holders and targets hang from it, and each other token hangs from
// the head of its own span.
//
// The encoding is lossy: spans of one label that share a head come back as one,
// an expression comes back with every pairing of its holders and targets, and
// intensity is dropped.

// A HeadRule says which token of a span is its head.
type HeadRule uint8

// The head rules.
const (
	HeadFinal HeadRule = iota
	HeadFirst
)

// An ArcLabel is the role of an arc's dependent and, in an expression, the polarity.
type ArcLabel uint8

// The labels. Those of expressions are in the order of the polarities.
const (
	HolderArc ArcLabel = iota
	TargetArc
	PositiveArc
	NegativeArc
	NeutralArc
)

// ArcLabels lists every label, in the order of their values.
var ArcLabels = [...]ArcLabel{HolderArc, TargetArc, PositiveArc, NegativeArc, NeutralArc}

const expressionPrefix = "exp-"

// String returns the label as the task's CoNLL-U files spell it.
func (l ArcLabel) String() string {
	switch l {
	case HolderArc:
		return "holder"
	case TargetArc:
		return "targ"
	}
	return expressionPrefix + Polarity(l-PositiveArc).String()
}

// ErrArcPolarity is wrapped by the error for an expression's label whose polarity
// is unknown, such as MPQA's "exp-None".
var ErrArcPolarity = errors.New("bad expression label")

// ParseArcLabel reads a label, in any case.
func ParseArcLabel(s string) (ArcLabel, error) {
	name := strings.ToLower(s)
	if polarity, ok := strings.CutPrefix(name, expressionPrefix); ok {
		p, err := ParsePolarity(polarity)
		if err != nil {
			return 0, fmt.Errorf("%w: %w", ErrArcPolarity, err)
		}
		return PositiveArc + ArcLabel(p), nil
	}
	for _, l := range ArcLabels[:PositiveArc] {
		if name == l.String() {
			return l, nil
		}
	}
	return 0, fmt.Errorf("unknown label %q: use holder, targ or exp- and a polarity", s)
}

// Root is the Head of the arc to an expression's head.
const Root = -1

// An Arc joins two tokens, which are numbered from 0.
type Arc struct {
	Dependent, Head int
	Label           ArcLabel
}

// EncodeArcs returns the arcs of the opinions, each once, ordered by dependent.
// The opinions' fragments count tokens, not bytes. No token hangs from itself, so
// a holder or target gives up its expression's head.
func EncodeArcs(opinions []Opinion, rule HeadRule) []Arc {
	var arcs []Arc
	hang := func(members []int, parent int, label ArcLabel) (head int) {
		head = members[len(members)-1]
		if rule == HeadFirst {
			head = members[0]
		}
		for _, token := range members {
			arc := Arc{Dependent: token, Head: head, Label: label}
			if token == head {
				arc.Head = parent
			}
			arcs = append(arcs, arc)
		}
		return head
	}
	for i := range opinions {
		o := &opinions[i]
		expression := tokensOfSpan(o.Expression)
		if len(expression) == 0 {
			continue
		}
		head := hang(expression, Root, PositiveArc+ArcLabel(o.Polarity))
		for label, span := range [...]Span{HolderArc: o.Holder, TargetArc: o.Target} {
			members := slices.DeleteFunc(tokensOfSpan(span), func(token int) bool { return token == head })
			if len(members) > 0 {
				hang(members, head, ArcLabel(label))
			}
		}
	}
	return sortArcs(arcs)
}

func tokensOfSpan(span Span) (members []int) {
	next := 0
	for _, f := range span {
		for next = max(next, f.Start); next < f.End; next++ {
			members = append(members, next)
		}
	}
	return members
}

func sortArcs(arcs []Arc) []Arc {
	slices.SortFunc(arcs, func(a, b Arc) int {
		return cmp.Or(cmp.Compare(a.Dependent, b.Dependent), cmp.Compare(a.Head, b.Head), cmp.Compare(a.Label, b.Label))
	})
	return slices.Compact(arcs)
}

// DecodeArcs yields the opinions of any arcs, under either head rule, ordered by
// their expressions' heads. Their fragments count tokens. Arcs that do not lead
// to the root as EncodeArcs' do are left out.
func DecodeArcs(arcs []Arc) iter.Seq[Opinion] {
	return func(yield func(Opinion) bool) {
		g := newArcGraph(arcs)
		for _, root := range g.roots {
			head := root.Dependent
			expression := g.span(arcEnd{head, root.Label})
			targets := g.arguments(arcEnd{head, TargetArc})
			for _, holder := range g.arguments(arcEnd{head, HolderArc}) {
				for _, target := range targets {
					if !yield(Opinion{
						Holder: slices.Clone(holder), Target: slices.Clone(target), Expression: slices.Clone(expression),
						Polarity: Polarity(root.Label - PositiveArc),
					}) {
						return
					}
				}
			}
		}
	}
}

// An arcEnd names the arcs of one label that hang from one token.
type arcEnd struct {
	head  int
	label ArcLabel
}

// An arcGraph holds arcs by their job, each list in the order of the text.
type arcGraph struct {
	roots []Arc
	// links are the heads of an expression's holders or targets.
	links map[arcEnd][]int
	// members are the other tokens of a head's span.
	members map[arcEnd][]int
	// spans saves building a target again for each expression that shares it.
	spans map[arcEnd]Span
}

func newArcGraph(arcs []Arc) *arcGraph {
	g := &arcGraph{links: map[arcEnd][]int{}, members: map[arcEnd][]int{}, spans: map[arcEnd]Span{}}
	arcs = sortArcs(slices.Clone(arcs))
	headsExpression := map[int]bool{}
	for _, a := range arcs {
		if a.Head == Root && a.Label >= PositiveArc {
			g.roots = append(g.roots, a)
			headsExpression[a.Dependent] = true
		}
	}
	var inDoubt []arcEnd
	for _, a := range arcs {
		end := arcEnd{a.Head, a.Label}
		switch {
		case a.Head == Root || a.Head == a.Dependent:
		case a.Label < PositiveArc && headsExpression[a.Head]:
			g.links[end] = append(g.links[end], a.Dependent)
			if headsExpression[a.Dependent] {
				inDoubt = append(inDoubt, arcEnd{a.Dependent, a.Label})
			}
		default:
			g.members[end] = append(g.members[end], a.Dependent)
		}
	}
	for _, end := range slices.Compact(inDoubt) {
		g.separateMembers(end)
	}
	return g
}

// separateMembers is for a token that heads both an expression and, say, a
// target. Its target arcs may be the expression's links or the target's own
// tokens; those that run on from it without a gap are taken as the latter.
func (g *arcGraph) separateMembers(end arcEnd) {
	links := g.links[end]
	at := sort.SearchInts(links, end.head)
	from, to := at, at
	for from > 0 && links[from-1] == end.head-(at-from)-1 {
		from--
	}
	for to < len(links) && links[to] == end.head+(to-at)+1 {
		to++
	}
	g.members[end] = append(g.members[end], links[from:to]...)
	g.links[end] = slices.Delete(links, from, to)
}

// arguments returns an expression's holders or targets, or one absent span.
func (g *arcGraph) arguments(end arcEnd) []Span {
	spans := make([]Span, max(1, len(g.links[end])))
	for i, head := range g.links[end] {
		spans[i] = g.span(arcEnd{head, end.label})
	}
	return spans
}

// span returns a head and its members, a fragment for each run of neighbours.
func (g *arcGraph) span(end arcEnd) Span {
	if g.spans[end] == nil {
		tokens := append([]int{end.head}, g.members[end]...)
		slices.Sort(tokens)
		for _, token := range tokens {
			g.spans[end] = g.spans[end].Append(Fragment{token, token + 1})
		}
	}
	return g.spans[end]
}
