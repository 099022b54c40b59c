package network

import (
	"reflect"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/internal/tagger"
)

// mixture returns the distribution in which two sequences of tags are equally likely.
func mixture(a, b string) []nn.Pairs {
	pairs := make([]nn.Pairs, len(a))
	for _, tags := range []string{a, b} {
		from := graph.Outside
		for t, letter := range tags {
			tag := map[rune]graph.Tag{'O': graph.Outside, 'B': graph.Begin, 'I': graph.Inside}[letter]
			pairs[t][from][tag] += 0.5
			from = tag
		}
	}
	return pairs
}

func TestSoftTargetsFollowSplitCharacters(t *testing.T) {
	const s = "ok\n服务员很好吃!"
	var soft SoftTargets
	soft.Tags = [...][]nn.Pairs{mixture("OOOOO", "BOOOO"), mixture("OBOOO", "BIBOO"), mixture("OOBIO", "OOOBI")}
	soft.Relations.Spans[graph.Expression] = []tagger.Span{{Fragment: graph.Fragment{Start: 2, End: 4}, Probability: 0.5}}
	e := Example{Text: s, SoftTargets: &soft, Words: []text.Word{
		{Start: 0, End: 2, Form: "ok"},
		{Start: 3, End: 12, Form: "服务员", Kind: text.Unspaced, Breaks: 1},
		{Start: 12, End: 15, Form: "很", Kind: text.Unspaced},
		{Start: 15, End: 21, Form: "好吃", Kind: text.Unspaced},
		{Start: 21, End: 22, Form: "!", Kind: text.Punctuation},
	}}
	e.SplitCharacters()

	var want SoftTargets
	want.Tags = [...][]nn.Pairs{mixture("OOOOOOOO", "BOOOOOOO"), mixture("OBIIOOOO", "BIIIBOOO"), mixture("OOOOBIIO", "OOOOOBII")}
	want.Relations.Spans[graph.Expression] = []tagger.Span{{Fragment: graph.Fragment{Start: 4, End: 7}, Probability: 0.5}}
	if !reflect.DeepEqual(e.Words, text.Words(s)) || !reflect.DeepEqual(*e.SoftTargets, want) {
		t.Errorf("got %v with\n%v, want\n%v", e.Words, *e.SoftTargets, want)
	}
}
