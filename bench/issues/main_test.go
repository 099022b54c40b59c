package main

import (
	"testing"

	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/internal/testcorpus"
)

func TestBCubed(t *testing.T) {
	// The precisions are 2/3, 2/3, 1/3 and 1, and the recalls 1, 1, 1/2 and 1/2.
	labels := []label{{class: "a"}, {class: "a"}, {class: "b"}, {class: "b"}}
	if got, want := bCubed(labels, []int{0, 0, 0, alone}), "B-cubed F1 0.706, precision 0.67, recall 0.75"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHotelsBySpelling(t *testing.T) {
	folder := testcorpus.Path(t, "corpora/semeval22")
	for i, least := range []float64{0.83, 0.87, 0.78, 0.81} {
		if s := scoreHotels(folder, hotelSets[i:i+1], aspect.Options{}); s.byTarget < least {
			t.Errorf("%s: pair F1 %.3f, want at least %v", hotelSets[i], s.byTarget, least)
		}
	}
}
