package source

import "fmt"

// A Problem is a bad span or label in one opinion.
type Problem struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"` // from 1; 0 in a format without lines
	ID   string `json:"id"`
	// Role is holder, target, expression, polarity, intensity or confidence.
	Role    string `json:"role"`
	Message string `json:"message"`
	// Kept says that the opinion stays in its document, as one does whose offsets
	// are valid although its text disagrees with them.
	Kept bool `json:"kept"`
}

func (p Problem) Error() string {
	return fmt.Sprintf("%s: id %q: %s: %s", Place(p.File, p.Line, 0), p.ID, p.Role, p.Message)
}

// Outcome is the error's message, and what became of the opinion.
func (p Problem) Outcome() string {
	if p.Kept {
		return p.Error()
	}
	return p.Error() + "; the opinion is dropped"
}

// A RecordError is one record that cannot be read. If the consumer keeps
// ranging, reading goes on with the next; any other error ends the stream.
// Streams yield it as a *RecordError.
type RecordError struct {
	File   string
	Line   int    // from 1; 0 in a format without lines
	Record int    // the position among the file's records, from 1
	Raw    []byte // the record as the file has it, without the last line end
	Err    error
}

func (e *RecordError) Error() string {
	if problem, ok := e.Err.(Problem); ok {
		return problem.Error()
	}
	return fmt.Sprintf("%s: %v", Place(e.File, e.Line, e.Record), e.Err)
}

func (e *RecordError) Unwrap() error { return e.Err }

// Place names a line of a file or, failing that, a record.
func Place(file string, line, record int) string {
	switch {
	case line > 0:
		return fmt.Sprintf("%s: line %d", file, line)
	case record > 0:
		return fmt.Sprintf("%s: record %d", file, record)
	}
	return file
}
