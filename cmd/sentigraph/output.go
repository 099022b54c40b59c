package main

import (
	"cmp"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
)

// checkOutputAgainst refuses an output that is the input or another file that a flag
// names, or that could not be written once the work is done.
func checkOutputAgainst(output, input string, o data.ReadOptions, others ...string) error {
	if output == "" || output == "-" {
		return nil
	}
	return cmp.Or(atomicfile.CheckNotInput(output, others...), data.CheckOutput(output, []string{input}, o), atomicfile.Check(output))
}
