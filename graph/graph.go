// Package graph holds sentiment graphs: texts with their (holder, target,
// expression, polarity) opinions, and the encodings that models learn them in.
//
// Offsets are bytes of the text. File formats convert them at the edge.
package graph

import "encoding/json"

// A Document is a text and the opinions in it.
type Document struct {
	ID string
	// NumericID says that the ID was a JSON number, so that it is written as one.
	NumericID bool
	Text      string
	Opinions  []Opinion
	// Fields are the record's other keys or columns, in their order.
	Fields []Field
}

// A Field is a value that sentigraph carries from input to output unread.
type Field struct {
	Name  string
	Value json.RawMessage
}

// An Opinion says that Holder feels Polarity about Target, in the words of
// Expression. Holder and Target are empty where the text does not name them.
type Opinion struct {
	Holder, Target, Expression Span
	Polarity                   Polarity
	Intensity                  Intensity
	// Confidence is a model's probability, in (0, 1], that the opinion is right.
	// It is 0 for an opinion that came with none.
	Confidence float64
	// Fields are the opinion's other keys, in their order.
	Fields []Field
}

// A Role is the part that a span plays in an opinion.
type Role uint8

// The roles.
const (
	Holder Role = iota
	Target
	Expression
)

// Roles lists every role, in the order of their values.
var Roles = [...]Role{Holder, Target, Expression}

func (r Role) String() string {
	return [...]string{"holder", "target", "expression"}[r]
}

// Span returns the span that plays the role.
func (o *Opinion) Span(r Role) Span { return *o.span(r) }

// SetSpan replaces the span that plays the role.
func (o *Opinion) SetSpan(r Role, s Span) { *o.span(r) = s }

func (o *Opinion) span(r Role) *Span {
	switch r {
	case Holder:
		return &o.Holder
	case Target:
		return &o.Target
	default:
		return &o.Expression
	}
}

// Overlaps reports whether the two opinions meet in every role, whatever their
// polarities. An absent span meets only an absent one.
func (o *Opinion) Overlaps(other *Opinion) bool {
	for _, r := range Roles {
		a, b := o.Span(r), other.Span(r)
		if len(a)+len(b) > 0 && !a.Overlaps(b) {
			return false
		}
	}
	return true
}
