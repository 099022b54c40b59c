package nn

import (
	"math"
	"slices"
	"testing"
)

func TestBiaffineMatchesItsFormula(t *testing.T) {
	const classes = 3
	var s Params
	l := NewBiaffine(&s, "b", testWidth, classes)
	for i, w := range s.All() {
		copy(w.Data, randomMatrix(w.Rows, w.Cols, uint64(i)).Data)
	}
	s.Pack()
	a, b := randomMatrix(testRows, testWidth, 7), randomMatrix(testRows, testWidth, 8)
	y := l.Forward(new(Pass), Tensor{Matrix: a}, Tensor{Matrix: b}, testLengths)

	formula := func(a, b []float32, class int) (sum float64) {
		for i, x := range slices.Concat(a, []float32{1}) {
			column := class*(testWidth+1) + i
			sum += float64(x * l.transform.bias.Data[column])
			for j, z := range b {
				sum += float64(x * l.transform.weight.Row(j)[column] * z)
			}
		}
		return sum
	}
	row, pair := 0, 0
	for _, n := range testLengths {
		for i := range n * n {
			for class, got := range y.Row(pair + i) {
				if want := formula(a.Row(row+i/n), b.Row(row+i%n), class); math.Abs(float64(got)-want) > 1e-4 {
					t.Fatalf("pair %d, class %d: got %g, want %g", pair+i, class, got, want)
				}
			}
		}
		row, pair = row+n, pair+n*n
	}
	if y.Rows != pair {
		t.Errorf("got %d rows, want %d", y.Rows, pair)
	}
}
