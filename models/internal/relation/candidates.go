package relation

import (
	"math/bits"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/models/internal/tagger"
)

// maxRivals is the most spans of the same role that a link may pass over. It
// keeps the pairs linear in the spans.
const maxRivals = 7

// candidates lists the spans of a batch, and the pairs that might be linked.
type candidates struct {
	spans     []span
	pairs     []pair
	sentences int
}

type span struct {
	tagger.Span
	role          graph.Role
	sentence, row int
	pairs         nn.Range // an expression's pairs
}

type pair struct {
	expression, other int            // in spans
	gap               graph.Fragment // the words between the two
	// The spans in the gap: expressions, and those of other's role.
	expressionsBetween, rivals int
}

func listCandidates(sentences []Sentence) *candidates {
	c := &candidates{sentences: len(sentences)}
	for i, s := range sentences {
		if len(s.Spans[graph.Expression]) == 0 {
			continue
		}
		first := len(c.spans)
		for _, role := range graph.Roles {
			for _, tagged := range s.Spans[role] {
				c.spans = append(c.spans, span{Span: tagged, role: role, sentence: i, row: s.Row})
			}
		}
		for e := len(c.spans) - len(s.Spans[graph.Expression]); e < len(c.spans); e++ {
			c.spans[e].pairs.Start = len(c.pairs)
			for other := first; other < e; other++ {
				c.addPair(e, other, &s.Spans)
			}
			c.spans[e].pairs.End = len(c.pairs)
		}
	}
	return c
}

func (c *candidates) addPair(expression, other int, spans *tagger.Spans) {
	e, o := &c.spans[expression], &c.spans[other]
	gap := graph.Fragment{Start: min(e.End, o.End)}
	gap.End = max(e.Start, o.Start, gap.Start)
	if rivals := countWithin(spans[o.role], gap); rivals <= maxRivals {
		c.pairs = append(c.pairs, pair{expression, other, gap, countWithin(spans[graph.Expression], gap), rivals})
	}
}

func countWithin(spans []tagger.Span, gap graph.Fragment) (n int) {
	for _, s := range spans {
		if gap.Start <= s.Start && s.End <= gap.End {
			n++
		}
	}
	return n
}

func (c *candidates) spanRows() (first, last []int, whole []nn.Range) {
	for _, s := range c.spans {
		first, last = append(first, s.row+s.Start), append(last, s.row+s.End-1)
		whole = append(whole, nn.Range{Start: s.row + s.Start, End: s.row + s.End})
	}
	return first, last, whole
}

func (c *candidates) pairRows() (expressions, others []int, between []nn.Range) {
	for _, pair := range c.pairs {
		row := c.spans[pair.expression].row
		expressions, others = append(expressions, pair.expression), append(others, pair.other)
		between = append(between, nn.Range{Start: row + pair.gap.Start, End: row + pair.gap.End})
	}
	return expressions, others, between
}

// Features are one-hot. Lengths fall in buckets that double: 0, 1, 2-3, 4-7...
const (
	lengthBuckets    = 7
	countBuckets     = 4
	sides            = 3 // before, overlapping, after
	spanFeatureWidth = len(graph.Roles) + lengthBuckets
	pairFeatureWidth = len(graph.Roles)*sides + sides*lengthBuckets + 2*countBuckets
)

// oneHot sets one of the first n features, and returns those after them.
func oneHot(features []float32, value, n int) []float32 {
	features[min(value, n-1)] = 1
	return features[n:]
}

func lengthBucket(f graph.Fragment) int { return min(bits.Len(uint(f.End-f.Start)), lengthBuckets-1) }

func (c *candidates) spanFeatures(p *nn.Pass) nn.Tensor {
	features := p.Input(len(c.spans), spanFeatureWidth)
	for i, s := range c.spans {
		rest := oneHot(features.Row(i), int(s.role), len(graph.Roles))
		oneHot(rest, lengthBucket(s.Fragment), lengthBuckets)
	}
	return features
}

func (c *candidates) pairFeatures(p *nn.Pass) nn.Tensor {
	features := p.Input(len(c.pairs), pairFeatureWidth)
	for i, pair := range c.pairs {
		expression, other := &c.spans[pair.expression], &c.spans[pair.other]
		side := 1
		if other.End <= expression.Start {
			side = 0
		} else if expression.End <= other.Start {
			side = 2
		}
		rest := oneHot(features.Row(i), int(other.role)*sides+side, len(graph.Roles)*sides)
		rest = oneHot(rest, side*lengthBuckets+lengthBucket(pair.gap), sides*lengthBuckets)
		rest = oneHot(rest, pair.expressionsBetween, countBuckets)
		oneHot(rest, pair.rivals, countBuckets)
	}
	return features
}
