// Package kernel holds the matrix products and vector functions that models
// spend their time in, as Go assembly beside plain Go.
//
// A row of a product is the same, bit for bit, whatever its position and its
// neighbours. Functions panic on shapes that do not fit. Operands that are
// only read may be shared between goroutines. A vector function's result may be
// one of its sources.
package kernel

import "fmt"

// Matrix is a row-major view: element (i, j) is Data[i*Stride+j].
type Matrix struct {
	Rows, Cols, Stride int
	Data               []float32
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) Matrix {
	data := make([]float32, rows*cols)
	preferHugePages(data)
	return MatrixOf(rows, cols, data)
}

// MatrixOf views the first rows*cols values of data as a matrix.
func MatrixOf(rows, cols int, data []float32) Matrix {
	m := Matrix{rows, cols, cols, data}
	m.check()
	m.Data = data[:rows*cols]
	return m
}

// Row returns a view of row i.
func (m Matrix) Row(i int) []float32 {
	from := i * m.Stride
	return m.Data[from : from+m.Cols : from+m.Cols]
}

// RowRange returns a view of the rows from, ..., to-1.
func (m Matrix) RowRange(from, to int) Matrix {
	checkRange(from, to, m.Rows)
	return m.view(from*m.Stride, to-from, m.Cols)
}

// ColRange returns a view of the columns from, ..., to-1.
func (m Matrix) ColRange(from, to int) Matrix {
	checkRange(from, to, m.Cols)
	return m.view(from, m.Rows, to-from)
}

func (m Matrix) view(offset, rows, cols int) Matrix {
	if rows == 0 || cols == 0 {
		return Matrix{Rows: rows, Cols: cols, Stride: cols}
	}
	return Matrix{rows, cols, m.Stride, m.Data[offset : offset+(rows-1)*m.Stride+cols]}
}

// check is what keeps the assembly inside Data.
func (m Matrix) check() {
	if m.Rows < 0 || m.Cols < 0 || m.Stride < m.Cols || m.Rows > 0 && len(m.Data) < (m.Rows-1)*m.Stride+m.Cols {
		panic(fmt.Sprintf("kernel: %d values do not hold a %dx%d matrix of stride %d", len(m.Data), m.Rows, m.Cols, m.Stride))
	}
}

func (m Matrix) checkShape(rows, cols int) {
	m.check()
	if m.Rows != rows || m.Cols != cols {
		panic(fmt.Sprintf("kernel: got a %dx%d matrix, want %dx%d", m.Rows, m.Cols, rows, cols))
	}
}

func checkRange(from, to, n int) {
	if from < 0 || to < from || to > n {
		panic(fmt.Sprintf("kernel: range [%d:%d] of %d", from, to, n))
	}
}

func checkLengths(want int, lengths ...int) {
	for _, got := range lengths {
		if got != want {
			panic(fmt.Sprintf("kernel: got a vector of length %d, want %d", got, want))
		}
	}
}

// checkOptional accepts nil or a vector of the wanted length.
func checkOptional(want int, x []float32) {
	if x != nil {
		checkLengths(want, len(x))
	}
}

// resize returns n values of any content, in the storage of s if they fit.
func resize[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	return make([]T, n, max(n, cap(s)+cap(s)/2))
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
