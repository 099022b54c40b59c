package wordvec

import "github.com/sentigraph/sentigraph/internal/kernel"

// A table is vectors that stay as they are while each lane works on a draft.
type table struct {
	kernel.Matrix
	drafts [lanes]draft
}

// A draft holds copies of the rows of a table that a lane has visited.
type draft struct {
	table  *table
	uses   []use // by row of the table
	rows   []int32
	values []float32
}

type use struct{ copy, visits int32 }

func newTable(rows, width int) *table {
	t := &table{Matrix: kernel.NewMatrix(rows, width)}
	for i := range t.drafts {
		t.drafts[i] = draft{table: t, uses: make([]use, rows)}
	}
	return t
}

// visit is row for a row that may have no copy yet.
func (d *draft) visit(row int32) []float32 {
	u := &d.uses[row]
	u.visits++
	if u.visits == 1 {
		u.copy = int32(len(d.rows))
		d.rows, d.values = append(d.rows, row), append(d.values, d.table.Row(int(row))...)
	}
	return d.row(row)
}

// row returns the copy of a row. It is valid until the next visit.
func (d *draft) row(row int32) []float32 {
	return d.values[int(d.uses[row].copy)*d.table.Cols:][:d.table.Cols]
}

// finish turns the copies into changes.
func (d *draft) finish() {
	for _, row := range d.rows {
		kernel.AddScaled(d.row(row), -1, d.table.Row(int(row)))
	}
}

// merge applies the drafts' changes and empties them. Changes to a rare row add up,
// as they would in turn. Every lane takes a busy row most of the way to its best
// value, so there the sum would overshoot, and the mean is right. busy is the number
// of visits around which one turns into the other.
func (t *table) merge(busy float32) {
	for i := range t.drafts {
		d := &t.drafts[i]
		for _, row := range d.rows {
			var visits, visitors float32
			for j := range t.drafts {
				n := t.drafts[j].uses[row].visits
				visits, visitors = visits+float32(n), visitors+float32(min(n, 1))
			}
			kernel.AddScaled(t.Row(int(row)), (visits/visitors+busy)/(visits+busy), d.row(row))
		}
	}
	for i := range t.drafts {
		d := &t.drafts[i]
		for _, row := range d.rows {
			d.uses[row] = use{}
		}
		d.rows, d.values = d.rows[:0], d.values[:0]
	}
}
