package encoder

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/parallel"
	"github.com/sentigraph/sentigraph/internal/subword"
	"github.com/sentigraph/sentigraph/internal/text"
)

// calibration is text in many scripts, whose activations set the int8 scales.
//
//go:embed calibration.txt
var calibration string

// Prepare loads the pretrained weights. For inference it merges the adapters into
// them, and keeps the quantised result on disk for the next start.
func (t *transformer) Prepare(ctx context.Context, training bool, want string) error {
	c, err := openCheckpoint(t.files.Path(weightsFile), t.architecture)
	if err != nil {
		return err
	}
	t.embeddings = c.embeddings()
	t.embeddings.remedy = remedy(t.files)
	for i := range t.layers {
		t.layers[i].attentionNorm = c.layerNorm(layerName(i) + "attention.output")
		t.layers[i].outputNorm = c.layerNorm(layerName(i) + "output")
	}

	cache := ""
	if !training && !t.Float32 {
		cache = t.cachePath()
	}
	if c.err == nil && !t.loadCache(cache, want) {
		if err = t.build(ctx, c, training, want); err == nil && c.err == nil {
			t.saveCache(cache)
		}
	}
	if !training {
		for i := range t.layers {
			t.layers[i].dropLearned()
		}
	}
	if failed := c.finish(); failed != nil {
		return failed
	}
	return err
}

// build makes from the encoder's files what a cache file holds.
func (t *transformer) build(ctx context.Context, c *checkpoint, training bool, want string) error {
	if err := t.readDigest(ctx); err != nil {
		return err
	}
	if err := checkDigest(t.files, t.digest, want); err != nil {
		return err
	}
	if err := t.loadTokenizer(); err != nil {
		return err
	}
	return t.loadLinears(ctx, c, training)
}

func (t *transformer) loadTokenizer() error {
	path := t.files.Path(tokenizerFile)
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if t.tokenizer, err = subword.Parse(content); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if t.tokenizer.Size() > t.architecture.Vocabulary {
		return fmt.Errorf("%s has %d pieces, but the model has vectors for %d", path, t.tokenizer.Size(), t.architecture.Vocabulary)
	}
	return nil
}

// loadLinears works up the layers, so that only one is held in fp32 at a time.
func (t *transformer) loadLinears(ctx context.Context, c *checkpoint, training bool) error {
	var p nn.Pass
	sample := t.pack(slices.Collect(text.Sentences(text.Words(calibration))))
	x, err := t.embeddings.forward(&p, sample.ids, sample.lengths)
	if err != nil {
		return err
	}
	for i := range t.layers {
		l := &t.layers[i]
		var weights [linearsPerLayer]kernel.Matrix
		for linear, adapter := range l.adapters {
			weight, bias := c.linear(i, linear)
			if adapter != nil && !training {
				adapter.MergeInto(weight)
				weight, bias = l.cut(t.architecture, linear, weight, bias)
			}
			weights[linear], l.linears[linear] = weight, nn.NewFrozen(weight, bias)
		}
		if err := ctx.Err(); err != nil || c.err != nil {
			return err
		}
		if !t.Float32 {
			x = l.quantize(&p, weights, x, sample.lengths)
		}
		if training && i >= t.FrozenLayers {
			parallel.For(runtime.GOMAXPROCS(0), linearsPerLayer, func(linear int) { l.linears[linear].AllowBackward(weights[linear]) })
		}
	}
	return nil
}

// quantize replaces the layer's fp32 maps by int8 ones scaled for the sample x,
// and returns the sample for the next layer.
func (l *layer) quantize(p *nn.Pass, weights [linearsPerLayer]kernel.Matrix, x nn.Tensor, lengths []int) nn.Tensor {
	exact := *l
	exact.dropLearned()
	exact.observe = func(linear int, x nn.Tensor) {
		l.linears[linear] = nn.NewQuantized(weights[linear], exact.linears[linear].Bias, x.Matrix)
	}
	return exact.forward(p, x, lengths)
}
