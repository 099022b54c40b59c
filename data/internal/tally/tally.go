// Package tally counts what a reader or a writer leaves out, so that it is said once.
package tally

import (
	"fmt"
	"slices"
	"strings"
)

// Counts keeps its kinds in the order in which they first came.
type Counts struct {
	kinds  []string
	counts []int
}

// Add counts one more of a kind.
func (c *Counts) Add(kind string) {
	i := slices.Index(c.kinds, kind)
	if i < 0 {
		i = len(c.kinds)
		c.kinds, c.counts = append(c.kinds, kind), append(c.counts, 0)
	}
	c.counts[i]++
}

// String lists the counts, as in "ids (20), holders (3)".
func (c *Counts) String() string {
	parts := make([]string, len(c.kinds))
	for i, kind := range c.kinds {
		parts[i] = fmt.Sprintf("%s (%d)", kind, c.counts[i])
	}
	return strings.Join(parts, ", ")
}
