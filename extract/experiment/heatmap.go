package experiment

import (
	"image/color"
	"io"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// WriteHeatMap draws the table's means in a format such as "svg", "pdf" or "png".
// Its shades run from 0 to 100 points, so that two maps can be compared.
func (t *Table) WriteHeatMap(w io.Writer, format string) error {
	grid := meanGrid{t}
	heat := plotter.NewHeatMap(grid, blues{})
	heat.Min, heat.Max = 0, 1
	numbers, err := grid.numbers()
	if err != nil {
		return err
	}
	var rows []string
	for _, row := range slices.Backward(t.Rows) {
		rows = append(rows, row.label()+", "+row.Training)
	}

	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = "Test SF1", "tested on", "system, trained on"
	p.Add(heat, numbers)
	p.NominalX(t.Sets...)
	p.NominalY(rows...)
	const gap, margins, rowHeight = 12, 80, 26
	widest := func(labels []string) (width vg.Length) {
		for _, label := range labels {
			width = max(width, p.X.Tick.Label.Width(label))
		}
		return width
	}
	columnWidth := max(widest(t.Sets), 3*gap) + gap
	drawing, err := p.WriterTo(margins+widest(rows)+columnWidth*vg.Length(len(t.Sets)), margins+rowHeight*vg.Length(len(rows)+1), format)
	if err == nil {
		_, err = drawing.WriteTo(w)
	}
	return err
}

// A meanGrid is a table as a plot sees it, with the last row at y = 0.
type meanGrid struct{ *Table }

func (g meanGrid) Dims() (columns, rows int) { return len(g.Sets), len(g.Rows) }
func (g meanGrid) X(column int) float64      { return float64(column) }
func (g meanGrid) Y(row int) float64         { return float64(row) }
func (g meanGrid) Z(column, row int) float64 { return g.Rows[len(g.Rows)-1-row].Scores[column].Mean }

func (g meanGrid) numbers() (*plotter.Labels, error) {
	var places plotter.XYLabels
	for row := range g.Rows {
		for column := range g.Sets {
			places.XYs = append(places.XYs, plotter.XY{X: g.X(column), Y: g.Y(row)})
			places.Labels = append(places.Labels, Summary{Mean: g.Z(column, row)}.points(""))
		}
	}
	labels, err := plotter.NewLabels(places)
	if err != nil {
		return nil, err
	}
	for i := range labels.TextStyle {
		labels.TextStyle[i].XAlign, labels.TextStyle[i].YAlign = text.XCenter, text.YCenter
	}
	return labels, nil
}

// blues run from white to a blue on which black is still legible.
type blues struct{}

func (blues) Colors() (shades []color.Color) {
	for i := range 101 {
		shades = append(shades, color.RGBA{R: uint8(255 - 235*i/100), G: uint8(255 - 135*i/100), B: uint8(255 - 45*i/100), A: 255})
	}
	return shades
}
