package encoder

import (
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
)

// Pool returns a row for each phrase, none of which is empty: the mean of its
// words' vectors or, for a transformer, of its pieces' and the two marks around
// them, which is how sentence encoders are trained (Reimers and Gurevych 2019).
func Pool(e Encoder, p *nn.Pass, phrases [][]text.Word) (nn.Tensor, error) {
	ranges, words := make([]nn.Range, len(phrases)), 0
	for i, phrase := range phrases {
		ranges[i] = nn.Range{Start: words, End: words + len(phrase)}
		words += len(phrase)
	}
	var x nn.Tensor
	var err error
	if t, ok := e.(*transformer); ok {
		in := t.pack(phrases)
		for i, r := range ranges {
			first, last := in.words[r.Start].Start, in.words[r.End-1].End-1
			ranges[i] = nn.Range{Start: in.pieceRows[first] - 1, End: in.pieceRows[last] + 2}
		}
		x, err = t.states(p, in.ids, in.lengths)
	} else {
		x, err = e.Encode(p, phrases)
	}
	if err != nil {
		return x, err
	}
	return nn.Mean(p, x, ranges), nil
}
