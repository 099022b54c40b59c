package data

import (
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// MaxRecordSize is the most bytes that one record may take up in a file. A record may
// also have 16,384 columns or keys and 1,000,000 opinions or other items, and JSON may
// nest 10,000 deep.
const MaxRecordSize = source.MaxRecordSize

// The causes of errors that a caller may test for.
var (
	// ErrTooLarge, ErrTooWide and ErrTooMany are for a record past the limit of
	// bytes, columns and items.
	ErrTooLarge = source.ErrTooLarge
	ErrTooWide  = source.ErrTooWide
	ErrTooMany  = source.ErrTooMany
	// ErrNotText is for bytes in the wrong encoding.
	ErrNotText = textfile.ErrNotText
	// ErrOverwrite is for an output that is also an input.
	ErrOverwrite = atomicfile.ErrOverwrite
)

// A Problem is a bad span or label in one opinion, and an error. It has the File, the
// Line, the record's ID, the Role, a Message, and whether the opinion is Kept.
type Problem = source.Problem

// A RecordError is one record that cannot be read, with its File, Line, position
// (Record), Raw bytes and cause (Err). If the consumer keeps ranging, reading goes on
// with the next; any other error ends the stream. Streams yield it as a *RecordError.
type RecordError = source.RecordError

// An OptionError is a fault that another value of an option may mend. Its Name is the
// option's field, such as "MinConfidence" or "Read.TextField". Every package of this
// module reports such faults as a *OptionError, so that a program can advise its users.
type OptionError = option.Error

// A Layout is what was chosen to read of a File: its Format, Delimiter, Sheet,
// TextFields and IDField, and what was Skipped. Its String says so in one line.
type Layout = source.Layout
