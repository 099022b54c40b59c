package graph

import (
	"slices"
	"testing"
)

func TestEveryTagSequenceDecodes(t *testing.T) {
	const O, B, I = Outside, Begin, Inside
	for _, c := range []struct {
		tags []Tag
		want []Fragment
	}{
		{nil, nil},
		{[]Tag{O, B, B, B}, []Fragment{{1, 2}, {2, 3}, {3, 4}}},
		{[]Tag{I, I, O}, []Fragment{{0, 2}}},
		{[]Tag{B, I, O, I, B, I}, []Fragment{{0, 2}, {3, 4}, {4, 6}}},
	} {
		got := DecodeTags(c.tags)
		if !slices.Equal(got, c.want) {
			t.Errorf("DecodeTags(%v) = %v, want %v", c.tags, got, c.want)
		}
		if again := DecodeTags(EncodeTags([]Opinion{{Target: got}}, Target, len(c.tags))); !slices.Equal(again, got) {
			t.Errorf("%v comes back as %v", got, again)
		}
	}
}

func TestOverlappingFragmentsAreTaggedAsOne(t *testing.T) {
	opinions := []Opinion{{Expression: Span{{2, 4}}}, {Expression: Span{{0, 3}, {4, 5}}}}
	for range 2 {
		if got, want := DecodeTags(EncodeTags(opinions, Expression, 6)), []Fragment{{0, 4}, {4, 5}}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		slices.Reverse(opinions)
	}
}
