package pipeline

import (
	"hash/fnv"
	"math/rand/v2"
	"strings"

	"github.com/nlpodyssey/spago/ag"
	"github.com/nlpodyssey/spago/initializers"
	"github.com/nlpodyssey/spago/mat"
	spagorand "github.com/nlpodyssey/spago/mat/rand"
	"github.com/nlpodyssey/spago/nn"
	"github.com/nlpodyssey/spago/nn/birnn"
	"github.com/nlpodyssey/spago/nn/embedding"
	"github.com/nlpodyssey/spago/nn/linear"
	"github.com/nlpodyssey/spago/nn/recurrent/lstm"

	"github.com/sentigraph/sentigraph/models/train"
)

const (
	vectorWidth = 48
	hidden      = 48
	stateWidth  = 2 * hidden
	buckets     = 1 << 14
	// featureDropout is the share of a word's features that training hides.
	featureDropout = 0.3
)

// A network is word vectors, a BiLSTM and a linear classifier. Its fields are
// exported for spago, which finds parameters by reflection.
type network struct {
	nn.Module
	Vectors    *embedding.Model
	BiLSTM     *birnn.Model
	Classifier *linear.Model
}

func newNetwork(inputs, classes int, random *spagorand.LockedRand) *network {
	direction := func() *lstm.Model { return lstm.New[float32](vectorWidth, hidden).Init(random) }
	n := &network{
		Vectors:    embedding.New[float32](buckets, vectorWidth),
		BiLSTM:     birnn.New(direction(), direction(), birnn.Concat),
		Classifier: linear.New[float32](inputs, classes),
	}
	// spago's initialisers allocate for each value, which is slow for a table this large.
	const spread = 0.05
	fast := rand.New(rand.NewPCG(random.Uint64(), 0))
	for _, vector := range n.Vectors.Weights {
		values := mat.Data[float32](vector.Matrix)
		for i := range values {
			values[i] = spread * (2*fast.Float32() - 1)
		}
	}
	initializers.XavierUniform(n.Classifier.W.Matrix, 1, random)
	return n
}

// states returns the BiLSTM's state at each word. noise is nil except in training.
func (n *network) states(words []train.Word, noise *rand.Rand) []mat.Tensor {
	vectors := make([]mat.Tensor, len(words))
	for i, word := range words {
		all := features(word.Form)
		kept := all[:0]
		for _, feature := range all {
			if noise == nil || noise.Float64() >= featureDropout {
				kept = append(kept, feature)
			}
		}
		if len(kept) == 0 {
			kept = append(kept, 0)
		}
		// This can only fail for an index past the table, which features has none of.
		vectors[i] = ag.Sum(n.Vectors.MustEncode(kept)...)
	}
	return n.BiLSTM.Forward(vectors...)
}

// features hashes a word, its starts and its end, whose vectors sum to the word's.
// They stand in for pretrained vectors, where most forms of a word are unseen.
func features(word string) (ids []int) {
	letters := []rune(strings.ToLower(word))
	n := len(letters)
	for kind, part := range [][]rune{letters, letters[:min(n, 3)], letters[:min(n, 5)], letters[max(n-3, 0):]} {
		hash := fnv.New32a()
		hash.Write(append([]byte(string(part)), byte(kind)))
		ids = append(ids, int(hash.Sum32()%buckets))
	}
	return ids
}

// weights returns views of all the network's values.
func (n *network) weights() (all [][]float32) {
	add := func(p *nn.Param) { all = append(all, mat.Data[float32](p.Matrix)) }
	for _, vector := range n.Vectors.Weights {
		add(vector)
	}
	nn.ForEachParam(n.BiLSTM, add)
	nn.ForEachParam(n.Classifier, add)
	return all
}
