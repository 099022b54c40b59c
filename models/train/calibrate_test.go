package train

import (
	"math"
	"testing"

	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/models"
)

func TestCalibrationGivesTheShareThatIsRight(t *testing.T) {
	shares := map[float64]int{0.6: 300, 0.99: 800} // of 1,000
	var verdicts []eval.Verdict
	for score, right := range shares {
		for i := range 1000 {
			verdicts = append(verdicts, eval.Verdict{Confidence: score, Right: i < right})
		}
	}
	c, err := calibrate(verdicts)
	check(t, err)
	for score, right := range shares {
		if got := c.Confidence(score); math.Abs(got-float64(right)/1000) > 0.01 {
			t.Errorf("a score of %v has confidence %v, but %d in 1,000 are right", score, got, right)
		}
	}
	if c, err := calibrate(nil); err != nil || c != (models.Calibration{}) {
		t.Errorf("no verdicts give %v (%v), want no change", c, err)
	}
}
