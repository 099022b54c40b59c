package encoder

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/edsrzf/mmap-go"

	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/tensorfile"
)

const (
	configFile    = "config.json"
	tokenizerFile = "tokenizer.json"
	weightsFile   = "model.safetensors"
)

// architecture is what a transformer's config.json says.
type architecture struct {
	Type       string  `json:"model_type"`
	Activation string  `json:"hidden_act"`
	Positions  string  `json:"position_embedding_type"`
	Width      int     `json:"hidden_size"`
	Inner      int     `json:"intermediate_size"`
	Heads      int     `json:"num_attention_heads"`
	Layers     int     `json:"num_hidden_layers"`
	Vocabulary int     `json:"vocab_size"`
	Length     int     `json:"max_position_embeddings"`
	Segments   int     `json:"type_vocab_size"`
	Padding    int     `json:"pad_token_id"`
	Epsilon    float32 `json:"layer_norm_eps"`
}

func readArchitecture(path string) (architecture, error) {
	const minLength, maxSize = 8, 1 << 16
	a := architecture{Activation: "gelu", Positions: "absolute", Segments: 2, Epsilon: 1e-12}
	content, err := os.ReadFile(path)
	if err != nil {
		return a, err
	}
	switch err = json.Unmarshal(content, &a); {
	case err != nil:
	case a.Type != "bert" && a.Type != "xlm-roberta":
		err = fmt.Errorf("the model type is %q, and sentigraph runs bert and xlm-roberta", a.Type)
	case a.Activation != "gelu" || a.Positions != "absolute":
		err = fmt.Errorf("sentigraph runs gelu with absolute positions, not %s with %s ones", a.Activation, a.Positions)
	case min(a.Width, a.Inner, a.Heads, a.Layers, a.Vocabulary, a.Segments) < 1 || a.Padding < 0 ||
		max(a.Width, a.Inner, a.Layers, a.Length, a.Segments) > maxSize ||
		a.Width%a.Heads != 0 || a.Length-a.firstPosition() < minLength:
		err = errors.New("its sizes are missing or impossible")
	}
	if err != nil {
		return a, fmt.Errorf("%s: %w", path, err)
	}
	return a, nil
}

// firstPosition is 0 in BERT; RoBERTa counts on from its padding id.
func (a architecture) firstPosition() int {
	if a.Type == "bert" {
		return 0
	}
	return a.Padding + 1
}

// shape returns the size of one of a layer's linear maps.
func (a architecture) shape(linear int) (inputs, outputs int) {
	return a.shapeWith(linear, a.Width, a.Inner)
}

// shapeWith is shape for a layer whose heads and feed-forward block are as wide as given.
func (a architecture) shapeWith(linear, attended, inner int) (inputs, outputs int) {
	return [...]int{a.Width, attended, a.Width, inner}[linear], [...]int{3 * attended, a.Width, inner, a.Width}[linear]
}

func (a architecture) headSize() int { return a.Width / a.Heads }

// A checkpoint is a transformer's model.safetensors, mapped into memory. Its
// readers keep their first error in err.
type checkpoint struct {
	architecture
	file    *os.File
	mapped  mmap.MMap
	tensors *tensorfile.File
	prefix  string
	err     error
}

const wordEmbeddings = "embeddings.word_embeddings.weight"

func openCheckpoint(path string, a architecture) (c *checkpoint, err error) {
	c = &checkpoint{architecture: a}
	if c.file, err = os.Open(path); err != nil {
		return nil, err
	}
	if c.mapped, err = mmap.Map(c.file, mmap.RDONLY, 0); err == nil {
		c.tensors, err = tensorfile.Parse(c.mapped)
	}
	if err != nil {
		c.err = err
		return nil, errors.Join(c.finish(), c.file.Close())
	}
	// A checkpoint with a head for some task keeps the encoder under its family's name.
	for _, prefix := range []string{"roberta.", "bert."} {
		if c.tensors.Has(prefix + wordEmbeddings) {
			c.prefix = prefix
		}
	}
	return c, nil
}

// finish unmaps the file, leaving it open for the word vectors, and returns the
// first error.
func (c *checkpoint) finish() error {
	if c.mapped != nil {
		c.keep(c.mapped.Unmap())
	}
	if c.err != nil {
		return fmt.Errorf("%s: %w", c.file.Name(), c.err)
	}
	return nil
}

func (c *checkpoint) keep(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *checkpoint) matrix(name string, rows, cols int) kernel.Matrix {
	m := kernel.NewMatrix(rows, cols)
	c.keep(c.tensors.Fill(c.prefix+name, m))
	return m
}

func (c *checkpoint) layerNorm(name string) nn.LayerNorm {
	gain, bias := name+".LayerNorm.weight", name+".LayerNorm.bias"
	if c.tensors.Has(c.prefix + name + ".LayerNorm.gamma") { // as the first BERTs name them
		gain, bias = name+".LayerNorm.gamma", name+".LayerNorm.beta"
	}
	return nn.LayerNorm{Gain: c.matrix(gain, 1, c.Width).Data, Bias: c.matrix(bias, 1, c.Width).Data, Epsilon: c.Epsilon}
}

const layerFormat = "encoder.layer.%d."

func layerName(layer int) string { return fmt.Sprintf(layerFormat, layer) }

// linear returns the outputs x inputs matrix and the bias of one of a layer's
// linear maps. Query, key and value are stacked into one.
func (c *checkpoint) linear(layer, linear int) (kernel.Matrix, []float32) {
	parts := [...][]string{
		{"attention.self.query", "attention.self.key", "attention.self.value"},
		{"attention.output.dense"}, {"intermediate.dense"}, {"output.dense"},
	}[linear]
	inputs, outputs := c.shape(linear)
	weight, bias, rows := kernel.NewMatrix(outputs, inputs), make([]float32, outputs), outputs/len(parts)
	for i, part := range parts {
		name := c.prefix + layerName(layer) + part
		c.keep(c.tensors.Fill(name+".weight", weight.RowRange(i*rows, (i+1)*rows)))
		c.keep(c.tensors.Fill(name+".bias", kernel.MatrixOf(1, rows, bias[i*rows:(i+1)*rows])))
	}
	return weight, bias
}
