// Package relation turns tagged spans into opinions. It gives each expression a
// polarity and an intensity, and scores its link to every nearby holder, target
// and earlier expression (of which it may be a further fragment).
//
// Links are scored one by one, so an expression can have several targets, or
// none. All fragments count words from the start of their sentence.
package relation

import (
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/models/internal/tagger"
)

// The columns of an expression's labels. The last two say that it has no holder,
// and no target.
const (
	polarityColumn  = 0
	intensityColumn = polarityColumn + len(graph.Polarities)
	absentColumn    = intensityColumn + len(graph.Intensities)
	labelColumns    = absentColumn + len(argumentRoles)
)

var argumentRoles = [...]graph.Role{graph.Holder, graph.Target}

// A Classifier labels expressions and links.
type Classifier struct {
	span, labels, pair, link nn.Linear
	dropout                  float32
}

// New adds a classifier's parameters to s. It reads words' states and lexicon
// features of the given widths.
func New(s *nn.Params, stateWidth, featureWidth, hidden int, dropout float32) *Classifier {
	return &Classifier{
		span:    nn.NewLinear(s, "relation.span", 3*stateWidth+featureWidth+spanFeatureWidth, hidden),
		labels:  nn.NewLinear(s, "relation.labels", hidden, labelColumns),
		pair:    nn.NewLinear(s, "relation.pair", 3*hidden+stateWidth+pairFeatureWidth, hidden),
		link:    nn.NewLinear(s, "relation.link", hidden, 1),
		dropout: dropout,
	}
}

// A Sentence is the spans to relate in the packed sentence that starts at Row.
type Sentence struct {
	Row   int
	Spans tagger.Spans
}

// Scores holds the logits of a batch of sentences.
type Scores struct {
	*candidates
	labels nn.Tensor // a row for each span
	links  nn.Tensor // a row for each pair
}

// Forward scores the sentences, given a row of states and features for each word.
func (c *Classifier) Forward(p *nn.Pass, states, features nn.Tensor, sentences []Sentence) Scores {
	all := listCandidates(sentences)
	hidden := func(l nn.Linear, inputs ...nn.Tensor) nn.Tensor {
		return nn.Dropout(p, nn.GELU(p, l.Forward(p, nn.Concat(p, inputs...))), c.dropout)
	}

	first, last, whole := all.spanRows()
	spans := hidden(c.span, nn.Gather(p, states, first), nn.Gather(p, states, last),
		nn.Mean(p, states, whole), nn.Mean(p, features, whole), all.spanFeatures(p))

	from, to, between := all.pairRows()
	expressions, others := nn.Gather(p, spans, from), nn.Gather(p, spans, to)
	pairs := hidden(c.pair, expressions, others, nn.Multiply(p, expressions, others),
		nn.Mean(p, states, between), all.pairFeatures(p))

	return Scores{all, c.labels.Forward(p, spans), c.link.Forward(p, pairs)}
}
