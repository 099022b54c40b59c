package main

import (
	"regexp"
	"slices"

	"github.com/sentigraph/sentigraph/graph"
)

// openSource matches the ids of texts from sources whose licences allow any use.
// The card of the open model gives each one's terms.
var openSource = regexp.MustCompile(`-(minibar|nsmc|prdect|muchocine|ibm|mobasa|wisesight|newsmtsc|ntrex|pud)-\d+$`)

func openOnly(docs []graph.Document) []graph.Document {
	return slices.DeleteFunc(slices.Clone(docs), func(d graph.Document) bool { return !openSource.MatchString(d.ID) })
}
