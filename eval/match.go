package eval

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/sentigraph/sentigraph/graph"
)

// absent stands for a holder or a target that covers no token, so that it
// matches only another such.
var absent = graph.Span{{Start: -1, End: 0}}

// A pair is the gold and the predicted opinions of one text, matched.
type pair struct {
	gold, predicted *side
	length          int // in tokens
}

// A side is a document's opinions with their spans in token numbers.
type side struct {
	doc      *graph.Document
	opinions []graph.Opinion
	// matches says how each opinion fares against the other side.
	matches []match
	offGrid int
	// indexes finds the opinions that have a token in a role. It is built on demand.
	indexes [len(graph.Roles)]*rangeIndex
}

// A match is how an opinion fares against the opinions that overlap it.
type match struct {
	// overlap is the best mean share of its tokens that one of them has.
	overlap float64
	// samePolarity says that one of them has its polarity.
	samePolarity bool
}

func (m match) earning() float64 {
	if m.samePolarity {
		return m.overlap
	}
	return 0
}

func (o Options) pair(gold, predicted []graph.Document) ([]pair, Tokens, error) {
	predicted, err := Align(gold, predicted)
	if err != nil {
		return nil, "", err
	}
	g := grid{rule: chooseTokens(gold)}
	pairs := make([]pair, len(gold))
	for i := range gold {
		g.split(gold[i].Text)
		pairs[i] = newPair(o.newSide(&gold[i], &g), o.newSide(&predicted[i], &g), len(g.tokens))
	}
	return pairs, g.rule, nil
}

func newPair(gold, predicted *side, length int) pair {
	gold.matchAgainst(predicted)
	predicted.matchAgainst(gold)
	return pair{gold, predicted, length}
}

func (o Options) newSide(doc *graph.Document, g *grid) *side {
	if o.IgnoreHolders {
		doc = mergeHolders(*doc)
	}
	s := &side{doc: doc, opinions: make([]graph.Opinion, len(doc.Opinions))}
	for i, opinion := range doc.Opinions {
		if o.IgnoreHolders {
			opinion.Holder = nil
		}
		for _, role := range graph.Roles {
			tokens, whole := g.cover(opinion.Span(role))
			if !whole {
				s.offGrid++
			}
			if len(tokens) == 0 && role != graph.Expression {
				tokens = absent
			}
			opinion.SetSpan(role, tokens)
		}
		s.opinions[i] = opinion
	}
	return s
}

// mergeHolders makes one opinion, with the best confidence, of those that differ
// only in their holder. Without holders they would be repeats, and each would count.
func mergeHolders(doc graph.Document) *graph.Document {
	var merged []graph.Opinion
	places := map[string]int{}
	for _, o := range doc.Opinions {
		key := identity(&graph.Opinion{Target: o.Target, Expression: o.Expression, Polarity: o.Polarity})
		if i, seen := places[key]; seen && !slices.Equal(merged[i].Holder, o.Holder) {
			merged[i].Confidence = max(merged[i].Confidence, o.Confidence)
			continue
		}
		places[key], merged = len(merged), append(merged, o)
	}
	doc.Opinions = merged
	return &doc
}

func (s *side) matchAgainst(other *side) {
	s.matches = make([]match, len(s.opinions))
	for i := range s.opinions {
		o, m := &s.opinions[i], &s.matches[i]
		for j := range other.overlapping(o) {
			m.overlap = max(m.overlap, overlap(o, &other.opinions[j]))
			m.samePolarity = m.samePolarity || o.Polarity == other.opinions[j].Polarity
			if m.earning() == 1 {
				break
			}
		}
	}
}

// overlap is the mean over the roles of the share of o's tokens that other has.
func overlap(o, other *graph.Opinion) float64 {
	var sum float64
	for _, role := range graph.Roles {
		own := o.Span(role)
		sum += float64(shared(own, other.Span(role))) / float64(size(own))
	}
	return sum / float64(len(graph.Roles))
}

// fewOpinions is the number up to which trying all beats an index.
const fewOpinions = 16

// overlapping yields the numbers of the opinions that overlap o in every role,
// in no set order and perhaps more than once.
func (s *side) overlapping(o *graph.Opinion) iter.Seq[int] {
	return func(yield func(int) bool) {
		// Thousands of opinions may share a holder, or even an expression, so
		// search by the role that leaves the fewest to try.
		narrowest := graph.Expression
		if len(s.opinions) > fewOpinions {
			fewest := s.index(narrowest).count(o.Expression)
			for _, role := range [...]graph.Role{graph.Holder, graph.Target} {
				if n := s.index(role).count(o.Span(role)); n < fewest {
					narrowest, fewest = role, n
				}
			}
		}
		s.visitSharing(narrowest, o.Span(narrowest), func(i int) bool {
			return !o.Overlaps(&s.opinions[i]) || yield(i)
		})
	}
}

// visitSharing visits the opinions that have one of the tokens in the role,
// until visit returns false.
func (s *side) visitSharing(role graph.Role, tokens graph.Span, visit func(int) bool) {
	if len(s.opinions) > fewOpinions {
		s.index(role).visit(tokens, visit)
		return
	}
	for i := range s.opinions {
		if tokens.Overlaps(s.opinions[i].Span(role)) && !visit(i) {
			return
		}
	}
}

func (s *side) index(role graph.Role) *rangeIndex {
	if s.indexes[role] == nil {
		s.indexes[role] = newRangeIndex(s.opinions, role)
	}
	return s.indexes[role]
}

// tokensOf returns the tokens that have the role in any opinion.
func (s *side) tokensOf(role graph.Role) (tokens graph.Span) {
	for i := range s.opinions {
		if span := s.opinions[i].Span(role); !isAbsent(span) {
			tokens = append(tokens, span...)
		}
	}
	return merge(tokens)
}

func isAbsent(tokens graph.Span) bool { return len(tokens) == 0 || tokens[0] == absent[0] }

// identity is equal for opinions with the same tokens and polarity.
func identity(o *graph.Opinion) string {
	key := append(make([]byte, 0, 32), byte(o.Polarity))
	for _, role := range graph.Roles {
		key = binary.AppendVarint(key, int64(len(o.Span(role))))
		for _, r := range o.Span(role) {
			key = binary.AppendVarint(binary.AppendVarint(key, int64(r.Start)), int64(r.End))
		}
	}
	return string(key)
}
