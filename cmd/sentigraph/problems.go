package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/internal/terminal"
)

// A problemLog prints the first problems of each kind, and counts the rest. It is
// safe for concurrent use.
type problemLog struct {
	out    io.Writer
	prefix string
	all    bool

	mutex  sync.Mutex
	counts map[string]int
}

const problemsShown = 10

func newWarningLog(cmd *cobra.Command) *problemLog {
	return &problemLog{out: cmd.ErrOrStderr(), prefix: "warning: "}
}

// warn says what became of the opinion too.
func (l *problemLog) warn(p data.Problem) { l.print(kindOf(p), p.Outcome) }

func (l *problemLog) add(problem error) {
	l.print(kindOf(problem), func() string { return advise(problem) })
}

func kindOf(problem error) string {
	switch p := problem.(type) {
	case data.Problem:
		if p.Kept {
			return "flaws in the " + p.Role
		}
		return "opinions dropped for the " + p.Role
	case *data.RecordError:
		return "records that cannot be read"
	}
	return "ids that are used again"
}

func (l *problemLog) print(kind string, message func() string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.counts == nil {
		l.counts = map[string]int{}
	}
	l.counts[kind]++
	if l.all || l.counts[kind] <= problemsShown {
		_, _ = fmt.Fprintln(l.out, l.prefix+terminal.Line(message())) // the results' own writing will fail too
	}
}

// finish says how many were not shown, and starts counting afresh.
func (l *problemLog) finish() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, kind := range slices.Sorted(maps.Keys(l.counts)) {
		if n := l.counts[kind]; n > problemsShown && !l.all {
			_, _ = fmt.Fprintf(l.out, "%s%s: %d in all, which sentigraph data check --all lists\n", l.prefix, kind, n)
		}
	}
	clear(l.counts)
}
