package tensorfile

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// handMade is a file spelled from the safetensors specification: 1 and -2 in each type.
func handMade() []byte {
	const header = `{"__metadata__":{"k":"v"},` +
		`"f32":{"dtype":"F32","shape":[2],"data_offsets":[0,8]},"f16":{"dtype":"F16","shape":[1,2],"data_offsets":[8,12]},` +
		`"bf16":{"dtype":"BF16","shape":[2],"data_offsets":[12,16]},"u8":{"dtype":"U8","shape":[2],"data_offsets":[16,18]}}`
	const content = "\x00\x00\x80\x3f\x00\x00\x00\xc0" + "\x00\x3c\x00\xc0" + "\x80\x3f\x00\xc0" + "ab"
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header+content...)
}

func TestParse(t *testing.T) {
	content := handMade()
	f, err := Parse(content)
	if err != nil || f.Metadata["k"] != "v" {
		t.Fatal(f, err)
	}
	for _, name := range []string{"f32", "f16", "bf16"} {
		m := kernel.NewMatrix(1, 2)
		stored, _ := f.Floats(name, 1, 2)
		if err := f.Fill(name, m); err != nil || !slices.Equal(m.Data, []float32{1, -2}) || !bytes.HasPrefix(content[stored.Offset:], stored.Bytes) {
			t.Errorf("%s: %v at %d, %v", name, m.Data, stored.Offset, err)
		}
	}
	for want, err := range map[string]error{
		"is missing":      f.Fill("other", kernel.NewMatrix(1, 2)),
		"not [2 1]":       f.Fill("f16", kernel.NewMatrix(2, 1)),
		"not F32, F16 or": f.Fill("u8", kernel.NewMatrix(1, 2)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for n := range len(content) {
		if _, err := Parse(content[:n]); err == nil {
			t.Errorf("%d bytes of %d were taken for a whole file", n, len(content))
		}
	}
}

func TestWriteKeepsFloat32AndRoundsFloat16(t *testing.T) {
	m := kernel.NewMatrix(1, 1)
	m.Data[0] = 0.1
	f := New()
	f.PutFloat32("exact", m)
	f.PutFloat16("rounded", m)
	var out bytes.Buffer
	if err := f.Write(&out); err != nil {
		t.Fatal(err)
	}
	back, err := Parse(out.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]float32{"exact": 0.1, "rounded": 1638.0 / 16384} {
		got := kernel.NewMatrix(1, 1)
		if err := back.Fill(name, got); err != nil || got.Data[0] != want {
			t.Errorf("%s: %v, %v", name, got.Data, err)
		}
	}
}

func TestVerifyAgreesWithPackageMathOnWhatIsFinite(t *testing.T) {
	for _, value := range []float64{0, -1, 65504, -65504, 1e5, math.MaxFloat32, -math.MaxFloat32, math.Inf(1), math.Inf(-1), math.NaN()} {
		for place := range 7 {
			m := kernel.NewMatrix(1, 7)
			m.Data[place] = float32(value)
			for limit, put := range map[float64]func(*File, string, kernel.Matrix){65504: (*File).PutFloat16, math.MaxFloat32: (*File).PutFloat32} {
				f := New()
				put(f, "weights", m)
				var out bytes.Buffer
				if err := f.WriteWithChecksum(&out); err != nil {
					t.Fatal(err)
				}
				back, err := Parse(out.Bytes())
				if err != nil {
					t.Fatal(err)
				}
				if _, err := back.Verify(); (err == nil) != (math.Abs(value) <= limit) {
					t.Errorf("%g at %d, in a type that ends at %g: %v", value, place, limit, err)
				}
			}
		}
	}
}
