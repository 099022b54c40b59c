package eval

import (
	"math"
	"slices"
	"testing"
)

// The values here are scikit-learn's and SciPy's for the same inputs.

func TestClassConfusion(t *testing.T) {
	c := NewClassConfusion(5) // class 3 is only predicted, and class 4 never occurs
	predicted := []int{0, 1, 0, 1, 2, 2, 2, 0, 3}
	for i, gold := range []int{0, 0, 0, 1, 1, 2, 2, 2, 2} {
		c[gold][predicted[i]]++
	}
	wantNear(t, "precision", c.Class(2).Precision, 2.0/3)
	wantNear(t, "recall", c.Class(2).Recall, 0.5)
	wantNear(t, "F1", c.Class(2).F1, 4.0/7)
	wantNear(t, "F1 of a class with no gold", c.Class(3).F1, 0)
	wantNear(t, "macro F1", c.MacroF1(), 0.4345238095238095)
}

func TestRankingMetrics(t *testing.T) {
	ranking := Ranking([]float64{0.2, 0.9, 0.5, 0.3})
	wantNear(t, "reciprocal rank", ReciprocalRank(ranking, []int{0, 3}), 1.0/3)
	wantNear(t, "average precision", AveragePrecision(ranking, []int{0, 2}), 0.5)
	if got := Ranking([]float64{1, 2, 1, 2}); !slices.Equal(got, []int{1, 3, 0, 2}) {
		t.Errorf("ties rank as %v", got)
	}
}

func TestSpearman(t *testing.T) {
	wantNear(t, "with ties", Spearman([]float64{1, 2, 2, 3, 5, 5, 5, 0}, []float64{2, 1, 4, 4, 7, 3, 9, 2}), 0.7144097497387378)
	for _, x := range [][]float64{nil, {1}, {1, 1}} {
		if got := Spearman(x, x); !math.IsNaN(got) {
			t.Errorf("Spearman of %v is %g, want NaN", x, got)
		}
	}
}
