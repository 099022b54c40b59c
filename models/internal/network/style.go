package network

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
)

// General is the default style: whatever a careful reader would list as praise or
// as a complaint is an opinion.
const General = "general"

// StandardStyles lists the styles of the shipped models.
func StandardStyles() []string { return []string{General, "opener", "norec", "aste", "news"} }

// A Style is one manner of marking opinions. Corpora disagree on what counts as an
// opinion and where its spans end, so a model is told whose manner to follow.
type Style struct {
	Name string `json:"name"`
	// MinConfidence is the score from which an opinion is reported, and Calibration
	// makes the score a confidence. Training chooses both on the style's dev sets.
	MinConfidence float32     `json:"min_confidence"`
	Calibration   Calibration `json:"calibration,omitzero"`
}

// WithStyle loads a model as [Model.InStyle] gives it.
func WithStyle(name string) Option { return func(o *options) { o.style = name } }

// AddingStyles gives a model that is to be trained those of the styles that it lacks.
func AddingStyles(names ...string) Option { return func(o *options) { o.addedStyles = names } }

// InStyle returns the model as it marks opinions in the named style, sharing its
// weights. The empty name is the default: [General], or else the model's first. A
// model without styles has one manner, which any of the [StandardStyles] names.
func (m *Model) InStyle(name string) (*Model, error) {
	i, err := m.Config.styleIndex(name)
	if err != nil {
		return nil, err
	}
	if i == m.style {
		return m, nil
	}
	styled := *m
	styled.style = i
	return &styled, nil
}

// Style returns the style that the model follows. It has no name if the model has no styles.
func (m *Model) Style() Style {
	if len(m.Config.Styles) == 0 {
		return Style{MinConfidence: m.Config.MinConfidence, Calibration: m.Config.Calibration}
	}
	return m.Config.Styles[m.style]
}

// Calibrate sets the threshold and the calibration of the style that the model
// follows. It is for training, and not safe for concurrent use.
func (m *Model) Calibrate(minConfidence float32, c Calibration) {
	if len(m.Config.Styles) == 0 {
		m.Config.MinConfidence, m.Config.Calibration = minConfidence, c
		return
	}
	style := &m.Config.Styles[m.style]
	style.MinConfidence, style.Calibration = minConfidence, c
}

func (c Config) defaultStyle() int {
	return max(slices.IndexFunc(c.Styles, func(s Style) bool { return s.Name == General }), 0)
}

func (c Config) styleIndex(name string) (int, error) {
	names := StandardStyles()
	if len(c.Styles) > 0 {
		names = names[:0]
		for _, style := range c.Styles {
			names = append(names, style.Name)
		}
	}
	switch i := slices.Index(names, name); {
	case name == "":
		return c.defaultStyle(), nil
	case i < 0:
		return 0, fmt.Errorf("it has no style %q: choose from %s", name, strings.Join(names, ", "))
	case len(c.Styles) == 0:
		return 0, nil
	default:
		return i, nil
	}
}

// addStyles appends the styles that are new, each set like the default one.
func (c *Config) addStyles(names []string) {
	like := Style{MinConfidence: c.MinConfidence, Calibration: c.Calibration}
	if len(c.Styles) > 0 {
		like = c.Styles[c.defaultStyle()]
	}
	c.Styles = slices.Clone(c.Styles)
	for _, like.Name = range names {
		if !slices.ContainsFunc(c.Styles, func(s Style) bool { return s.Name == like.Name }) {
			c.Styles = append(c.Styles, like)
		}
	}
}

// marks holds learned vectors for what the words themselves do not show: the style
// that is asked for, and where a line starts. They cost the encoder no extra pieces.
type marks struct{ styles, lineStart *nn.Embedding }

const stylesTensor, lineStartTensor = "marks.styles", "marks.line_start"

func newMarks(s *nn.Params, config Config, width int) (m marks) {
	if len(config.Styles) > 0 {
		m.styles = new(nn.NewEmbedding(s, stylesTensor, len(config.Styles), width))
	}
	if config.Passages {
		m.lineStart = new(nn.NewEmbedding(s, lineStartTensor, 1, width))
	}
	return m
}

// forward returns the sum of each word's marks, or no rows if the model has none.
func (m marks) forward(p *nn.Pass, sentences [][]text.Word, styles []int) (sum nn.Tensor) {
	add := func(table *nn.Embedding, row func(sentence, word int) (int, bool)) {
		if table == nil {
			return
		}
		var ids []int32
		var ends []int
		for s, words := range sentences {
			for w := range words {
				if id, ok := row(s, w); ok {
					ids = append(ids, int32(id))
				}
				ends = append(ends, len(ids))
			}
		}
		vectors := table.Forward(p, ids, ends)
		if sum.Rows > 0 {
			nn.AddTo(p, vectors, sum)
		}
		sum = vectors
	}
	add(m.styles, func(s, _ int) (int, bool) { return styles[s], true })
	add(m.lineStart, func(s, w int) (int, bool) { return 0, w > 0 && sentences[s][w].Breaks > 0 })
	return sum
}
