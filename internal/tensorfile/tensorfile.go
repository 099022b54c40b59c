// Package tensorfile reads and writes matrices and bytes as safetensors.
package tensorfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"unsafe"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// A File is a set of named tensors, and strings about them.
type File struct {
	Metadata map[string]string
	tensors  map[string]safetensors.TensorView
	// A parsed file has its content, and its tensors' offsets in that.
	content []byte
	offsets map[string]int
}

// New returns an empty file.
func New() *File {
	return &File{Metadata: map[string]string{}, tensors: map[string]safetensors.TensorView{}}
}

// ErrMalformed is the cause of the errors of [Parse].
var ErrMalformed = errors.New("it is cut short, or is not a safetensors file")

// Parse reads a file whose tensors stay in content.
func Parse(content []byte) (*File, error) {
	headerSize, header, err := safetensors.ReadMetadata(content)
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrMalformed, err)
	}
	parsed, err := safetensors.Deserialize(content)
	if err != nil {
		return nil, err
	}
	f := New()
	if header.Metadata() != nil {
		f.Metadata = header.Metadata()
	}
	f.content, f.offsets = content, map[string]int{}
	for name, info := range header.Tensors() {
		f.offsets[name] = 8 + int(headerSize+info.DataOffsets[0])
	}
	for _, t := range parsed.Tensors() {
		f.tensors[t.Name] = t.TensorView
	}
	return f, nil
}

// Write writes the file. The same contents give the same bytes.
func (f *File) Write(w io.Writer) error {
	return safetensors.SerializeToWriter(f.tensors, f.Metadata, w)
}

// Has reports whether the file holds a tensor.
func (f *File) Has(name string) bool {
	_, ok := f.tensors[name]
	return ok
}

// Delete removes a tensor, if the file holds it.
func (f *File) Delete(name string) { delete(f.tensors, name) }

func (f *File) put(name string, kind safetensors.DType, data []byte, shape ...uint64) {
	view, err := safetensors.NewTensorView(kind, shape, data)
	if err != nil {
		panic(err) // the callers derive the shape from the data
	}
	f.tensors[name] = view
}

// PutBytes adds a tensor of bytes, without copying them.
func (f *File) PutBytes(name string, data []byte) {
	f.put(name, safetensors.U8, data, uint64(len(data)))
}

// PutFloat32 adds a contiguous matrix, without copying it.
func (f *File) PutFloat32(name string, m kernel.Matrix) {
	f.put(name, safetensors.F32, FloatBytes(m.Data), uint64(m.Rows), uint64(m.Cols))
}

// PutFloat16 adds a contiguous matrix, rounded to 16 bits.
func (f *File) PutFloat16(name string, m kernel.Matrix) {
	data := make([]byte, 0, 2*len(m.Data))
	for _, value := range m.Data {
		data = binary.LittleEndian.AppendUint16(data, float16.Fromfloat32(value).Bits())
	}
	f.put(name, safetensors.F16, data, uint64(m.Rows), uint64(m.Cols))
}

// Bytes returns a tensor's bytes, without copying them.
func (f *File) Bytes(name string) ([]byte, error) {
	if !f.Has(name) {
		return nil, fmt.Errorf("the tensor %s is missing", name)
	}
	return f.tensors[name].Data(), nil
}

// Floats is a tensor of real numbers, not yet converted.
type Floats struct {
	Bytes  []byte
	Offset int // of Bytes in the file
	Decode func(dst []float32, src []byte)
}

// Floats returns a tensor that must be rows x cols, or cols long if rows is 1.
func (f *File) Floats(name string, rows, cols int) (Floats, error) {
	data, err := f.Bytes(name)
	if err != nil {
		return Floats{}, err
	}
	t, want := f.tensors[name], []uint64{uint64(rows), uint64(cols)}
	if !slices.Equal(t.Shape(), want) && (rows != 1 || !slices.Equal(t.Shape(), want[1:])) {
		return Floats{}, fmt.Errorf("the tensor %s has shape %v, not %v", name, t.Shape(), want)
	}
	switch t.DType() {
	case safetensors.F32:
		return Floats{data, f.offsets[name], func(dst []float32, src []byte) { copy(FloatBytes(dst), src) }}, nil
	case safetensors.F16:
		return Floats{data, f.offsets[name], kernel.FromFloat16}, nil
	case safetensors.BF16:
		return Floats{data, f.offsets[name], fromBFloat16}, nil
	}
	return Floats{}, fmt.Errorf("the tensor %s holds %v, not F32, F16 or BF16", name, t.DType())
}

// Fill copies a tensor into a contiguous matrix of its shape.
func (f *File) Fill(name string, m kernel.Matrix) error {
	t, err := f.Floats(name, m.Rows, m.Cols)
	if err == nil {
		t.Decode(m.Data, t.Bytes)
	}
	return err
}

func fromBFloat16(dst []float32, src []byte) {
	for i := range dst {
		dst[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(src[2*i:])) << 16)
	}
}

// FloatBytes views floats as bytes. Safetensors is little-endian, like amd64 and arm64.
func FloatBytes(floats []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(floats))), 4*len(floats))
}
