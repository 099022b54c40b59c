package tensorfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/nlpodyssey/safetensors"

	"github.com/sentigraph/sentigraph/internal/checksum"
)

// ChecksumTensor holds the checksum of its whole file, header included, as that is
// with zeros in the tensor's place.
const ChecksumTensor = "checksum"

// WriteWithChecksum is Write for a file that [File.Verify] is to check.
func (f *File) WriteWithChecksum(w io.Writer) error {
	var sum checksum.Sum
	f.PutBytes(ChecksumTensor, make([]byte, checksum.Size))
	if err := f.Write(&sum); err != nil {
		return err
	}
	f.PutBytes(ChecksumTensor, sum.Bytes())
	return f.Write(w)
}

// Verify returns the checksum of a parsed file. It fails if the file holds another
// one, or a number that is not finite.
func (f *File) Verify() (checksum.Sum, error) {
	stored, start := f.tensors[ChecksumTensor].Data(), f.offsets[ChecksumTensor]
	sum := checksum.Of(f.content[:start], make([]byte, min(len(stored), checksum.Size)), f.content[start+len(stored):])
	if f.Has(ChecksumTensor) && !bytes.Equal(stored, sum.Bytes()) {
		return sum, errors.New("its content does not match its checksum")
	}
	for _, name := range slices.Sorted(maps.Keys(f.tensors)) {
		if !isFinite(f.tensors[name]) {
			return sum, fmt.Errorf("the tensor %s has numbers that are not finite", name)
		}
	}
	return sum, nil
}

// isFinite looks for an exponent of all ones, in eight bytes at a time: adding one
// to such an exponent, and to no other, carries into the sign's bit.
func isFinite(t safetensors.TensorView) bool {
	var exponents, ones uint64
	switch t.DType() {
	case safetensors.F16:
		exponents, ones = 0x7c007c007c007c00, 0x0400040004000400
	case safetensors.F32:
		exponents, ones = 0x7f8000007f800000, 0x0080000000800000
	default:
		return true
	}
	var carries uint64
	data := t.Data()
	for ; len(data) >= 8; data = data[8:] {
		carries |= binary.LittleEndian.Uint64(data)&exponents + ones
	}
	var last [8]byte
	copy(last[:], data)
	carries |= binary.LittleEndian.Uint64(last[:])&exponents + ones
	return carries&^exponents == 0
}
