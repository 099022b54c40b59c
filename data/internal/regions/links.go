package regions

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// A Node is a region among links, with the event that it starts if it is an expression.
type Node struct {
	Region
	Event  Event
	role   graph.Role
	parent *Node // the node that this is a further fragment of
}

func (n *Node) root() *Node {
	for n.parent != nil {
		if n.parent.parent != nil {
			n.parent = n.parent.parent
		}
		n = n.parent
	}
	return n
}

// Links are a record's regions and the relations between them. A relation is read by
// the labels at its ends, whatever its direction: one between regions of the same
// role joins them as fragments of a span.
type Links struct {
	Nodes []*Node
	ByID  map[string]*Node
	links [][2]*Node
}

// Add adds a region. Its id may be empty.
func (l *Links) Add(id, label string, piece Piece) *Node {
	n := &Node{Region: Region{Label: label, Pieces: []Piece{piece}}, Event: Event{Polarity: label}, role: RoleOf(label)}
	l.Nodes = append(l.Nodes, n)
	if l.ByID == nil {
		l.ByID = map[string]*Node{}
	}
	if id != "" {
		l.ByID[id] = n
	}
	return n
}

// Link relates two regions that have been added.
func (l *Links) Link(fromID, toID string) error {
	switch from, to := l.ByID[fromID], l.ByID[toID]; {
	case from == nil || to == nil:
		return fmt.Errorf("the relation from %q to %q names a region that is not there", fromID, toID)
	case from.role != to.role:
		l.links = append(l.links, [2]*Node{from, to})
	case from.root() != to.root():
		to.root().parent = from.root()
	}
	return nil
}

// AddTo adds the opinions to doc.
func (l *Links) AddTo(b *source.Builder, doc *graph.Document) error {
	for _, n := range l.Nodes {
		if root := n.root(); root != n {
			root.Pieces = append(root.Pieces, n.Pieces...)
			root.Event.Intensity = cmp.Or(root.Event.Intensity, n.Event.Intensity)
		}
	}
	for _, link := range l.links {
		expression, other := link[0].root(), link[1].root()
		if other.role == graph.Expression {
			expression, other = other, expression
		}
		linked := &expression.Event.Regions[other.role]
		if len(*linked) <= mostPairs && !slices.Contains(*linked, &other.Region) {
			*linked = append(*linked, &other.Region)
		}
	}
	for _, n := range l.Nodes {
		if n.parent == nil && n.role == graph.Expression {
			n.Event.Regions[graph.Expression] = []*Region{&n.Region}
			if err := n.Event.AddTo(b, doc); err != nil {
				return err
			}
		}
	}
	for _, n := range l.Nodes {
		if n.parent == nil {
			n.ReportUnlinked(b, doc)
		}
	}
	return nil
}
