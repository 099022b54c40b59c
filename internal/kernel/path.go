package kernel

import (
	"os"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C gen . ..

// A path is one implementation of all the kernels.
type path uint8

const (
	portable path = iota
	avx2
	avx512
	neon
)

var paths = [...]struct {
	name        string
	lanes, tile int // columns in a vector and in a product's tile
}{
	portable: {name: "portable"},
	avx2:     {"avx2", 8, 16},
	avx512:   {"avx512", 16, 64},
	neon:     {"neon", 4, 16},
}

// active is read by the assembly too. Packed operands belong to the path that
// made them.
var active = choosePath(supportedPaths(), os.Getenv("SENTIGRAPH_KERNEL"))

// Path names the code in use: "avx512", "avx2", "neon" or "portable". It is the
// fastest that the CPU has, unless the variable SENTIGRAPH_KERNEL names another.
func Path() string { return paths[active].name }

// supportedPaths lists the slowest first.
func supportedPaths() []path {
	supported := []path{portable}
	// Every CPU with AVX2 and FMA has F16C, which package cpu does not report.
	if x := &cpu.X86; haveAsm && x.HasAVX2 && x.HasFMA {
		supported = append(supported, avx2)
		if x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512VL && x.HasAVX512VNNI && x.HasBMI2 {
			supported = append(supported, avx512)
		}
	}
	if haveAsm && cpu.ARM64.HasASIMDDP {
		supported = append(supported, neon)
	}
	return supported
}

func choosePath(supported []path, limit string) path {
	for _, p := range supported {
		if paths[p].name == limit {
			return p
		}
	}
	return supported[len(supported)-1]
}
