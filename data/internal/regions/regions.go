// Package regions makes opinions of what annotation tools store: regions of a text,
// each labelled with a role or a polarity, and the links between them.
package regions

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// regionLabels are what the writers call a holder and a target.
var regionLabels = [...]string{graph.Holder: "Holder", graph.Target: "Target"}

// Label names a role's region. An expression's is named for its polarity.
func Label(opinion *graph.Opinion, role graph.Role) string {
	if role == graph.Expression {
		return opinion.Polarity.String()
	}
	return regionLabels[role]
}

// RoleOf takes every label that is not a holder's or a target's for an
// expression's, so that an unknown one is reported as a polarity.
func RoleOf(label string) graph.Role {
	label = strings.TrimRight(label, "0123456789") // brat numbers repeated arguments
	switch {
	case strings.EqualFold(label, "holder"), strings.EqualFold(label, "source"):
		return graph.Holder
	case strings.EqualFold(label, "target"), strings.EqualFold(label, "aspect"):
		return graph.Target
	}
	return graph.Expression
}

// A Piece is a fragment as a file gives it.
type Piece struct {
	Start, End int // code points
	// Misplaced says that the text at the offsets is not the quote, and that the opinion is to be dropped.
	Misplaced bool
	Quote     string
}

// A Region is a marked span.
type Region struct {
	Label  string
	Pieces []Piece
	Linked bool
}

// An Event is an expression with the regions linked to it. It stands for an
// opinion for each pair of a holder and a target.
type Event struct {
	Polarity, Intensity, Confidence string
	Regions                         [len(graph.Roles)][]*Region
	Fields                          []graph.Field
}

// mostPairs bounds the opinions of one event, which grow as holders times targets.
const mostPairs = 1000

// AddTo adds the opinions of the event to doc.
func (e *Event) AddTo(b *source.Builder, doc *graph.Document) error {
	for role, regions := range e.Regions {
		if len(regions) == 0 {
			e.Regions[role] = []*Region{{}}
		}
	}
	holders, targets := e.Regions[graph.Holder], e.Regions[graph.Target]
	if len(holders)*len(targets) > mostPairs {
		return fmt.Errorf("an expression has more than %d pairs of a holder and a target", mostPairs)
	}
	for _, holder := range holders {
		for _, target := range targets {
			opinion := graph.Opinion{
				Polarity: b.Polarity(e.Polarity), Intensity: b.Intensity(e.Intensity),
				Confidence: b.Confidence(e.Confidence), Fields: e.Fields,
			}
			for role, r := range [...]*Region{holder, target, e.Regions[graph.Expression][0]} {
				r.Linked = true
				for _, p := range r.Pieces {
					if p.Misplaced {
						b.Fault(graph.Role(role).String(), "the text at %d:%d is not %.60q", p.Start, p.End, p.Quote)
					} else {
						b.AddFragment(&opinion, graph.Role(role), p.Start, p.End, p.Quote)
					}
				}
			}
			if err := b.AddOpinion(doc, opinion); err != nil {
				return err
			}
		}
	}
	return nil
}

// ReportUnlinked tells of a holder or target that belongs to no opinion. No
// opinion is lost with it, so it is never an error.
func (r *Region) ReportUnlinked(b *source.Builder, doc *graph.Document) {
	if !r.Linked && len(r.Pieces) > 0 && b.File.OnProblem != nil {
		b.File.OnProblem(source.Problem{
			File: b.File.Name, Line: b.File.Line, ID: doc.ID, Role: RoleOf(r.Label).String(), Kept: true,
			Message: fmt.Sprintf("the span %d:%d is linked to no expression, and is ignored", r.Pieces[0].Start, r.Pieces[0].End),
		})
	}
}

// ParseOffset reads a JSON offset, which is 3.0 or "3" after a trip through a data frame.
func ParseOffset(value []byte) (int, error) {
	n, err := strconv.Atoi(strings.TrimSuffix(rawjson.Text(value), ".0"))
	if err != nil {
		return 0, fmt.Errorf("the offset %.40s is not a whole number", cmp.Or(string(value), "null"))
	}
	return n, nil
}
