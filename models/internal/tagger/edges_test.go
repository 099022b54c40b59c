package tagger

import (
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/text"
)

// tagsOf reads a letter for each word. A word marked ? is outside, but only just.
func tagsOf(letters string) (tags []graph.Tag, inside []float32) {
	for _, letter := range letters {
		tags = append(tags, map[rune]graph.Tag{'B': graph.Begin, 'I': graph.Inside, 'O': graph.Outside, '?': graph.Outside}[letter])
		inside = append(inside, map[rune]float32{'B': 1, 'I': 1, '?': 0.3}[letter])
	}
	return tags, inside
}

func quoteTags(s string, tags []graph.Tag) string {
	var quotes []string
	words := text.Words(s)
	for _, f := range graph.DecodeTags(tags) {
		if f = trim(f, words); f.Start < f.End {
			quotes = append(quotes, s[words[f.Start].Start:words[f.End-1].End])
		}
	}
	return strings.Join(quotes, "|")
}

func TestNoSpanIsABareDeterminer(t *testing.T) {
	for _, c := range [][3]string{
		{"The new map froze", "BO?O", "The new map"},
		{"The map froze", "BBO", "The map"},
		{"The map froze", "BIO", "The map"},
		{"bad was the", "OOB", ""},
		{"the , well , map", "BIOOO", ""},
		{"Das Spiel ist gut", "B?OO", "Das Spiel"},
		{"Das ist gut", "BOO", "Das"},
		{"plan A failed", "BIO", "plan A"},
	} {
		tags, inside := tagsOf(c[1])
		completeNouns(tags, text.Words(c[0]), inside, 0.1)
		if got := quoteTags(c[0], tags); got != c[2] {
			t.Errorf("%q tagged %s gives %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestNoSpanCutsAJapaneseWord(t *testing.T) {
	for _, c := range [][4]string{
		{"スタンプが遅い", "OBIOOOO", "OOOOOOB", "スタンプ/遅い"},
		{"バグは困る", "BBOOO", "OOOBO", "バグ/困る"},
		{"クソアプリだ", "OOBIIO", "BIOOOO", "アプリ/クソ"},
		{"音が最高です", "BOOOOO", "OOBIOO", "音/最高"},
	} {
		var tags [len(graph.Roles)][]graph.Tag
		tags[graph.Holder], _ = tagsOf(strings.Repeat("O", len(c[1])))
		tags[graph.Target], _ = tagsOf(c[1])
		tags[graph.Expression], _ = tagsOf(c[2])
		completeWords(tags, text.Words(c[0]))
		if got := quoteTags(c[0], tags[graph.Target]) + "/" + quoteTags(c[0], tags[graph.Expression]); got != c[3] {
			t.Errorf("%q gives %q, want %q", c[0], got, c[3])
		}
	}
}
