package encoder

import (
	"math"
	"slices"
	"testing"

	"github.com/nlpodyssey/cybertron/pkg/models/bert"
	"github.com/nlpodyssey/cybertron/pkg/vocabulary"
	"github.com/nlpodyssey/spago/mat"
	"github.com/nlpodyssey/spago/nn/embedding"
	"github.com/nlpodyssey/spago/nn/linear"
	"github.com/nlpodyssey/spago/nn/normalization/layernorm"

	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/testencoder"
)

// cybertronBERT returns the test BERT as cybertron runs it.
func cybertronBERT() *bert.Model {
	weights := testencoder.Weights()
	m := bert.New[float32](bert.Config{
		HiddenAct: "gelu", HiddenSize: testencoder.Width, EmbeddingsSize: testencoder.Width, IntermediateSize: testencoder.Inner,
		NumAttentionHeads: testencoder.Heads, NumHiddenLayers: testencoder.Layers, MaxPositionEmbeddings: testencoder.Length,
		TypeVocabSize: 2, VocabSize: len(testencoder.Vocabulary()),
	})
	// set fills dst with the part'th stretch of a tensor that is as long as dst.
	set := func(dst mat.Tensor, name string, part int) {
		copy(mat.Data[float32](dst.Value()), weights[name].Data[part*dst.Size():])
	}
	setLinear := func(l *linear.Model, name string, part int) {
		set(l.W, name+".weight", part)
		set(l.B, name+".bias", part)
	}
	setNorm := func(n *layernorm.Model, name string) {
		set(n.W, name+".LayerNorm.weight", 0)
		set(n.B, name+".LayerNorm.bias", 0)
	}

	m.Embeddings.Vocab = vocabulary.New(testencoder.Vocabulary())
	for name, table := range map[string]*embedding.Model{"word": m.Embeddings.Tokens, "position": m.Embeddings.Positions, "token_type": m.Embeddings.TokenTypes} {
		for i, row := range table.Weights {
			set(row, "embeddings."+name+"_embeddings.weight", i)
		}
	}
	setNorm(m.Embeddings.Norm, "embeddings")
	for i, l := range m.Encoder.Layers {
		for h, head := range l.SelfAttention.Attention.Heads {
			setLinear(head.Query, layerName(i)+"attention.self.query", h)
			setLinear(head.Key, layerName(i)+"attention.self.key", h)
			setLinear(head.Value, layerName(i)+"attention.self.value", h)
		}
		setLinear(l.SelfAttention.Attention.OutputMerge, layerName(i)+"attention.output.dense", 0)
		setNorm(l.SelfAttention.Norm, layerName(i)+"attention.output")
		setLinear(l.FF.MLP[0].(*linear.Model), layerName(i)+"intermediate.dense", 0)
		setLinear(l.FF.MLP[2].(*linear.Model), layerName(i)+"output.dense", 0)
		setNorm(l.FF.Norm, layerName(i)+"output")
	}
	return m
}

func TestFloat32MatchesCybertron(t *testing.T) {
	e, _, err := open(t, Config{Name: testencoder.Folder(t), Float32: true}, 0, false)
	check(t, err)
	pieces := []string{"[CLS]", "n", "##o", ",", "w", "##a", "##y", "[SEP]"}
	var ids []int32
	for _, piece := range pieces {
		ids = append(ids, int32(slices.Index(testencoder.Vocabulary(), piece)))
	}
	states, err := e.states(new(nn.Pass), packed{ids: ids, lengths: []int{len(ids)}}, nn.Tensor{})
	check(t, err)
	for i, row := range cybertronBERT().EncodeTokens(pieces) {
		for j, want := range row.Value().Data().F64() {
			if got := float64(states.Row(i)[j]); !(math.Abs(got-want) < 1e-4) {
				t.Fatalf("state %d, %d is %g, want %g", i, j, got, want)
			}
		}
	}
}
