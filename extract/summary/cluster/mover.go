package cluster

import (
	"math"
	"sync"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// A moverSpace holds bags under the relaxed word mover's distance: each word's weight
// moves to the nearest word of the other bag, and the dearer direction counts. A
// centre is a bag too, of the words that set its members apart.
type moverSpace struct {
	bags    []bag
	vectors kernel.Matrix
	lengths []float32 // of the vectors, squared
	overall []float32
	keep    int
	tables  *sync.Pool
}

func newMoverSpace(bags []bag, vectors kernel.Matrix, keep int) moverSpace {
	// Numbering only the words in the bags keeps the tables of distances small.
	numbers, used := make([]int32, vectors.Rows), []float32{}
	s := moverSpace{bags: bags, keep: keep}
	for _, b := range bags {
		for i, e := range b {
			if v := vectors.Row(int(e.word)); numbers[e.word] == 0 {
				used, s.lengths = append(used, v...), append(s.lengths, kernel.Dot(v, v))
				numbers[e.word] = int32(len(s.lengths))
			}
			b[i].word = numbers[e.word] - 1
		}
	}
	words := len(s.lengths)
	s.vectors, s.overall = kernel.MatrixOf(words, vectors.Cols, used), meanOf(bags, upTo(len(bags)), words).dense(words)
	s.tables = &sync.Pool{New: func() any { return &distanceTable{make([]int32, words*keep), make([]float32, words)} }}
	return s
}

// A distanceTable has the squared distance from each word to each of a centre's, and
// the distance to the nearest. The squares are kept as their bits, which sort as
// they do and take a minimum without a branch.
type distanceTable struct {
	squares []int32
	nearest []float32
}

func (s moverSpace) centre(members []int) centre {
	words := meanOf(s.bags, members, s.vectors.Rows).distinctive(s.keep, s.overall)
	words.share()
	return func(squares []float32, points []int) {
		t := s.tables.Get().(*distanceTable)
		defer s.tables.Put(t)
		s.fill(t, words)
		least := make([]int32, len(words))
		for i, point := range points {
			var there, back float32
			for n, e := range s.bags[point] {
				there += e.weight * t.nearest[e.word]
				row := t.squares[int(e.word)*len(words):][:len(least)]
				if n == 0 {
					copy(least, row)
					continue
				}
				for j, square := range row {
					least[j] = min(least[j], square)
				}
			}
			for j, e := range words {
				back += e.weight * root(least[j])
			}
			squares[i] = max(there, back) * max(there, back)
		}
	}
}

func (s moverSpace) fill(t *distanceTable, words bag) {
	const block = 96
	own, lengths := kernel.NewMatrix(len(words), s.vectors.Cols), make([]float32, len(words))
	for j, e := range words {
		kernel.AddScaled(own.Row(j), -2, s.vectors.Row(int(e.word)))
		lengths[j] = s.lengths[e.word]
	}
	var packed kernel.Packed
	packed.PackTransposed(own)
	products := kernel.NewMatrix(block, len(words))
	for from := 0; from < s.vectors.Rows; from += block {
		n := min(block, s.vectors.Rows-from)
		packed.Mul(products.RowRange(0, n), s.vectors.RowRange(from, from+n), lengths)
		for i := range n {
			row, least, length := t.squares[(from+i)*len(words):][:len(words)], int32(math.MaxInt32), s.lengths[from+i]
			for j, product := range products.Row(i) {
				row[j] = max(int32(math.Float32bits(product+length)), 0)
				least = min(least, row[j])
			}
			t.nearest[from+i] = root(least)
		}
	}
}

func root(bits int32) float32 { return float32(math.Sqrt(float64(math.Float32frombits(uint32(bits))))) }
