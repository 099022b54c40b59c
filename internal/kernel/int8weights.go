package kernel

import (
	"fmt"
	"math"
	"unsafe"
)

// Weights lie in panels of 16 outputs. A panel is a run of steps, each with 4
// consecutive inputs of every output: [inputs/4][16][4]int8.
const (
	panelOutputs = 16
	stepInputs   = 4
	blockInputs  = 16 // inputs are padded to whole blocks of four steps
	stepBytes    = panelOutputs * stepInputs
)

// AVX2 sums the products of 8 inputs of a block, a lane, in 16 bits before it
// widens them. That cannot overflow if the lane's positive weights, and its
// negative ones, add up to 128 at most: 128*255 < 1<<15. Rounding adds up to
// 8 halves to laneLimit. Widening costs as much as multiplying, so this pays:
// weights keep about 7 bits, and activations, which have the outliers, keep all 8.
const laneLimit = 124

// Int8Weights is a quantised matrix W with a scale per output.
type Int8Weights struct {
	outputs, inputs int
	bytes           []byte // holds the three slices below
	scales          []float32
	sums            []int32 // of each output's weights, to undo the rows' zero points
	panels          []int8
}

// Int8Layout names the format of [Int8Weights.Bytes], for cache keys.
func Int8Layout() string {
	one := uint16(1)
	if *(*byte)(unsafe.Pointer(&one)) == 0 {
		return "p16x4-lane8-be"
	}
	return "p16x4-lane8"
}

func int8Size(outputs, inputs int) int {
	return roundUp(outputs, panelOutputs) * (4 + 4 + roundUp(inputs, blockInputs))
}

// Bytes returns the storage of w. Its length is a multiple of 64.
func (w *Int8Weights) Bytes() []byte { return w.bytes }

// Int8WeightsFrom views the result of [Int8Weights.Bytes] without copying it.
// Products are fastest when b starts at a multiple of 64 bytes.
func Int8WeightsFrom(b []byte, outputs, inputs int) (*Int8Weights, error) {
	if outputs < 0 || inputs < 0 || len(b) != int8Size(outputs, inputs) {
		return nil, fmt.Errorf("%d bytes are not %dx%d int8 weights", len(b), outputs, inputs)
	}
	if uintptr(unsafe.Pointer(unsafe.SliceData(b)))%4 != 0 {
		return nil, fmt.Errorf("%dx%d int8 weights do not start at a multiple of 4 bytes", outputs, inputs)
	}
	return viewInt8Weights(b, outputs, inputs), nil
}

func viewInt8Weights(b []byte, outputs, inputs int) *Int8Weights {
	n := 4 * roundUp(outputs, panelOutputs)
	return &Int8Weights{outputs, inputs, b, cast[float32](b[:n]), cast[int32](b[n : 2*n]), cast[int8](b[2*n:])}
}

func cast[T any](b []byte) []T {
	if len(b) == 0 {
		return nil
	}
	var element T
	return unsafe.Slice((*T)(unsafe.Pointer(&b[0])), len(b)/int(unsafe.Sizeof(element)))
}

// QuantizeWeights quantises w, which is outputs x inputs.
func QuantizeWeights(w Matrix) *Int8Weights {
	w.check()
	q := viewInt8Weights(make([]byte, int8Size(w.Rows, w.Cols)), w.Rows, w.Cols)
	row := make([]float32, roundUp(w.Cols, blockInputs))
	for j := range w.Rows {
		copy(row, w.Row(j))
		heaviest := heaviestLane(row)
		if heaviest < minRange {
			continue
		}
		steps, factor, sum := q.panel(j)[j%panelOutputs*stepInputs:], laneLimit/heaviest, int32(0)
		for k := 0; k < len(row); k += stepInputs {
			x := (*[stepInputs]float32)(row[k:])
			a, b, c, d := round(x[0]*factor), round(x[1]*factor), round(x[2]*factor), round(x[3]*factor)
			*(*[stepInputs]int8)(steps[k*panelOutputs:]) = [stepInputs]int8{int8(a), int8(b), int8(c), int8(d)}
			sum += a + b + c + d
		}
		q.scales[j], q.sums[j] = heaviest/laneLimit, sum
	}
	return q
}

// panel returns the panel that holds an output.
func (w *Int8Weights) panel(output int) []int8 {
	size := panelOutputs * roundUp(w.inputs, blockInputs)
	return w.panels[output/panelOutputs*size:][:size]
}

// heaviestLane returns the largest sum of weights of one sign within a lane.
func heaviestLane(row []float32) float32 {
	var heaviest float32
	for ; len(row) >= blockInputs; row = row[blockInputs:] {
		for lane := 0; lane < stepInputs; lane += 2 {
			var sum, size float32
			for k := lane; k < blockInputs-1; k += stepInputs {
				sum += row[k] + row[k+1]
				size += abs(row[k]) + abs(row[k+1])
			}
			heaviest = max(heaviest, (size+abs(sum))/2)
		}
	}
	return heaviest
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// round rounds to the nearest integer, ties to even, for |x| < 1<<22.
func round(x float32) int32 {
	const shift = 3 << 22 // floats this large are integers
	// The conversion keeps the compiler from fusing the sum with a product.
	return int32(math.Float32bits(float32(x)+shift) - math.Float32bits(shift))
}
