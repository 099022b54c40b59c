// Package option has the error by which the other packages say which of their
// options a fault concerns, so that a program can advise its users in its own terms.
package option

import "fmt"

// An Error is a fault that another value of an option may mend.
type Error struct {
	// Name is the option's field, such as "MinConfidence". Those of data.ReadOptions
	// start with "Read.". A message that names the option has "option " before it.
	Name string
	Err  error
}

// Errorf returns an [*Error] for the named option. It formats as [fmt.Errorf] does.
func Errorf(name, format string, args ...any) error {
	return &Error{Name: name, Err: fmt.Errorf(format, args...)}
}

func (e *Error) Error() string { return e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }
