package network

import (
	"github.com/sentigraph/sentigraph/internal/encoder"
	"github.com/sentigraph/sentigraph/internal/tensorfile"
)

// fill sets the parameters from the file of a model whose config was stored. What
// training adds to that model starts as no change: the adapters of further layers,
// gates, exits, and a new style, which is a copy of the default one.
func (m *Model) fill(f *tensorfile.File, stored Config) error {
	for _, param := range m.params.All() {
		values := param.Matrix
		switch {
		case param.Name == stylesTensor:
			values = values.RowRange(0, len(stored.Styles))
		case encoder.IsExit(param.Name) && (stored.Encoder.ExitAfter == 0 || encoder.LayerOf(param.Name) < stored.Encoder.ExitAfter):
			values, m.newExits = values.RowRange(0, 0), true
		case param.Name == lineStartTensor && !stored.Passages,
			encoder.IsGates(param.Name) && stored.Encoder.Keep == 0,
			stored.Encoder.Name != "" && encoder.LayerOf(param.Name) >= stored.Encoder.Layers:
			values = values.RowRange(0, 0)
		}
		if values.Rows == 0 {
			param.Randomize(0)
			continue
		}
		if err := f.Fill(param.Name, values); err != nil {
			return err
		}
		for row := values.Rows; row < param.Rows; row++ {
			copy(param.Row(row), param.Row(stored.defaultStyle()))
		}
	}
	return nil
}
