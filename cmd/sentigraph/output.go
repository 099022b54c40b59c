package main

import (
	"cmp"
	"os"
	"slices"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
)

// checkOutputAgainst refuses an output that is the input or another file that a flag
// names, or that could not be written once the work is done.
func checkOutputAgainst(output, input string, o data.ReadOptions, others ...string) error {
	if output == "" || output == "-" {
		return nil
	}
	return cmp.Or(checkSpares(output, others...), data.CheckOutput(output, []string{input}, o), atomicfile.Check(output))
}

// checkSpares refuses an output that is one of the files. Names of no file are passed over.
func checkSpares(output string, files ...string) error {
	files = slices.DeleteFunc(slices.Clone(files), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || info.IsDir()
	})
	return data.CheckOutput(output, files, data.ReadOptions{})
}
