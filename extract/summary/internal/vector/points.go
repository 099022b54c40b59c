package vector

import (
	"iter"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// Points has two vectors for each item, at most 1 long. Without an encoder, meanings are zeros.
type Points struct{ Meanings, Spellings kernel.Matrix }

// Len returns the number of items.
func (p Points) Len() int { return p.Spellings.Rows }

// Slice returns a view of the items [from, to).
func (p Points) Slice(from, to int) Points {
	return Points{p.Meanings.RowRange(from, to), p.Spellings.RowRange(from, to)}
}

// Either is high where one of two cosines is: translations share no letters, and an
// encoder may not know a word that is spelled almost like another.
func Either(meaning, spelling float32) float32 { return 1 - (1-meaning)*(1-max(spelling, 0)) }

// Similarity compares two items.
func (p Points) Similarity(i, j int) float32 {
	return Either(kernel.Dot(p.Meanings.Row(i), p.Meanings.Row(j)), kernel.Dot(p.Spellings.Row(i), p.Spellings.Row(j)))
}

// Compare yields each of p's similarities to all of q, valid until the next.
func (p Points) Compare(q Points) iter.Seq2[int, []float32] {
	const block = 96
	return func(yield func(int, []float32) bool) {
		if p.Len() == 0 {
			return
		}
		var meanings, spellings kernel.Packed
		meanings.PackTransposed(q.Meanings)
		spellings.PackTransposed(q.Spellings)
		a, b := kernel.NewMatrix(block, q.Len()), kernel.NewMatrix(block, q.Len())
		for from := 0; from < p.Len(); from += block {
			rows := p.Slice(from, min(from+block, p.Len()))
			meanings.Mul(a.RowRange(0, rows.Len()), rows.Meanings, nil)
			spellings.Mul(b.RowRange(0, rows.Len()), rows.Spellings, nil)
			for i := range rows.Len() {
				row := a.Row(i)
				for j, spelling := range b.Row(i) {
					row[j] = Either(row[j], spelling)
				}
				if !yield(from+i, row) {
					return
				}
			}
		}
	}
}

// Similarities is all of Compare, as a matrix.
func (p Points) Similarities(q Points) kernel.Matrix {
	s := kernel.NewMatrix(p.Len(), q.Len())
	for i, row := range p.Compare(q) {
		copy(s.Row(i), row)
	}
	return s
}
