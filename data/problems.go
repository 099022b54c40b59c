package data

import (
	"fmt"

	"github.com/sentigraph/sentigraph/graph"
)

// fault notes why the opinion being read cannot be represented.
func (in *input) fault(role, format string, args ...any) {
	in.problems = append(in.problems, Problem{Role: role, Message: fmt.Sprintf(format, args...)})
}

// doubt notes a flaw that the opinion being read can be kept with.
func (in *input) doubt(role, format string, args ...any) {
	in.fault(role, format, args...)
	in.problems[len(in.problems)-1].Kept = true
}

// addOpinion ends the opinion being read: it reports its problems, and adds it
// to doc if they allow. An error rejects the record.
func (in *input) addOpinion(doc *graph.Document, opinion graph.Opinion) error {
	if len(opinion.Expression) == 0 && len(in.problems) == 0 {
		// The task's scorer counts such an opinion, though it can match nothing.
		in.doubt(graph.Expression.String(), "it is missing")
	}
	problems := in.problems
	in.problems = in.problems[:0]
	keep := true
	for _, p := range problems {
		keep = keep && p.Kept && !in.Strict
	}
	for _, p := range problems {
		p.File, p.Line, p.ID = in.name, in.line, doc.ID
		isCause := !p.Kept || in.Strict
		p.Kept = keep
		if in.OnProblem != nil {
			in.OnProblem(p)
		} else if isCause {
			return p
		}
	}
	if keep {
		for _, role := range graph.Roles {
			opinion.Span(role).Sort()
		}
		doc.Opinions = append(doc.Opinions, opinion)
	}
	return nil
}

// addFragment adds the code points [start, end) of the record's text to a role,
// and checks them against the text that the file quotes for them, if any.
func (in *input) addFragment(opinion *graph.Opinion, role graph.Role, start, end int, quote string) {
	text, count := in.offsets.text, in.offsets.count()
	switch {
	case start < 0 || start >= end:
		in.fault(role.String(), "the span %d:%d does not run forwards from 0 or later", start, end)
		return
	case end > count && start < count && text[in.offsets.toByte(start):] == quote:
		in.doubt(role.String(), "the span %d:%d ends after its text %.60q, at the end of the record", start, end, quote)
		end = count
	case end > count:
		in.fault(role.String(), "the span %d:%d is outside the text of %d characters", start, end, count)
		return
	}
	fragment := graph.Fragment{Start: in.offsets.toByte(start), End: in.offsets.toByte(end)}
	if found := text[fragment.Start:fragment.End]; quote != "" && found != quote {
		in.doubt(role.String(), "the text at %d:%d is %.60q, not %.60q", start, end, found, quote)
	}
	opinion.SetSpan(role, append(opinion.Span(role), fragment))
}

func (in *input) polarity(name string) graph.Polarity {
	polarity, err := graph.ParsePolarity(name)
	if err != nil {
		in.fault("polarity", "%v", err)
	}
	return polarity
}

func (in *input) intensity(name string) graph.Intensity {
	intensity, err := graph.ParseIntensity(name)
	if err != nil {
		in.doubt("intensity", "%v", err)
	}
	return intensity
}
