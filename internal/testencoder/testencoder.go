// Package testencoder makes a small BERT with random weights, so that tests of
// transformers need no download.
package testencoder

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/tensorfile"
)

// The BERT's sizes.
const Width, Inner, Heads, Layers, Length = 32, 48, 2, 2, 34

// Vocabulary returns the BERT's pieces: it spells words letter by letter.
func Vocabulary() []string {
	pieces := []string{"[CLS]", "[SEP]", "[UNK]", ",", "."}
	for letter := 'a'; letter <= 'z'; letter++ {
		pieces = append(pieces, string(letter), "##"+string(letter))
	}
	return pieces
}

// Weights returns the BERT's tensors, under the names that transformers uses.
func Weights() map[string]kernel.Matrix {
	weights, random := map[string]kernel.Matrix{}, rand.New(rand.NewPCG(1, 1))
	add := func(name string, rows, cols int, mean, spread float64) {
		m := kernel.NewMatrix(rows, cols)
		for i := range m.Data {
			m.Data[i] = float32(mean + spread*random.NormFloat64())
		}
		weights[name] = m
	}
	linear := func(name string, inputs, outputs int, spread float64) {
		add(name+".weight", outputs, inputs, 0, spread)
		add(name+".bias", 1, outputs, 0, 0.05)
	}
	norm := func(name string) {
		add(name+".LayerNorm.weight", 1, Width, 1, 0.1)
		add(name+".LayerNorm.bias", 1, Width, 0, 0.1)
	}
	add("embeddings.word_embeddings.weight", len(Vocabulary()), Width, 0, 1)
	add("embeddings.position_embeddings.weight", Length, Width, 0, 0.2)
	add("embeddings.token_type_embeddings.weight", 2, Width, 0, 0.2)
	norm("embeddings")
	for i := range Layers {
		layer := fmt.Sprintf("encoder.layer.%d.", i)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			linear(layer+"attention."+name, Width, Width, 0.15)
		}
		// Small inputs keep GELU close to the approximation that other runtimes use.
		linear(layer+"intermediate.dense", Width, Inner, 0.04)
		linear(layer+"output.dense", Inner, Width, 0.1)
		norm(layer + "attention.output")
		norm(layer + "output")
	}
	return weights
}

// Folder writes the BERT's files to a temporary folder and returns it. It also
// keeps the test's quantised weights out of the user's cache.
func Folder(t testing.TB) string {
	t.Helper()
	t.Setenv("SENTIGRAPH_CACHE", t.TempDir())
	type object = map[string]any
	ids, tensors := object{}, tensorfile.New()
	for id, piece := range Vocabulary() {
		ids[piece] = id
	}
	for name, m := range Weights() {
		tensors.PutFloat32("bert."+name, m)
	}
	asJSON := func(value object) func(io.Writer) error {
		return func(w io.Writer) error { return json.NewEncoder(w).Encode(value) }
	}
	folder := t.TempDir()
	for name, write := range map[string]func(io.Writer) error{
		"model.safetensors": tensors.Write,
		"config.json": asJSON(object{
			"model_type": "bert", "hidden_size": Width, "intermediate_size": Inner, "num_attention_heads": Heads,
			"num_hidden_layers": Layers, "vocab_size": len(ids), "max_position_embeddings": Length, "layer_norm_eps": 1e-5,
		}),
		"tokenizer.json": asJSON(object{
			"normalizer":     object{"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "lowercase": true},
			"pre_tokenizer":  object{"type": "BertPreTokenizer"},
			"post_processor": object{"type": "BertProcessing", "cls": []any{"[CLS]", 0}, "sep": []any{"[SEP]", 1}},
			"model":          object{"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100, "vocab": ids},
		}),
	} {
		if err := atomicfile.Write(filepath.Join(folder, name), write); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}
