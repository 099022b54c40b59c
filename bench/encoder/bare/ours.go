package main

import (
	"context"
	"runtime"

	"github.com/sentigraph/sentigraph/internal/encoder"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
)

func loadOurs(ctx context.Context, c *checkpoint, inFloat32 bool) (encodeFunc, error) {
	// Adapters that are never given values change nothing.
	config := encoder.Config{Name: c.name, Revision: c.files.Revision, Rank: 1, Float32: inFloat32}
	e, err := encoder.New(ctx, new(nn.Params), &config, c.client)
	if err != nil {
		return nil, err
	}
	passes := make(chan *nn.Pass, runtime.GOMAXPROCS(0))
	for range cap(passes) {
		passes <- new(nn.Pass)
	}
	return func(b batch, visit func([]float32)) error {
		p := <-passes
		defer func() { passes <- p }()
		p.Reset()
		states, err := e.Encode(p, verbatim(b), nn.Tensor{})
		if err != nil {
			return err
		}
		for i := range states.Rows {
			visit(states.Row(i))
		}
		return nil
	}, e.Prepare(ctx, false, "")
}

// verbatim returns words that the encoder spells as they are written, like the peers.
// It would lower the case of ordinary words and join punctuation to them, but it leaves
// alone those of unspaced scripts that lie apart. It still drops bare word-start marks.
func verbatim(b batch) [][]text.Word {
	sentences := make([][]text.Word, len(b))
	for i, words := range b {
		start := 0
		for _, word := range words {
			sentences[i] = append(sentences[i], text.Word{Form: word, Kind: text.Unspaced, Start: start, End: start + len(word)})
			start += len(word) + 1
		}
	}
	return sentences
}
