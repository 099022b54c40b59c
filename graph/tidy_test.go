package graph

import (
	"reflect"
	"testing"
)

func TestWidenToTokensDropsTheRepeatsThatItMakes(t *testing.T) {
	const text = "bed/sofa so-so, bar fine."
	got := WidenToTokens(text, []Opinion{
		{Target: Span{{16, 19}}, Expression: Span{{20, 24}}, Confidence: 0.5},
		{Target: Span{{0, 3}}, Expression: Span{{9, 11}, {12, 14}}, Confidence: 0.6},
		{Target: Span{{4, 8}}, Expression: Span{{9, 14}}, Confidence: 0.9},
		{Expression: Span{{9, 11}, {12, 14}}, Confidence: 0.1},
	})
	want := []Opinion{
		{Expression: Span{{9, 15}}, Confidence: 0.1},
		{Target: Span{{0, 8}}, Expression: Span{{9, 15}}, Confidence: 0.9},
		{Target: Span{{16, 19}}, Expression: Span{{20, 25}}, Confidence: 0.5},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
