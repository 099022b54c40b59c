package encoder

import (
	"slices"
	"testing"

	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/testencoder"
)

var exitTexts = []string{"a b c d e f g h", "z", "the soup was cold", "q r s t"}

// withExit returns the states of texts, with an exit whose logits are about bias.
func withExit(t *testing.T, folder string, bias float32, texts ...string) kernel.Matrix {
	e, s, err := open(t, Config{Name: folder, ExitAfter: 1, ExitBelow: 0.3}, 0.2, false)
	check(t, err)
	s.All()[len(s.All())-1].Data[0] = bias
	return encode(t, e, new(nn.Pass), texts...).Matrix
}

// Encoders with no exit, of one layer and of both, are the oracles.
func TestAWordThatLeavesHasTheStateOfAShorterEncoder(t *testing.T) {
	folder := testencoder.Folder(t)
	plain := func(layers int) kernel.Matrix {
		e, _, err := open(t, Config{Name: folder, Layers: layers}, 0.2, false)
		check(t, err)
		return encode(t, e, new(nn.Pass), exitTexts...).Matrix
	}
	short := plain(1)
	if !slices.Equal(withExit(t, folder, -50, exitTexts...).Data, short.Data) {
		t.Error("with every word leaving, the states are not the first layer's")
	}
	if !slices.Equal(withExit(t, folder, 50, exitTexts...).Data, plain(2).Data) {
		t.Error("with no word leaving, the states are not the second layer's")
	}

	const doubtful, letters = -0.85, 8 // about the logit of ExitBelow; the first text's words
	mixed, left := withExit(t, folder, doubtful, exitTexts...), 0
	for i := range letters {
		if slices.Equal(mixed.Row(i), short.Row(i)) {
			left++
		}
	}
	if left == 0 || left == letters {
		t.Errorf("%d of the first text's words left", left)
	}
	var alone []float32
	for _, s := range exitTexts {
		alone = append(alone, withExit(t, folder, doubtful, s).Data...)
	}
	if !slices.Equal(mixed.Data, alone) {
		t.Error("the states depend on the batch")
	}
}

func TestExitsOutOfRangeAreRefused(t *testing.T) {
	folder := testencoder.Folder(t)
	for _, config := range []Config{
		{ExitAfter: 1}, {ExitBelow: 0.1}, {ExitAfter: -1, ExitBelow: 0.1}, {ExitAfter: 1, ExitBelow: 0.9},
		{ExitAfter: 1, ExitBelow: 0.1, FrozenLayers: 1}, {ExitAfter: testencoder.Layers, ExitBelow: 0.1},
	} {
		config.Name, config.Rank = folder, 2
		if _, err := New(t.Context(), new(nn.Params), &config, hub.FromEnvironment()); err == nil {
			t.Errorf("%+v is accepted", config)
		}
	}
}
