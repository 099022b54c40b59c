package data

import (
	"fmt"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
)

// Annotation tools mark regions of a text, label them with a role or a polarity,
// and link them. This file turns those into opinions.

// regionLabels are what the writers call a holder and a target.
var regionLabels = [...]string{graph.Holder: "Holder", graph.Target: "Target"}

// regionLabel names a role's region. An expression's is named for its polarity.
func regionLabel(opinion *graph.Opinion, role graph.Role) string {
	if role == graph.Expression {
		return opinion.Polarity.String()
	}
	return regionLabels[role]
}

// roleOfLabel takes every label that is not a holder's or a target's for an
// expression's, so that an unknown one is reported as a polarity.
func roleOfLabel(label string) graph.Role {
	switch strings.ToLower(strings.TrimRight(label, "0123456789")) { // brat numbers repeated arguments
	case "holder", "source":
		return graph.Holder
	case "target", "aspect":
		return graph.Target
	}
	return graph.Expression
}

// A piece is a fragment as a file gives it.
type piece struct {
	start, end int // code points
	quote      string
}

// A region is a marked span.
type region struct {
	label  string
	pieces []piece
	linked bool
}

// An event is an expression with the regions linked to it. It stands for an
// opinion for each pair of a holder and a target.
type event struct {
	polarity, intensity, confidence string
	regions                         [len(graph.Roles)][]*region
	fields                          []graph.Field
}

// mostPairs bounds the opinions of one event, which grow as holders times targets.
const mostPairs = 1000

func (in *input) addEvent(doc *graph.Document, e *event) error {
	for role, regions := range e.regions {
		if len(regions) == 0 {
			e.regions[role] = []*region{{}}
		}
	}
	holders, targets := e.regions[graph.Holder], e.regions[graph.Target]
	if len(holders)*len(targets) > mostPairs {
		return fmt.Errorf("an expression has more than %d pairs of a holder and a target", mostPairs)
	}
	for _, holder := range holders {
		for _, target := range targets {
			opinion := graph.Opinion{
				Polarity: in.polarity(e.polarity), Intensity: in.intensity(e.intensity),
				Confidence: in.confidence(e.confidence), Fields: e.fields,
			}
			for role, r := range [...]*region{holder, target, e.regions[graph.Expression][0]} {
				r.linked = true
				for _, p := range r.pieces {
					in.addFragment(&opinion, graph.Role(role), p.start, p.end, p.quote)
				}
			}
			if err := in.addOpinion(doc, opinion); err != nil {
				return err
			}
		}
	}
	return nil
}

// reportUnlinked tells of a holder or target that belongs to no opinion. No
// opinion is lost with it, so it is never an error.
func (in *input) reportUnlinked(doc *graph.Document, r *region) {
	if !r.linked && len(r.pieces) > 0 && in.OnProblem != nil {
		in.OnProblem(Problem{
			File: in.name, Line: in.line, ID: doc.ID, Role: roleOfLabel(r.label).String(), Kept: true,
			Message: fmt.Sprintf("the span %d:%d is linked to no expression, and is ignored", r.pieces[0].start, r.pieces[0].end),
		})
	}
}
