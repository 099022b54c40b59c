package encoder

import (
	"slices"
	"testing"

	"github.com/sentigraph/sentigraph/internal/nn"
)

func TestSyllablesLetACharacterSeeTwoNeighboursEachWay(t *testing.T) {
	// The word at index 3 is 好, or "good".
	vector := func(syllables bool, s string) []float32 {
		params := new(nn.Params)
		e := newNgrams(params, Config{Buckets: 1 << 12, Width: 4, Syllables: syllables})
		params.Randomize(1)
		return encode(t, e, new(nn.Pass), s).Row(3)
	}
	const plain = "菜真不好吃啊呀"
	for s, same := range map[string]bool{
		"饭真不好吃啊呀": true, "菜并不好吃啊呀": false, "菜真很好吃啊呀": false,
		"菜真不好看啊呀": false, "菜真不好吃了呀": false, "菜真不好吃啊哦": true,
	} {
		if slices.Equal(vector(true, s), vector(true, plain)) != same || !slices.Equal(vector(false, s), vector(false, plain)) {
			t.Errorf("%s: want the same vector without syllables, and with them: %v", s, same)
		}
	}
	if s := "it is not good at all"; !slices.Equal(vector(true, s), vector(false, s)) {
		t.Error("syllables change an English word")
	}
}

func TestSyllablesLetKoreanWordsShareAStem(t *testing.T) {
	for syllables, want := range map[bool]int{false: 0, true: 2} { // 좋, alone and after the edge
		e := &ngrams{Config: Config{Buckets: 1 << 28, Syllables: syllables}}
		other := e.appendIDs(nil, "좋다")
		shared := slices.DeleteFunc(e.appendIDs(nil, "좋아요"), func(id int32) bool { return !slices.Contains(other, id) })
		if len(shared) != want {
			t.Errorf("with syllables %v, %d n-grams are shared, want %d", syllables, len(shared), want)
		}
	}
}
