package encoder

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/edsrzf/mmap-go"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/cachedir"
	"github.com/sentigraph/sentigraph/internal/checksum"
	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/subword"
	"github.com/sentigraph/sentigraph/internal/tensorfile"
)

// A cache file holds a transformer's digest and checksums, compiled tokenizer and
// quantised maps, ready to be mapped into memory. It is a run of blocks, each on a
// cache line of its own after one that gives its length, and ends in the checksum of
// them all. It only saves time: where it cannot be read or written, or is damaged,
// the transformer is built from its checkpoint.
const (
	cacheVersion = 2 // raise it when the blocks or the way of quantising change
	cacheLine    = 64
)

// cachePath names the file after all that goes into it. It is empty if there is
// no folder for caches.
func (t *transformer) cachePath() string {
	sum := checksum.Of(fmt.Append(nil, cacheVersion, kernel.Int8Layout(), t.Config, t.architecture, calibration))
	for _, name := range fileNames {
		if info, err := os.Stat(t.files.Path(name)); err == nil {
			sum.Add(fmt.Appendln(nil, info.Size(), info.ModTime().UnixNano()))
		}
	}
	for _, param := range t.adapters {
		sum.Add(tensorfile.FloatBytes(param.Data))
	}
	return cachedir.Path(fmt.Sprintf("%s-%v.int8", filepath.Base(t.Name), sum))
}

func (t *transformer) saveCache(path string) {
	if path == "" || os.MkdirAll(filepath.Dir(path), 0o777) != nil {
		return
	}
	blocks := [][]byte{[]byte(t.digest), t.smallTensorsSum(), t.embeddings.rowSums, t.tokenizer.Bytes()}
	for _, l := range t.layers {
		for _, f := range l.linears {
			blocks = append(blocks, f.Weights.Bytes(), tensorfile.FloatBytes(f.Bias), tensorfile.FloatBytes(f.Centre), tensorfile.FloatBytes(f.Scale))
		}
	}
	_ = atomicfile.Write(path, func(w io.Writer) error {
		var sum checksum.Sum
		for _, block := range blocks {
			header := make([]byte, cacheLine)
			binary.LittleEndian.PutUint64(header, uint64(len(block)))
			for _, part := range [][]byte{header, block, make([]byte, padding(len(block)))} {
				sum.Add(part)
				if _, err := w.Write(part); err != nil {
					return err
				}
			}
		}
		_, err := w.Write(sum.Bytes())
		return err
	})
}

func padding(n int) int { return -n & (cacheLine - 1) }

// loadCache reports whether it could set the tokenizer and the maps from the file.
// Unless want is empty, they must be of an encoder with that digest.
func (t *transformer) loadCache(path, want string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	mapped, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return false
	}
	end := max(len(mapped)-checksum.Size, 0)
	if !bytes.Equal(checksum.Of(mapped[:end]).Bytes(), mapped[end:]) || !t.useBlocks(mapped[:end], want) {
		_ = mapped.Unmap()
		return false
	}
	runtime.AddCleanup(t, func(m mmap.MMap) { _ = m.Unmap() }, mapped)
	return true
}

func (t *transformer) useBlocks(rest []byte, want string) bool {
	whole := true
	next := func() []byte {
		if len(rest) < cacheLine || binary.LittleEndian.Uint64(rest) > uint64(len(rest)-cacheLine) {
			whole = false
			return nil
		}
		block := rest[cacheLine:][:binary.LittleEndian.Uint64(rest)]
		rest = rest[min(len(rest), cacheLine+len(block)+padding(len(block))):]
		return block
	}
	floats := func(n int) []float32 {
		values := make([]float32, n)
		whole = copy(tensorfile.FloatBytes(values), next()) == 4*n && whole
		return values
	}

	if t.digest = string(next()); checkDigest(t.files, t.digest, want) != nil || !bytes.Equal(next(), t.smallTensorsSum()) {
		return false
	}
	if t.embeddings.rowSums = next(); len(t.embeddings.rowSums) != rowSumSize*t.architecture.Vocabulary {
		return false
	}
	var err error
	if t.tokenizer, err = subword.FromBytes(next()); err != nil {
		return false
	}
	for i := range t.layers {
		for linear := range linearsPerLayer {
			inputs, outputs := t.layers[i].prunedShape(t.architecture, linear)
			weights, err := kernel.Int8WeightsFrom(next(), outputs, inputs)
			if err != nil {
				return false
			}
			t.layers[i].linears[linear] = &nn.Frozen{Weights: weights, Bias: floats(outputs), Centre: floats(inputs), Scale: floats(inputs)}
		}
	}
	return whole
}
