package kernel

import (
	"fmt"
	"math"
	"testing"
)

// eachShape covers every tile height and strip width, and crosses each block size.
func (f *fixture) eachShape(test func(name string, rows, depth, cols int)) {
	shapes := [][3]int{{0, 5, 5}, {5, 0, 5}, {5, 5, 0}, {110, 70, 83}, {7, 1100, 70}, {80, 4100, 3}}
	for rows := 1; rows <= 13; rows++ {
		for _, cols := range []int{rows, 16, 16 + rows, 64, 127 + rows} {
			shapes = append(shapes, [3]int{rows, 1 + f.IntN(50), cols})
		}
	}
	for _, s := range shapes {
		test(fmt.Sprint(s), s[0], s[1], s[2])
		f.checkGuards()
	}
}

func (f *fixture) transposed(m Matrix) Matrix {
	t := f.matrix(m.Cols, m.Rows)
	for i := range m.Rows {
		for j, x := range m.Row(i) {
			t.Row(j)[i] = x
		}
	}
	return t
}

func naiveProduct(a, b Matrix) [][]float64 {
	c := make([][]float64, a.Rows)
	for i := range c {
		c[i] = make([]float64, b.Cols)
		for k, x := range a.Row(i) {
			for j, y := range b.Row(k) {
				c[i][j] += float64(x) * float64(y)
			}
		}
	}
	return c
}

// A form is one of the ways to ask for a product.
type form struct {
	name         string
	adds, biased bool
	run          func(c, a Matrix)
}

// checkForms compares each form with a·b, and each row with itself alone.
func (f *fixture) checkForms(shape string, a, b Matrix, bias []float32, tolerance float64, forms []form) {
	want := naiveProduct(a, b)
	for _, form := range forms {
		name, c := form.name+shape, f.matrix(a.Rows, b.Cols)
		before := clone(c)
		form.run(c, a)
		for i := range c.Rows {
			f.near(name, c.Row(i), tolerance*math.Sqrt(float64(a.Cols))+1e-6, func(j int) float64 {
				sum := want[i][j]
				if form.adds {
					sum += float64(before.Row(i)[j])
				}
				if form.biased {
					sum += float64(bias[j])
				}
				return sum
			})
			form.run(before.RowRange(i, i+1), a.RowRange(i, i+1))
		}
		f.same(name+" row by row", before, c)
	}
}

func TestFloatProducts(t *testing.T) {
	eachPath(t, func(f *fixture) {
		var packed, turned Packed
		f.eachShape(func(shape string, rows, depth, cols int) {
			a, b, bias := f.matrix(rows, depth), f.matrix(depth, cols), f.vector(cols)
			packed.Pack(b)
			turned.PackTransposed(f.transposed(b))
			f.checkForms(shape, a, b, bias, 3e-6, []form{
				{"Mul", false, false, func(c, a Matrix) { Mul(c, a, b) }},
				{"MulAdd", true, false, func(c, a Matrix) { MulAdd(c, a, b) }},
				{"MulAddTransposed", true, false, func(c, a Matrix) { MulAddTransposed(c, f.transposed(a), b) }},
				{"Packed.Mul", false, true, func(c, a Matrix) { packed.Mul(c, a, bias) }},
				{"Packed.MulAdd", true, false, packed.MulAdd},
				{"PackTransposed", false, false, func(c, a Matrix) { turned.Mul(c, a, nil) }},
			})
		})
	})
}

func TestTranspose(t *testing.T) {
	eachPath(t, func(f *fixture) {
		f.eachShape(func(shape string, _, rows, cols int) {
			src, dst := f.matrix(rows, cols), f.matrix(cols, rows)
			Transpose(dst, src)
			f.same(shape, dst, f.transposed(src))
		})
	})
}
