// Package choose decides, for tables and JSON alike, which fields hold the texts and
// the ids. It looks at the names and the values of a file's first 1,000 records.
//
// The text is the field "text", in any case. Or else it is the one with a usual name that
// does not hold numbers; a developer's or an owner's reply gives way to the review. Or else
// it is the only one with varied words, and not a constant or over 95% empty. Where two are
// plausible, such as a usual name with single words beside sentences, the error lists them.
package choose

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/internal/option"
)

// A Choice is the fields to read.
type Choice struct {
	Texts []*Field
	// ID is nil if the records have none.
	ID *Field
	// Named says that the user or a usual name picked the texts, not their values alone.
	Named bool
}

// ErrAmbiguous says that the texts could be in more than one field.
var ErrAmbiguous = errors.New("cannot tell which field is the text")

// Choose returns the fields that the options name or, failing that, the obvious ones.
func (s *Sample) Choose(o source.Options) (c Choice, err error) {
	if o.IDField == "" {
		c.ID = cmp.Or(s.Find(source.IDKey), s.Find("id"))
	} else if c.ID = s.Find(o.IDField); c.ID == nil {
		return c, NoField(namesOf(s.Fields), o.IDField, "Read.IDField")
	}
	for _, name := range o.TextFields {
		if f := s.Find(name); f == nil {
			return c, NoField(namesOf(s.Fields), name, "Read.TextField")
		} else if !slices.Contains(c.Texts, f) {
			c.Texts, c.Named = append(c.Texts, f), true
		}
	}
	switch found := s.plausibleTexts(c.ID); {
	case c.Named:
	case len(found) == 0:
		err = option.Errorf("Read.TextField", "no field seems to hold texts: %s", ListFields(namesOf(s.Fields)))
	case len(found) > 1:
		err = option.Errorf("Read.TextField", "%w: %s", ErrAmbiguous, ListFields(namesOf(found)))
	default:
		c.Texts, c.Named = found, found[0].hasTextName()
	}
	return c, err
}

// NoField returns the error for a name that an option gives and that is not among names.
func NoField(names []string, name, optionName string) error {
	return option.Errorf(optionName, "no field %q for option %s: %s", name, optionName, ListFields(names))
}

// Find returns the field that a user means by a name, or nil.
func (s *Sample) Find(name string) *Field {
	found := where(s.Fields, func(f *Field) bool { return f.Alias != "" && Spells(f.Alias, name) })
	if len(found) > 1 { // two questions have that wording
		found = nil
	}
	spelt := where(s.Fields, func(f *Field) bool { return Spells(f.Name, name) })
	return cmp.Or(s.byName[name], cmp.Or(spelt...), cmp.Or(found...))
}

func (s *Sample) plausibleTexts(id *Field) []*Field {
	fields := where(s.Fields, func(f *Field) bool { return f != id && !f.Unnamed })
	prose := where(fields, (*Field).holdsProse)
	// Our own files have "text" whatever it holds.
	if text := s.Find(source.TextKey); text != nil && (!text.HoldsNumbers() || len(prose) == 0 || s.Find(source.OpinionsKey) != nil) {
		return []*Field{text}
	}

	named := where(fields, (*Field).hasTextName)
	if usable := where(named, func(f *Field) bool { return !f.HoldsNumbers() }); len(usable) > 0 {
		usable = prefer(usable, func(f *Field) bool { return len(f.Path) == 1 })
		usable = prefer(usable, func(f *Field) bool { return !isReplyName(f.Name) })
		usable = prefer(usable, func(f *Field) bool { return f.filled > 0 && !f.isConstant() })
		if len(usable) > 1 {
			return usable
		}
		return where(fields, func(f *Field) bool { return f == usable[0] || f.outdoes(usable[0]) })
	}

	const nearlyEmpty = 20 // records for each value
	wordy := where(fields, func(f *Field) bool { return f.HoldsWords() && !f.isConstant() && nearlyEmpty*f.filled >= s.Records })
	switch {
	case len(prose) > 0:
		return where(wordy, (*Field).HoldsPhrases)
	case len(wordy) > 0: // a column of ratings called "review" does not make the hotel's name a text
		return append(named, wordy...)
	case len(fields) == 1 && fields[0].filled == 0: // nobody has answered yet
		return fields
	}
	// A review may be "10/10", but "comments" with numbers is a count.
	return where(named, func(f *Field) bool { return f.wordy > 0 || s.Records == 1 && !strings.HasSuffix(f.Name, "s") })
}

func (f *Field) hasTextName() bool { return IsTextName(f.Path[len(f.Path)-1]) }

// outdoes reports whether f's values put in doubt a field with a usual name: f has
// prose where that has one value, single words, or a fifth as many.
func (f *Field) outdoes(named *Field) bool {
	isPoor := named.isConstant() || !named.HoldsPhrases() || 5*named.filled < f.filled
	return isPoor && f.holdsProse() && f.filled > 1 && !isReplyName(f.Name)
}

func where(fields []*Field, test func(*Field) bool) []*Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f *Field) bool { return !test(f) })
}

// prefer returns the fields that pass the test, or all if none does.
func prefer(fields []*Field, test func(*Field) bool) []*Field {
	if passed := where(fields, test); len(passed) > 0 {
		return passed
	}
	return fields
}

func namesOf(fields []*Field) (names []string) {
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return names
}
