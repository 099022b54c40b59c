package eval

import (
	"cmp"
	"slices"
	"sort"

	"github.com/sentigraph/sentigraph/graph"
)

// A rangeIndex finds the k of n ranges that overlap a query in O(k log n). It is
// an interval tree (Cormen et al., Introduction to Algorithms) laid out in a
// slice sorted by start: the root of a part is its middle element.
type rangeIndex struct {
	nodes []rangeNode
	ends  []int // sorted
}

type rangeNode struct {
	graph.Fragment
	opinion int
	maxEnd  int // of its subtree
}

func newRangeIndex(opinions []graph.Opinion, role graph.Role) *rangeIndex {
	x := &rangeIndex{nodes: make([]rangeNode, 0, len(opinions)), ends: make([]int, 0, len(opinions))}
	for i := range opinions {
		for _, r := range opinions[i].Span(role) {
			x.nodes = append(x.nodes, rangeNode{Fragment: r, opinion: i})
			x.ends = append(x.ends, r.End)
		}
	}
	slices.SortFunc(x.nodes, func(a, b rangeNode) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.opinion, b.opinion))
	})
	slices.Sort(x.ends)
	setMaxEnds(x.nodes)
	return x
}

func setMaxEnds(nodes []rangeNode) int {
	if len(nodes) == 0 {
		return 0
	}
	mid := len(nodes) / 2
	nodes[mid].maxEnd = max(nodes[mid].End, setMaxEnds(nodes[:mid]), setMaxEnds(nodes[mid+1:]))
	return nodes[mid].maxEnd
}

// count returns the number of calls that visit would make.
func (x *rangeIndex) count(query graph.Span) (n int) {
	for _, q := range query {
		startBefore := sort.Search(len(x.nodes), func(i int) bool { return x.nodes[i].Start >= q.End })
		n += startBefore - sort.SearchInts(x.ends, q.Start+1)
	}
	return n
}

// visit calls f with the opinion of each overlapping range, until it returns false.
func (x *rangeIndex) visit(query graph.Span, f func(int) bool) {
	for _, q := range query {
		if !visitTree(x.nodes, q, f) {
			return
		}
	}
}

func visitTree(nodes []rangeNode, q graph.Fragment, f func(int) bool) bool {
	mid := len(nodes) / 2
	if len(nodes) == 0 || nodes[mid].maxEnd <= q.Start || nodes[0].Start >= q.End {
		return true
	}
	return visitTree(nodes[:mid], q, f) &&
		(!nodes[mid].Overlaps(q) || f(nodes[mid].opinion)) &&
		visitTree(nodes[mid+1:], q, f)
}
