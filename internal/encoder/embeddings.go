package encoder

import (
	"encoding/binary"
	"fmt"
	"os"

	"github.com/sentigraph/sentigraph/internal/checksum"
	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/nn"
)

// embeddings is a transformer's first stage. Its word vectors, most of XLM-R's
// size, are read from the file as they are needed, so they take up no memory.
type embeddings struct {
	file            *os.File
	offset, rowSize int
	decode          func([]float32, []byte)
	rowSums         []byte        // the checksum of each word vector, from when the whole file was read
	remedy          string        // for a vector that no longer has it
	positions       kernel.Matrix // with the first segment's vector added
	norm            nn.LayerNorm
}

const rowSumSize = 4

func (c *checkpoint) embeddings() embeddings {
	words, err := c.tensors.Floats(c.prefix+wordEmbeddings, c.Vocabulary, c.Width)
	c.keep(err)
	positions := c.matrix("embeddings.position_embeddings.weight", c.Length, c.Width).RowRange(c.firstPosition(), c.Length)
	segment := c.matrix("embeddings.token_type_embeddings.weight", c.Segments, c.Width).Row(0)
	for i := range positions.Rows {
		kernel.Add(positions.Row(i), segment)
	}
	return embeddings{
		file: c.file, offset: words.Offset, rowSize: len(words.Bytes) / c.Vocabulary, decode: words.Decode,
		positions: positions, norm: c.layerNorm("embeddings"),
	}
}

func (e *embeddings) forward(p *nn.Pass, ids []int32, lengths []int) (nn.Tensor, error) {
	x, stored, row := p.Input(len(ids), e.positions.Cols), make([]byte, e.rowSize), 0
	for _, n := range lengths {
		for position := range n {
			if _, err := e.file.ReadAt(stored, int64(e.offset)+int64(ids[row])*int64(e.rowSize)); err != nil {
				return x, fmt.Errorf("read %s: %w", e.file.Name(), err)
			}
			if checksum.Short(stored) != binary.LittleEndian.Uint32(e.rowSums[rowSumSize*int(ids[row]):]) {
				return x, fmt.Errorf("the encoder's %s is damaged, or has changed: %s", e.file.Name(), e.remedy)
			}
			e.decode(x.Row(row), stored)
			kernel.Add(x.Row(row), e.positions.Row(position))
			row++
		}
	}
	return e.norm.Forward(p, x), nil
}
