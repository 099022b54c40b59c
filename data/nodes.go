package data

import "github.com/sentigraph/sentigraph/graph"

// A spanNodes is the nodes of one record's graph. Equal spans share a node.
type spanNodes struct {
	nodes    []spanNode
	opinions [][len(graph.Roles)]int // each role's node, or -1
	byID     map[string]int
	id       []byte
}

type spanNode struct {
	id         string // the span's offsets, as in "3:6,14:20"
	span       graph.Span
	roles      [len(graph.Roles)]bool
	polarities [len(graph.Polarities)]bool // of the opinions that it is the expression of
}

func (s *spanNodes) build(doc *graph.Document, offsets *codePoints) {
	s.nodes, s.opinions = s.nodes[:0], s.opinions[:0]
	s.byID = emptied(s.byID)
	for i := range doc.Opinions {
		var places [len(graph.Roles)]int
		for _, role := range graph.Roles {
			places[role] = s.add(&doc.Opinions[i], role, offsets)
		}
		s.opinions = append(s.opinions, places)
	}
}

func (s *spanNodes) add(opinion *graph.Opinion, role graph.Role, offsets *codePoints) int {
	span := opinion.Span(role)
	if len(span) == 0 {
		return -1
	}
	s.id = offsets.appendRanges(s.id[:0], span, ':', ',')
	place, seen := s.byID[string(s.id)]
	if !seen {
		place = len(s.nodes)
		s.nodes = append(s.nodes, spanNode{id: string(s.id), span: span})
		s.byID[s.nodes[place].id] = place
	}
	s.nodes[place].roles[role] = true
	if role == graph.Expression {
		s.nodes[place].polarities[opinion.Polarity] = true
	}
	return place
}

// eachEdge calls do for the edge from each expression to its holder and its target.
func (s *spanNodes) eachEdge(do func(opinion int, role graph.Role, from, to int)) {
	for i, places := range s.opinions {
		for _, role := range [...]graph.Role{graph.Holder, graph.Target} {
			if from, to := places[graph.Expression], places[role]; from >= 0 && to >= 0 {
				do(i, role, from, to)
			}
		}
	}
}

// emptied returns an empty map, which is m unless one huge record has left that
// slow to clear.
func emptied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil || len(m) > 64 {
		return map[K]V{}
	}
	clear(m)
	return m
}
