package nn

import "github.com/sentigraph/sentigraph/internal/kernel"

const (
	blockFloats     = 1 << 20
	cacheLineFloats = 16
)

// An arena hands out floats from blocks that it keeps, so that a warm pass
// leaves the garbage collector nothing to do.
type arena struct {
	blocks [][]float32
	position
}

type position struct{ block, used int }

// take returns n floats with undefined values.
func (a *arena) take(n int) []float32 {
	if a.used > 0 && a.used+n > len(a.blocks[a.block]) {
		a.position = position{block: a.block + 1}
	}
	if a.block == len(a.blocks) {
		a.blocks = append(a.blocks, nil)
	}
	if a.used == 0 && len(a.blocks[a.block]) < max(n, 1) {
		a.blocks[a.block] = kernel.NewMatrix(n/blockFloats+1, blockFloats).Data
	}
	floats := a.blocks[a.block][a.used : a.used+n : a.used+n]
	a.used += (n + cacheLineFloats - 1) / cacheLineFloats * cacheLineFloats
	return floats
}
