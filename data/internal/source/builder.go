package source

import (
	"fmt"
	"strconv"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/graph"
)

// A Builder makes the documents of one reader, a record at a time.
type Builder struct {
	File *File
	// Offsets index the text of the record being read.
	Offsets codepoint.Index

	problems []Problem // of the opinion being read
	opinions int       // of the record, dropped ones too
	locator  *graph.Locator
}

// Start begins the next record, with its position for an id.
func (b *Builder) Start(text string) graph.Document {
	b.Offsets.Reset(text)
	b.problems, b.opinions, b.locator = b.problems[:0], 0, nil
	id := strconv.Itoa(b.File.Position())
	if b.File.Label != "" {
		id = b.File.Label + ":" + id
	}
	return graph.Document{ID: id, Text: text}
}

// Locator returns one for the record's text. If the record is too large to search,
// it notes that as a fault of the role, and returns nil.
func (b *Builder) Locator(role graph.Role) *graph.Locator {
	const mostBytes, mostOpinions = 64 << 10, 1000
	if len(b.Offsets.Text) > mostBytes || b.opinions >= mostOpinions {
		b.Fault(role.String(), "words need offsets in a text of over 64 KiB or %d opinions", mostOpinions)
		return nil
	}
	if b.locator == nil {
		b.locator = graph.NewLocator(b.Offsets.Text)
	}
	return b.locator
}

// Fault notes why the opinion being read cannot be represented.
func (b *Builder) Fault(role, format string, args ...any) {
	b.note(role, false, format, args)
}

// Doubt notes a flaw that the opinion being read can be kept with.
func (b *Builder) Doubt(role, format string, args ...any) {
	b.note(role, true, format, args)
}

// note keeps an opinion's first problems, and the first that costs it its place.
func (b *Builder) note(role string, kept bool, format string, args []any) {
	const most = 10
	if n := len(b.problems); n < most || !kept && b.problems[n-1].Kept {
		b.problems = append(b.problems, Problem{Role: role, Message: fmt.Sprintf(format, args...), Kept: kept})
	}
}

// Problems counts those of the opinion being read.
func (b *Builder) Problems() int { return len(b.problems) }

// AddOpinion ends the opinion being read: it reports its problems, and adds it
// to doc if they allow. An error rejects the record.
func (b *Builder) AddOpinion(doc *graph.Document, opinion graph.Opinion) error {
	b.opinions++
	if b.opinions > MaxItems && !b.File.Trusted {
		return ErrTooMany
	}
	if len(opinion.Expression) == 0 && len(b.problems) == 0 {
		// The task's scorer counts such an opinion, though it can match nothing.
		b.Doubt(graph.Expression.String(), "it is missing")
	}
	problems := b.problems
	b.problems = b.problems[:0]
	keep := true
	for _, p := range problems {
		keep = keep && p.Kept && !b.File.Strict
	}
	for _, p := range problems {
		p.File, p.Line, p.ID = b.File.Name, b.File.Line, doc.ID
		isCause := !p.Kept || b.File.Strict
		p.Kept = keep
		if b.File.OnProblem != nil {
			b.File.OnProblem(p)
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

// AddFragment adds the code points [start, end) of the record's text to a role, and
// checks them against the text that the file quotes for them, if any. Offsets that have
// that text only when they are counted in another way are converted.
func (b *Builder) AddFragment(opinion *graph.Opinion, role graph.Role, start, end int, quote string) {
	text, count := b.Offsets.Text, b.Offsets.Count()
	if quote != "" && !codepoint.Same(b.Offsets.Slice(start, end), quote) {
		start, end = b.recount(start, end, quote)
	}
	switch {
	case start < 0 || start >= end:
		b.Fault(role.String(), "the span %d:%d does not run forwards from 0 or later", start, end)
		return
	case end > count && start < count && text[b.Offsets.ToByte(start):] == quote:
		b.Doubt(role.String(), "the span %d:%d ends after its text %.60q, at the end of the record", start, end, quote)
		end = count
	case end > count:
		b.Fault(role.String(), "the span %d:%d is outside the text of %d characters", start, end, count)
		return
	}
	fragment := graph.Fragment{Start: b.Offsets.ToByte(start), End: b.Offsets.ToByte(end)}
	if found := text[fragment.Start:fragment.End]; quote != "" && !codepoint.Same(found, quote) {
		b.Doubt(role.String(), "the text at %d:%d is %.60q, not %.60q", start, end, found, quote)
	}
	opinion.SetSpan(role, append(opinion.Span(role), fragment))
}

func (b *Builder) recount(start, end int, quote string) (int, int) {
	for _, c := range b.Offsets.Countings() {
		if from, to := c.Convert(start), c.Convert(end); codepoint.Same(b.Offsets.Slice(from, to), quote) {
			b.File.Notes.Add("spans moved to their quoted words, since their offsets count emoji, accents or line ends in another way")
			return from, to
		}
	}
	return start, end
}

// Polarity reads the polarity of the opinion being read.
func (b *Builder) Polarity(name string) graph.Polarity {
	polarity, err := graph.ParsePolarity(name)
	if err != nil {
		b.Fault("polarity", "%v", err)
	}
	return polarity
}

// Intensity reads its intensity.
func (b *Builder) Intensity(name string) graph.Intensity {
	intensity, err := graph.ParseIntensity(name)
	if err != nil {
		b.Doubt("intensity", "%v", err)
	}
	return intensity
}

// Confidence reads its confidence, which may be empty.
func (b *Builder) Confidence(number string) float64 {
	if number == "" {
		return 0
	}
	confidence, err := strconv.ParseFloat(number, 64)
	if err != nil || !IsProbability(confidence) {
		b.Doubt("confidence", "%.40q is not a number from 0 to 1", number)
		return 0
	}
	return confidence
}

// IsProbability is false of NaN too.
func IsProbability(p float64) bool { return p >= 0 && p <= 1 }
