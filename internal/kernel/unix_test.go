//go:build linux || darwin

package kernel

import (
	"os"
	"runtime/debug"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// Guard values miss a read whose result is dropped; a forbidden page does not.
func TestNoAccessPastTheEnd(t *testing.T) {
	eachPath(t, func(f *fixture) {
		defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
		beforeForbiddenPage := func(rows, cols int) Matrix {
			end := roundUp(4*rows*cols, os.Getpagesize())
			pages, err := unix.Mmap(-1, 0, end+os.Getpagesize(), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
			if err == nil {
				f.Cleanup(func() { _ = unix.Munmap(pages) })
				err = unix.Mprotect(pages[end:], unix.PROT_NONE)
			}
			if err != nil {
				f.Fatal(err)
			}
			return MatrixOf(rows, cols, cast[float32](pages[end-4*rows*cols:end]))
		}
		for _, n := range []int{1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 33, 64, 67} {
			everyKernel(n, beforeForbiddenPage)()
		}
	})
}

func init() {
	now = func() time.Duration {
		var t unix.Timespec
		_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &t) // this clock always exists
		return time.Duration(t.Nano())
	}
}
