package main

import (
	"context"
	"os"

	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/subword"
)

const configFile, tokenizerFile, weightsFile = "config.json", "tokenizer.json", "model.safetensors"

// A checkpoint is a published transformer.
type checkpoint struct {
	name      string
	client    *hub.Client
	files     hub.Snapshot
	tokenizer *subword.Tokenizer
}

func fetch(ctx context.Context, client *hub.Client, name string) (*checkpoint, error) {
	files, err := client.Fetch(ctx, hub.Repo{Name: name}, configFile, tokenizerFile, weightsFile)
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(files.Path(tokenizerFile))
	if err != nil {
		return nil, err
	}
	tokenizer, err := subword.Parse(content)
	return &checkpoint{name, client, files, tokenizer}, err
}

// pieces splits words that have a space between each two.
func (c *checkpoint) pieces(words []string) []subword.Piece {
	return c.tokenizer.AppendPieces(nil, words, make([]bool, len(words)))
}

func (c *checkpoint) countPieces(batches []batch) (n int) {
	const marks = 2 // one at each end of a sentence
	for _, b := range batches {
		for _, words := range b {
			n += len(c.pieces(words)) + marks
		}
	}
	return n
}
