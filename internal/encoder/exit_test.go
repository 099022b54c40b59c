package encoder

import (
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/testencoder"
	"github.com/sentigraph/sentigraph/internal/text"
)

var exitTexts = []string{"a b c d e f g h", "z", "the soup was cold", "q r", "b", "k", "nice bed", "m"}

// withExit returns the states of texts, with an exit whose logits are about bias.
func withExit(t *testing.T, folder string, bias float32, texts ...string) kernel.Matrix {
	e, s, err := open(t, Config{Name: folder, ExitAfter: 1, ExitBelow: 0.3}, 0.2, false)
	check(t, err)
	s.All()[len(s.All())-1].Data[0] = bias
	return encode(t, e, new(nn.Pass), texts...).Matrix
}

// Encoders with no exit, of one layer and of both, are the oracles.
func TestASentenceHasTheStatesOfTheLayersThatItRan(t *testing.T) {
	folder := testencoder.Folder(t)
	plain := func(layers int) kernel.Matrix {
		e, _, err := open(t, Config{Name: folder, Layers: layers}, 0.2, false)
		check(t, err)
		return encode(t, e, new(nn.Pass), exitTexts...).Matrix
	}
	short, whole := plain(1), plain(2)
	for bias, want := range map[float32][]int{-50: {len(exitTexts)}, -1.2: {2, 3, 4, 5, 6}, 50: {0}} {
		states, row, left := withExit(t, folder, bias, exitTexts...), 0, 0
		for _, s := range exitTexts {
			end := row + len(strings.Fields(s))
			switch got := states.RowRange(row, end).Data; {
			case slices.Equal(got, short.RowRange(row, end).Data):
				left++
			case !slices.Equal(got, whole.RowRange(row, end).Data):
				t.Errorf("with a bias of %v, %q has the states of neither layer", bias, s)
			}
			row = end
		}
		if !slices.Contains(want, left) {
			t.Errorf("with a bias of %v, %d sentences left, want %v", bias, left, want)
		}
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

func TestAnExitLearnsWhichSentencesMayLeave(t *testing.T) {
	e, s, err := open(t, Config{Name: testencoder.Folder(t), ExitAfter: 1, ExitBelow: 0.3}, 0.2, true)
	check(t, err)
	sentences, optimizer := [][]text.Word{text.Words("a b c"), text.Words("a z c"), text.Words("c b")}, nn.NewOptimizer(s, 1)
	var onward []int
	for range 100 {
		encoding, err := e.Encode(optimizer.Pass(0), sentences, nn.Tensor{})
		check(t, err)
		onward = encoding.forks[0].onward
		encoding.TeachExits([]float32{0, 0, 0, 0, 1, 0, 0, 0})
		optimizer.Pass(0).Backward()
		optimizer.Step(nn.Step{Scale: 1, MaxNorm: 1, Rate: func(*nn.Param) float64 { return 0.01 }})
	}
	if want := []int{5, 6, 7, 8, 9}; !slices.Equal(onward, want) {
		t.Errorf("rows %v go on, want the second sentence's, %v", onward, want)
	}
}
