package graph

import (
	"slices"
	"testing"
)

func TestNearest(t *testing.T) {
	const s = "Steam room. The tea was cold but the tea room was not so cosy. So cold."
	l := NewLocator(s)
	for _, c := range []struct {
		quotes             Quotes
		earlier            []Opinion
		target, expression Span
	}{
		{quotes: Quotes{Target: {"tea"}, Expression: {"cold"}}, target: Span{{16, 19}}, expression: Span{{24, 28}}},
		{quotes: Quotes{Target: {"room"}, Expression: {"not", "cosy"}}, target: Span{{41, 45}}, expression: Span{{50, 53}, {57, 61}}},
		{quotes: Quotes{Expression: {"cold"}}, earlier: []Opinion{{Expression: Span{{24, 28}}}}, expression: Span{{66, 70}}},
		{quotes: Quotes{Target: {"tea"}}, target: Span{{16, 19}}},
	} {
		got, err := l.Nearest(c.quotes, c.earlier)
		if err != nil || !slices.Equal(got.Target, c.target) || !slices.Equal(got.Expression, c.expression) {
			t.Errorf("%q: got %+v, %v", c.quotes, got, err)
		}
	}
	if _, err := l.Nearest(Quotes{Expression: {"warm"}}, nil); err == nil {
		t.Error("found words that are not in the text")
	}
}
