package jsonrecord

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/data/internal/choose"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// A Dialect is another program's way to put opinions in a JSON record.
type Dialect interface {
	// Open returns the fields of the record that an object holds, or nil if the
	// object is not in the dialect.
	Open(file *source.File, members []graph.Field) ([]graph.Field, error)
	// AddOpinions adds the object's opinions to doc. It may return a [Skip].
	AddOpinions(b *source.Builder, doc *graph.Document, members []graph.Field) error
}

// A Skip says that a record is left out. It names such records, in the plural.
type Skip string

func (s Skip) Error() string { return string(s) }

// A Reader makes documents of JSON objects. It holds the first ones back, until it
// has chosen their fields.
type Reader struct {
	// Prepare, if set, changes each object's members before they are looked at.
	Prepare func([]graph.Field) []graph.Field

	file     *source.File
	dialects []Dialect
	paused   func() bool
	started  bool
	array    string // the key of the records, if the file's objects wrap them

	sample    choose.Sample
	held      []heldRecord
	heldBytes int
	// innerArray is the path of an array of objects in the first record.
	innerArray string
	choice     *choose.Choice

	build    source.Builder
	parser   rawjson.Parser
	opinions opinionReader
	object   []graph.Field
}

type heldRecord struct {
	line int
	raw  []byte
}

// NewReader returns a Reader that emits to file.
func NewReader(file *source.File, dialects ...Dialect) *Reader {
	r := &Reader{file: file, dialects: dialects, paused: file.Paused, build: source.Builder{File: file}}
	r.opinions.build = &r.build
	return r
}

// Add takes the next record.
func (r *Reader) Add(raw []byte) error {
	r.started = true
	if r.choice != nil {
		return r.emit(raw)
	}
	r.held = append(r.held, heldRecord{r.file.Line, bytes.Clone(raw)})
	r.heldBytes += len(raw)
	if _, fields, err := r.parse(raw); err == nil {
		r.sample.Records++
		r.observe(nil, fields)
	}
	if r.sample.Records == 0 || r.sample.Records >= choose.SampleRecords || r.heldBytes >= choose.SampleBytes {
		return r.release()
	}
	if r.paused() {
		if choice, err := r.sample.Choose(r.file.Options); err == nil && choice.IsSettled() {
			return r.release()
		}
	}
	return nil
}

// End hands over the records that are still held, then returns the error, if any,
// that ended the file.
func (r *Reader) End(err error) error {
	if errors.Is(err, source.ErrStopped) {
		return err
	}
	line := r.file.Line
	released := r.release()
	if err == nil || errors.Is(released, source.ErrStopped) {
		return released
	}
	r.file.Line = line
	return err
}

// observe adds a record's fields to the sample, and those of the objects inside it.
func (r *Reader) observe(path []string, fields []graph.Field) {
	const deepest = 5
	for _, field := range fields {
		path := append(slices.Clip(path), field.Name)
		switch value := field.Value; {
		case rawjson.IsString(value) || rawjson.IsNull(value):
			r.sample.Field(path...).Add(rawjson.Text(value))
		case rawjson.IsObject(value) && len(path) < deepest:
			inner, _ := r.parser.Members(nil, value) // one with too many keys holds no text
			r.observe(path, inner)
		default:
			r.sample.Field(path...).AddOther()
			if r.sample.Records == 1 && rawjson.FirstKind(value) == '{' {
				r.innerArray = strings.Join(path, ".")
			}
		}
	}
}

// release chooses the fields and emits what is held. Bad records that come before
// any good one need no choice.
func (r *Reader) release() error {
	held := r.held
	r.held, r.heldBytes = nil, 0
	if r.sample.Records > 0 && len(held) > 0 {
		r.file.Line = held[0].line
		choice, err := r.sample.Choose(r.file.Options)
		if r.sample.Records == 1 && r.innerArray != "" && len(r.file.TextFields) == 0 && (err != nil || !choice.Named) {
			return option.Errorf("Read.TextField", "the records seem to be inside %.60q, and not at the top of the file", r.innerArray)
		}
		if r.sample.Records == 1 && len(r.file.TextFields) == 0 && !choice.Named && slices.ContainsFunc(r.sample.Fields, hasRowNumber) {
			return errors.New(`this seems to be a data frame with its row numbers as keys: in pandas, write it with orient="records"`)
		}
		if err != nil {
			return err
		}
		choice.Describe(&r.file.Layout)
		r.choice = &choice
	}
	for _, record := range held {
		r.file.Line = record.line
		if err := r.emit(record.raw); err != nil {
			return err
		}
	}
	return nil
}

func hasRowNumber(f *choose.Field) bool {
	return len(f.Path) == 2 && slices.ContainsFunc(f.Path, choose.IsNumeral)
}

// parse sets r.object, and returns the record's fields: the same, unless a dialect
// keeps them elsewhere.
func (r *Reader) parse(raw []byte) (Dialect, []graph.Field, error) {
	if !r.file.Trusted && r.parser.HasMoreItems(raw, source.MaxItems) {
		return nil, nil, source.ErrTooMany
	}
	members, err := r.parser.Members(r.object[:0], raw)
	if err != nil {
		if !utf8.Valid(raw) {
			err = textfile.ErrNotText
		}
		return nil, nil, err
	}
	if r.Prepare != nil {
		members = r.Prepare(members)
	}
	r.object = members
	return r.open(members)
}

func (r *Reader) open(members []graph.Field) (Dialect, []graph.Field, error) {
	for _, dialect := range r.dialects {
		if fields, err := dialect.Open(r.file, members); fields != nil || err != nil {
			return dialect, fields, err
		}
	}
	return nil, members, nil
}
