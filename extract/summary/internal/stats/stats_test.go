package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// The values are those of scipy.stats.fisher_exact.
func TestFisher(t *testing.T) {
	for tables, want := range map[[2]Share]float64{
		{{3, 4}, {1, 4}}:                  0.48571428571428565,
		{{30, 1000}, {2, 3000}}:           1.8026410798959377e-16,
		{{0, 50}, {9, 200}}:               0.21121935213890838,
		{{12, 100}, {120, 1000}}:          1,
		{{5200, 100000}, {45000, 900000}}: 0.006283253127485887,
	} {
		if got := math.Exp(LogFisher(tables[0], tables[1])); math.Abs(got/want-1) > 1e-6 {
			t.Errorf("%v: p is %v, want %v", tables, got, want)
		}
	}
}

func TestWorthTesting(t *testing.T) {
	// Three records are all in the first four of twelve in 4 of 220 ways.
	if got := math.Exp(LeastLogFisher(Share{1, 4}, Share{2, 8})); math.Abs(got-4.0/220) > 1e-9 {
		t.Errorf("the least p is %v", got)
	}
	if n := WorthTesting([]float64{math.Log(.001), math.Log(.02), math.Log(.02), math.Log(.5)}, .05); n != 2 {
		t.Errorf("%d are worth testing", n)
	}
}

// The values are those of statsmodels' multipletests.
func TestHolm(t *testing.T) {
	got := Holm([]float64{math.Log(.01), math.Log(.04), math.Log(.03), math.Log(.005), math.Log(.6)})
	if want := []float64{0.04, 0.09, 0.09, 0.025, 0.6}; !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnset(t *testing.T) {
	for _, c := range []struct {
		counts []int
		want   int
	}{{[]int{2, 1, 3, 30, 28, 33}, 3}, {[]int{2, 1, 3, 2, 6, 33}, 5}, {[]int{40, 38, 5, 4, 6, 3}, 2}} {
		var series []Share
		for _, n := range c.counts {
			series = append(series, Share{n, 200})
		}
		if got := Onset(series, 5, c.counts[5] > c.counts[0]); got != c.want {
			t.Errorf("%v: got %d, want %d", c.counts, got, c.want)
		}
	}
}

// The values are those of statsmodels' OLS with cov_type="HC2".
func TestEffectsAgreeWithStatsmodels(t *testing.T) {
	var observations []Observation
	for i := range 60 {
		o := Observation{Value: float64(3+i%2) + float64(i*i%3)/2}
		if i%5 == 0 {
			o.Value = float64(5 - 4*(i%2))
		}
		for feature, has := range []bool{i%2 == 0, i%5 == 0, i%7 < 2, i%7 < 2, false} {
			if has {
				o.Features = append(o.Features, feature)
			}
		}
		observations = append(observations, o)
	}
	effects := Effects(observations, 5)
	for i, want := range []Effect{{0, 0.570008}, {-0.834437, 1.364917}} {
		if got := effects[i]; got == nil || math.Abs(got.Size-want.Size) > 1e-4 || math.Abs(got.Margin-want.Margin) > 1e-4 {
			t.Errorf("effect %d is %v, want %v", i, got, want)
		}
	}
	if effects[2] != nil || effects[3] != nil || effects[4] != nil {
		t.Errorf("features that always go together, or never occur, have effects: %v", effects[2:])
	}
}

// Ratings are 1 or 5, which is as far from normal as they get, and the second feature goes with the first.
func TestPlantedEffectsAreInsideTheirIntervals(t *testing.T) {
	const runs, records = 4000, 400
	planted, chances := []float64{-1.5, -0.8, 0, -1.2, 0.3}, []float64{0.2, 0.05, 0.1, 0.02, 0.3}
	random := rand.New(rand.NewPCG(1, 2))
	inside, made := make([]float64, len(planted)), make([]float64, len(planted))
	for range runs {
		observations := make([]Observation, records)
		for i := range observations {
			o, mean := &observations[i], 4.6
			for feature, chance := range chances {
				if feature == 1 && len(o.Features) > 0 {
					chance = 0.5
				}
				if random.Float64() < chance {
					o.Features, mean = append(o.Features, feature), mean+planted[feature]
				}
			}
			if o.Value = 1; 1+4*random.Float64() < mean {
				o.Value = 5
			}
		}
		for feature, e := range Effects(observations, len(planted)) {
			if e != nil {
				made[feature]++
			}
			if e != nil && math.Abs(e.Size-planted[feature]) <= e.Margin {
				inside[feature]++
			}
		}
	}
	floats.Div(inside, made)
	t.Logf("inside: %.3f", inside)
	if floats.Min(inside) < 0.935 || floats.Max(inside) > 0.985 {
		t.Errorf("the shares inside their intervals are %.3f", inside)
	}
}
