package sink

import (
	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/graph"
)

// Nodes are those of one record's graph. Equal spans share a node.
type Nodes struct {
	List     []Node
	Opinions [][len(graph.Roles)]int // each role's node, or -1
	byID     map[string]int
	id       []byte
}

// A Node is a span, with the parts that it plays.
type Node struct {
	ID         string // the span's offsets, as in "3:6,14:20"
	Span       graph.Span
	Roles      [len(graph.Roles)]bool
	Polarities [len(graph.Polarities)]bool // of the opinions that it is the expression of
}

// Build replaces the nodes with those of doc.
func (s *Nodes) Build(doc *graph.Document, offsets *codepoint.Index) {
	s.List, s.Opinions = s.List[:0], s.Opinions[:0]
	s.byID = Emptied(s.byID)
	for i := range doc.Opinions {
		var places [len(graph.Roles)]int
		for _, role := range graph.Roles {
			places[role] = s.add(&doc.Opinions[i], role, offsets)
		}
		s.Opinions = append(s.Opinions, places)
	}
}

func (s *Nodes) add(opinion *graph.Opinion, role graph.Role, offsets *codepoint.Index) int {
	span := opinion.Span(role)
	if len(span) == 0 {
		return -1
	}
	s.id = offsets.AppendRanges(s.id[:0], span, ':', ',')
	place, seen := s.byID[string(s.id)]
	if !seen {
		place = len(s.List)
		s.List = append(s.List, Node{ID: string(s.id), Span: span})
		s.byID[s.List[place].ID] = place
	}
	s.List[place].Roles[role] = true
	if role == graph.Expression {
		s.List[place].Polarities[opinion.Polarity] = true
	}
	return place
}

// EachEdge calls do for the edge from each expression to its holder and its target.
func (s *Nodes) EachEdge(do func(opinion int, role graph.Role, from, to int)) {
	for i, places := range s.Opinions {
		for _, role := range [...]graph.Role{graph.Holder, graph.Target} {
			if from, to := places[graph.Expression], places[role]; from >= 0 && to >= 0 {
				do(i, role, from, to)
			}
		}
	}
}

// Emptied returns an empty map, which is m unless one huge record has left that
// slow to clear.
func Emptied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil || len(m) > 64 {
		return map[K]V{}
	}
	clear(m)
	return m
}
