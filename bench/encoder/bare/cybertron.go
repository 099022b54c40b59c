package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"

	"github.com/nlpodyssey/cybertron/pkg/models/bert"
	"github.com/nlpodyssey/cybertron/pkg/vocabulary"
	"github.com/nlpodyssey/spago/ag"
	"github.com/nlpodyssey/spago/mat"
	"github.com/nlpodyssey/spago/nn"
	"github.com/nlpodyssey/spago/nn/linear"
	"github.com/nlpodyssey/spago/nn/normalization/layernorm"

	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/tensorfile"
)

func loadCybertron(c *checkpoint) (encodeFunc, error) {
	config, err := bert.ConfigFromFile[bert.Config](c.files.Path(configFile))
	if err != nil {
		return nil, err
	}
	if config.ModelType != "bert" {
		return nil, fmt.Errorf("%s is of type %q, and cybertron runs only bert", c.name, config.ModelType)
	}
	config.EmbeddingsSize = config.HiddenSize
	model := bert.New[float32](config)
	// A piece is named by its id, so that both sides can use one tokeniser.
	names := make([]string, config.VocabSize)
	for id := range names {
		names[id] = strconv.Itoa(id)
	}
	model.Embeddings.Vocab = vocabulary.New(names)

	// The cores are busy with a sentence each, so a goroutine for each operator only costs.
	ag.SetForceSyncExecution(true)
	debug.SetGCPercent(400)

	begin, end := c.tokenizer.Specials()
	return func(b batch, visit func([]float32)) error {
		for _, words := range b {
			pieces, tokens := c.pieces(words), []string{names[begin]}
			for _, piece := range pieces {
				tokens = append(tokens, names[piece.ID])
			}
			states := model.EncodeTokens(append(tokens, names[end]))[1:]
			byWord := make([][]mat.Tensor, len(words))
			for i, piece := range pieces {
				byWord[piece.First] = append(byWord[piece.First], states[i])
			}
			for _, own := range byWord {
				visit(mat.Data[float32](ag.Mean(own).Value()))
			}
		}
		return nil
	}, fillWeights(model, c.files.Path(weightsFile))
}

// fillWeights reads safetensors, which cybertron cannot.
func fillWeights(model *bert.Model, path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := tensorfile.Parse(content)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	prefix, gain, bias := "", ".LayerNorm.weight", ".LayerNorm.bias"
	if file.Has("bert.embeddings.word_embeddings.weight") {
		prefix = "bert."
	}
	if file.Has(prefix + "embeddings.LayerNorm.gamma") {
		gain, bias = ".LayerNorm.gamma", ".LayerNorm.beta"
	}

	// fill deals a tensor with rows of cols numbers out among parts of one size.
	fill := func(name string, cols int, parts ...*nn.Param) {
		size := parts[0].Size()
		whole := kernel.NewMatrix(len(parts)*size/cols, cols)
		err = errors.Join(err, file.Fill(prefix+name, whole))
		for i, part := range parts {
			copy(mat.Data[float32](part.Value()), whole.Data[i*size:])
		}
	}
	fillLinears := func(name string, parts ...*linear.Model) {
		var weights, biases []*nn.Param
		for _, part := range parts {
			weights, biases = append(weights, part.W), append(biases, part.B)
		}
		fill(name+".weight", weights[0].Shape()[1], weights...)
		fill(name+".bias", len(parts)*biases[0].Size(), biases...)
	}
	width := model.Config.HiddenSize
	fillNorm := func(name string, norm *layernorm.Model) {
		fill(name+gain, width, norm.W)
		fill(name+bias, width, norm.B)
	}

	fill("embeddings.word_embeddings.weight", width, model.Embeddings.Tokens.Weights...)
	fill("embeddings.position_embeddings.weight", width, model.Embeddings.Positions.Weights...)
	fill("embeddings.token_type_embeddings.weight", width, model.Embeddings.TokenTypes.Weights...)
	fillNorm("embeddings", model.Embeddings.Norm)
	for i, layer := range model.Encoder.Layers {
		name, attention := fmt.Sprintf("encoder.layer.%d.", i), layer.SelfAttention.Attention
		var queries, keys, values []*linear.Model
		for _, head := range attention.Heads {
			queries, keys, values = append(queries, head.Query), append(keys, head.Key), append(values, head.Value)
		}
		fillLinears(name+"attention.self.query", queries...)
		fillLinears(name+"attention.self.key", keys...)
		fillLinears(name+"attention.self.value", values...)
		fillLinears(name+"attention.output.dense", attention.OutputMerge)
		fillNorm(name+"attention.output", layer.SelfAttention.Norm)
		fillLinears(name+"intermediate.dense", layer.FF.MLP[0].(*linear.Model))
		fillLinears(name+"output.dense", layer.FF.MLP[2].(*linear.Model))
		fillNorm(name+"output", layer.FF.Norm)
	}
	return err
}
