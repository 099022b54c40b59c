package encoder

import (
	"math"
	"slices"
	"testing"

	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/testencoder"
)

// openPruned gives the gates uneven factors, and shuts a head and two units in three.
func openPruned(t *testing.T, config Config, training bool) (*transformer, *nn.Params) {
	s := new(nn.Params)
	e, err := newTransformer(t.Context(), s, &config, hub.FromEnvironment())
	check(t, err)
	for n, param := range s.All() {
		for i := range param.Data {
			switch wave := float32(math.Sin(float64(i*i + n))); {
			case !IsGates(param.Name):
				param.Data[i] = 0.2 * wave
			case len(param.Data) == testencoder.Heads && i == 1, len(param.Data) == testencoder.Inner && i%3 == 1:
				param.Data[i] = 2 + wave
			}
		}
	}
	s.Pack()
	t.Cleanup(func() { _ = e.embeddings.file.Close() })
	check(t, e.Prepare(t.Context(), training, ""))
	return e, s
}

// The whole layers, with their gates, are the oracle.
func TestCutLayersGiveTheStatesOfGatedOnes(t *testing.T) {
	config := Config{Name: testencoder.Folder(t), Rank: 2, Keep: 0.5, Float32: true}
	states := func(training bool) []float32 {
		e, _ := openPruned(t, config, training)
		if !training && len(e.layers[1].linears[expansion].Bias) != testencoder.Inner/3 {
			t.Errorf("inference runs %d units", len(e.layers[1].linears[expansion].Bias))
		}
		return encode(t, e, new(nn.Pass), "the soup was cold", "nice bed").Data
	}
	want := states(true)
	for i, got := range states(false) {
		if math.Abs(float64(got-want[i])) > 1e-4 {
			t.Fatalf("value %d is %v, want %v", i, got, want[i])
		}
	}
	config.Float32 = false
	if built, cached := states(false), states(false); cosine(built, want) < 0.999 || !slices.Equal(built, cached) {
		t.Errorf("in int8 the cosine is %.4f, or the cache changes the states", cosine(built, want))
	}
}

func TestPruneShutsWhatTheLossNeedsLeast(t *testing.T) {
	e, s := openPruned(t, Config{Name: testencoder.Folder(t), Rank: 2, Keep: 0.1}, true)
	optimizer, needed := nn.NewOptimizer(s, 1), []int{1, 7, 22}
	for n, param := range s.All() {
		if param == e.layers[0].gates[contraction].Param {
			for _, unit := range needed {
				optimizer.Moments[n].Row(1)[unit] = 1
			}
		}
	}
	// Each layer's last head and unit cost 66 of its 224 rows and columns.
	const share = (2*66 + 2*2) / 448.0
	Prune(e, optimizer, share)
	if open := selectInputs(e.layers[0].gates[contraction], testencoder.Inner).columns; !slices.Equal(open, needed) || Kept(e) != share {
		t.Errorf("units %v are open, and %v is kept", open, Kept(e))
	}
}
