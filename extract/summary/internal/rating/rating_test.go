package rating

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for want, texts := range map[string]string{
		"4":   "4|4.0|4/5|4 / 5|4 stars|4★|Rated 4 out of 5 stars|4 - good|4 (good)|★★★★☆|⭐⭐⭐⭐|4星|４|4*|FOUR|Four Stars",
		"4.5": "4.5|4,5|4,5 von 5 Sternen",
		"-1":  "-1",
		"NaN": "|good|N/A|NaN|Inf|2024-03-01|1/2/2024|☆☆|★ for you|4.5.1|one of a kind",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if got := fmt.Sprint(Parse(text)); got != want {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
		}
	}
}

func TestScale(t *testing.T) {
	for _, c := range []struct{ usual, odd []float64 }{
		{[]float64{0.5, 1, 3, 5}, []float64{0, -1, 99}},
		{[]float64{1, 2, 3, 4, 5}, []float64{7}},
		{[]float64{0, 3, 7, 10}, []float64{-1, 99}},
		{[]float64{0, 1}, nil},
		{[]float64{0, 1, 2, 3, 4}, nil},
		{[]float64{-1, 0, 1}, nil},
		{[]float64{-5, -2, 0, 5}, nil},
		{[]float64{0, 60, 100}, []float64{999}},
	} {
		low, high := Scale(slices.Concat(slices.Repeat(c.usual, 50), c.odd, []float64{math.NaN()}))
		for _, x := range slices.Concat(c.usual, c.odd) {
			if (x >= low && x <= high) != slices.Contains(c.usual, x) {
				t.Errorf("%v: the scale is from %v to %v", c, low, high)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("4,5 stars")
	f.Add("★★☆")
	f.Fuzz(func(t *testing.T, text string) {
		x := Parse(text)
		if low, high := Scale([]float64{x}); math.IsInf(x, 0) || low >= high {
			t.Errorf("%q is %v, on a scale from %v to %v", text, x, low, high)
		}
	})
}
