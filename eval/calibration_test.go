package eval

import (
	"math"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
)

func TestCalibration(t *testing.T) {
	gold := []graph.Document{review("a", stay, "We|pool|loved|pos", "|beds|hard|neg")}
	predicted := []graph.Document{review("a", stay, "We|pool|loved|pos", "|beds|hard|pos", "|beds|hard|neg", "|pool|hard|neg")}
	for i, confidence := range []float64{1, 0.9, 0.35} { // the fourth has none, and is left out
		predicted[0].Opinions[i].Confidence = confidence
	}
	got := mustAnalyze(t, gold, predicted).Calibration
	if len(got.Bins) != 2 || got.Bins[0] != (Bin{0.3, 1, 0.35, 1}) || got.Bins[1] != (Bin{0.9, 2, 0.95, 0.5}) {
		t.Errorf("got the bins %+v", got.Bins)
	}
	if want := (0.65 + 2*0.45) / 3; math.Abs(got.Error-want) > 1e-12 {
		t.Errorf("the error is %v, want %v", got.Error, want)
	}
}
