package network

import (
	"reflect"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/text"
)

func span(start, end int) graph.Span { return graph.Span{{Start: start, End: end}} }

func TestExamplesCountWordsOfTheirOwnSentence(t *testing.T) {
	examples := Examples(Config{}, graph.Document{Text: "Nice bed. Not so clean.", Opinions: []graph.Opinion{
		{Target: span(5, 8), Expression: graph.Span{{Start: 10, End: 13}, {Start: 14, End: 16}, {Start: 17, End: 22}}},
		{Target: span(5, 8), Expression: span(0, 4)},
	}})
	want := [][]graph.Opinion{{{Target: span(1, 2), Expression: span(0, 1)}}, {{Expression: span(0, 3)}}}
	if len(examples) != 2 || !reflect.DeepEqual([][]graph.Opinion{examples[0].Opinions, examples[1].Opinions}, want) {
		t.Errorf("got %v, want the opinions %v", examples, want)
	}
}

func TestExampleFollowsRegroupedWords(t *testing.T) {
	example := Examples(Config{}, graph.Document{Text: "服务差", Opinions: []graph.Opinion{{Target: span(0, 6), Expression: span(6, 9)}}})[0]
	got := example.onWords([]text.Word{{Start: 0, End: 6}, {Start: 6, End: 9}}).Opinions
	if want := []graph.Opinion{{Target: span(0, 1), Expression: span(1, 2)}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := example.Opinions[0].Target; !reflect.DeepEqual(got, span(0, 2)) {
		t.Errorf("the original's target became %v", got)
	}
}
