// Package parallel spreads a loop over goroutines.
package parallel

import (
	"cmp"
	"sync"
	"sync/atomic"
)

// For calls job with each of 0 to n-1, on up to workers goroutines, the caller's
// among them, and returns when all are done.
func For(workers, n int, job func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			job(i)
		}
	}
	var group sync.WaitGroup
	for range min(workers, n) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
}

// Try is For for jobs that can fail. It runs them all, and returns the error of
// the lowest-numbered that failed, whatever their timing.
func Try(workers, n int, job func(i int) error) error {
	failures := make([]error, n)
	For(workers, n, func(i int) { failures[i] = job(i) })
	return cmp.Or(failures...)
}
