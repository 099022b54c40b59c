package encoder

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/subword"
	"github.com/sentigraph/sentigraph/internal/text"
)

// A transformer encodes a word as the mean of its pieces' states in a pretrained
// BERT or XLM-R. The pretrained weights are frozen; only adapters learn.
type transformer struct {
	Config
	architecture architecture
	files        hub.Snapshot
	adapters     []*nn.Param

	digest     string
	tokenizer  *subword.Tokenizer
	embeddings embeddings
	layers     []layer
}

func fetch(ctx context.Context, config Config, client *hub.Client) (hub.Snapshot, error) {
	canRun := func(path string) error {
		_, err := readArchitecture(path)
		return err
	}
	return client.FetchIf(ctx, hub.Repo{Name: config.Name, Revision: config.Revision}, canRun, fileNames...)
}

func newTransformer(ctx context.Context, s *nn.Params, config *Config, client *hub.Client) (*transformer, error) {
	files, err := fetch(ctx, *config, client)
	if err != nil {
		return nil, err
	}
	// A model must find a local encoder from any working directory.
	if config.Revision = files.Revision; files.Revision == "" {
		if config.Name, err = filepath.Abs(files.Dir); err != nil {
			return nil, err
		}
	}
	a, err := readArchitecture(files.Path(configFile))
	if err != nil {
		return nil, err
	}
	if config.Layers == 0 {
		config.Layers = a.Layers
	}
	switch {
	case config.Layers < 1 || config.Layers > a.Layers:
		return nil, fmt.Errorf("%s has %d layers, so %d cannot be kept", config.Name, a.Layers, config.Layers)
	case config.FrozenLayers < 0 || config.FrozenLayers > config.Layers:
		return nil, fmt.Errorf("frozen_layers must be from 0 to the %d layers kept", config.Layers)
	case config.ExitAfter >= config.Layers:
		return nil, fmt.Errorf("exit_after must be less than the %d layers kept", config.Layers)
	}

	t := &transformer{Config: *config, architecture: a, files: files, layers: make([]layer, config.Layers)}
	others := len(s.All())
	for i := range t.layers {
		l := &t.layers[i]
		l.headSize = a.headSize()
		if i < config.FrozenLayers {
			continue
		}
		l.dropout = config.Dropout
		for linear, name := range linearNames {
			inputs, outputs := a.shape(linear)
			l.adapters[linear] = nn.NewAdapter(s, layerName(i)+name, inputs, outputs, config.Rank)
		}
		if config.Keep > 0 {
			l.addGates(s, layerName(i), a)
		}
	}
	t.adapters = s.All()[others:]
	for i := config.ExitAfter; i > 0 && i < config.Layers; i++ {
		t.layers[i].exit = newExit(s, layerName(i), a.Width)
	}
	return t, nil
}

// LayerOf returns the number of the transformer's layer that has the named
// parameter, or -1 if none has.
func LayerOf(param string) (layer int) {
	if _, err := fmt.Sscanf(param, layerFormat, &layer); err != nil {
		return -1
	}
	return layer
}

func (t *transformer) Width() int { return t.architecture.Width }

func (t *transformer) Encode(p *nn.Pass, sentences [][]text.Word, marks nn.Tensor) (Encoding, error) {
	in := t.pack(sentences)
	e, err := t.states(p, in, marks)
	if err == nil {
		e.Tensor = nn.Mean(p, nn.Gather(p, e.Tensor, in.pieceRows), in.words)
	}
	return e, err
}

// states returns the last state of each id in the packed sequences.
func (t *transformer) states(p *nn.Pass, in packed, marks nn.Tensor) (e Encoding, err error) {
	x := flow{lengths: in.lengths, wordOf: in.wordOf}
	if x.Tensor, err = t.embeddings.forward(p, in.ids, in.lengths); err != nil {
		return e, err
	}
	for i := range t.layers {
		l := &t.layers[i]
		if i == t.FrozenLayers && marks.Rows > 0 {
			marked := nn.Gather(p, marks, in.wordOf)
			nn.AddTo(p, marked, x.Tensor)
			x.Tensor = marked
		}
		if l.exit != nil {
			var f fork
			f, x = l.exit.split(p, x, t.ExitBelow)
			if e.forks = append(e.forks, f); x.Rows == 0 {
				break
			}
		}
		x.Tensor = l.forward(p, x.Tensor, x.lengths)
	}
	runtime.KeepAlive(t) // its mapped weights go with it
	e.Tensor = x.Tensor
	for _, f := range slices.Backward(e.forks) {
		e.Tensor = nn.Replace(p, f.Tensor, f.onward, e.Tensor)
	}
	return e, nil
}
