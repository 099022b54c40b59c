package nn

import (
	"math"
	"runtime"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// Embedding is a table of vectors, looked up in bags.
type Embedding struct{ table *Param }

// NewEmbedding adds a table of size vectors to s.
func NewEmbedding(s *Params, name string, size, width int) Embedding {
	// A small start keeps the rows that training seldom meets from being noise.
	const spread = 0.05
	return Embedding{s.add(name, size, width, table, spread)}
}

// Forward returns a row for each bag: the sum of its vectors over the square
// root of their number. The bags lie end to end in ids; bag i ends at ends[i].
func (e Embedding) Forward(p *Pass, ids []int32, ends []int) Tensor {
	y := p.output(len(ends), e.table.Cols, p.Training())
	clear(y.Data)
	eachID := func(visit func(bag int, id int32, weight float32)) {
		const fetchAhead = 64
		start, fetched := 0, 0
		for bag, end := range ends {
			for ; fetched < end; fetched += fetchAhead {
				e.fetch(ids[fetched:min(fetched+fetchAhead, len(ids))])
			}
			weight := float32(1 / math.Sqrt(float64(end-start)))
			for _, id := range ids[start:end] {
				visit(bag, id, weight)
			}
			start = end
		}
	}
	eachID(func(bag int, id int32, weight float32) {
		kernel.AddScaled(y.Row(bag), weight, e.table.Row(int(id)))
	})
	if y.Tracked() {
		p.record(func() {
			eachID(func(bag int, id int32, weight float32) {
				kernel.AddScaled(p.gradients[e.table.index].tableRow(id), weight, y.Grad.Row(bag))
			})
		})
	}
	return y
}

// fetch brings rows into the processor's cache. In a loop this short, it waits for many at once.
func (e Embedding) fetch(ids []int32) {
	var bits uint32
	for _, id := range ids {
		row := e.table.Row(int(id))
		for i := 0; i < len(row); i += cacheLineFloats {
			bits |= math.Float32bits(row[i])
		}
	}
	runtime.KeepAlive(bits)
}
