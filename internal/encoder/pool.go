package encoder

import (
	"context"

	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
)

// A Pooler encodes a whole phrase as the mean of a transformer's states, those of
// the marks around it too, as Sentence-BERT does (Reimers and Gurevych 2019).
type Pooler struct{ *transformer }

// NewPooler fetches and prepares a transformer as it was published.
func NewPooler(ctx context.Context, name, revision string, client *hub.Client) (*Pooler, error) {
	// Adapters that are never given values are zeros, and change nothing.
	t, err := newTransformer(ctx, new(nn.Params), &Config{Name: name, Revision: revision, Rank: 1}, client)
	if err != nil {
		return nil, err
	}
	return &Pooler{t}, t.Prepare(ctx, false, "")
}

// Pool returns a row for each phrase, none of which is empty.
func (t *Pooler) Pool(p *nn.Pass, phrases [][]text.Word) (nn.Tensor, error) {
	in := t.pack(phrases)
	x, err := t.states(p, in, nn.Tensor{})
	if err != nil {
		return nn.Tensor{}, err
	}
	ranges, words := make([]nn.Range, len(phrases)), in.words
	for i, phrase := range phrases {
		first, last := words[0].Start, words[len(phrase)-1].End-1
		ranges[i], words = nn.Range{Start: in.pieceRows[first] - 1, End: in.pieceRows[last] + 2}, words[len(phrase):]
	}
	return nn.Mean(p, x.Tensor, ranges), nil
}
