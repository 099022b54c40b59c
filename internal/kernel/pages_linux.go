package kernel

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages spares a large table most of its page faults, and its lookups most
// of their address translations. It is only advice, so a refusal does not matter.
func preferHugePages(floats []float32) {
	const hugePage = 2 << 20
	start := unsafe.Pointer(unsafe.SliceData(floats))
	if bytes := unsafe.Slice((*byte)(start), 4*len(floats)); len(bytes) >= 2*hugePage {
		_ = unix.Madvise(bytes[-uintptr(start)%uintptr(os.Getpagesize()):], unix.MADV_HUGEPAGE)
	}
}
