package spelling

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/internal/text"
)

const (
	english = "The room was so clean and the breakfast was good, but we could not sleep. See the pool!"
	greek   = "Το δωμάτιο ήταν καθαρό και το πρωινό υπέροχο."
	finnish = "Huone oli siisti ja aamiainen hyvä, mutta emme saaneet nukuttua."
	chinese = "房间很干净，早餐也很好吃。"
)

func extended(r Record, learned string, unseen ...string) *Record {
	return r.Extended(text.Sentences(text.Words(learned)), unseen)
}

func watching(r *Record, texts ...string) *Watch {
	w := NewWatch(r)
	for _, s := range texts {
		w.Add(s)
	}
	return w
}

func TestOneTextIsForeignOnlyIfThatIsClear(t *testing.T) {
	r := extended(Record{}, english)
	for s, want := range map[string]bool{
		greek: true, finnish: true, chinese: true, "החדר היה נקי": true, "방이 정말 깨끗했어요": true,
		"":                              false,
		"hyvä":                          false,
		"THE POOL WAS SOOOO GOOOOD":     false,
		"the brekfast was not so claen": false,
		"qwerty qwerty qwerty qwerty qwerty qwerty":                   false,
		"see Kwabena Owusu, Ngozi Adichie and Γιώργος Σεφέρης":        false,
		"see https://xq.example/zx/vk?jq=wy&fj=kx, or www.jk.qz/vx/z": false,
		"good @zxq @kjv #qzj #vvx jq.zx@kv.example":                   false,
		"good 😍 👍🏽 :-) 12:30 4x4 b2b mp3 100km €35":                   false,
		"the 烤鸭 was good":            false,
		strings.Repeat("\x80", 1000): false,
	} {
		if got := watching(r, s).Foreign(); got != want {
			t.Errorf("%.60q is foreign: %v, want %v", s, got, want)
		}
	}
}

func TestARunIsForeignIfMuchOfItIs(t *testing.T) {
	r := extended(Record{}, english)
	many := func(n int, texts ...string) []string { return slices.Repeat(texts, n) }
	for name, c := range map[string]struct {
		texts []string
		want  bool
	}{
		"a few at the start": {slices.Concat(many(20, greek), many(5000, english)), false},
		"one in five":        {many(2000, english, english, greek, english, english), false},
		"two in three":       {many(2000, english, greek, finnish), true},
		"all but the start":  {slices.Concat(many(2000, english), many(8000, greek)), true},
		"one long text":      {[]string{strings.Repeat(english, 10) + strings.Repeat(chinese, 1000)}, true},
	} {
		if got := watching(r, c.texts...).Foreign(); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAModelThatLearnedLittleExpectsNewWords(t *testing.T) {
	const other = "the staff was friendly and the hotel was lovely, but we could not park or find towels anywhere near"
	r := extended(Record{}, english, "the view was nice but the bed was hard")
	if !watching(extended(Record{}, english), other).Foreign() || watching(r, other).Foreign() || !watching(r, greek).Foreign() {
		t.Errorf("a usual share of %.2f should excuse new English words, and not Greek", r.usual)
	}
}

func TestAStrayTextInALargeCorpusIsNotLearned(t *testing.T) {
	words := text.Words(english)
	r := Record{}.Extended(slices.Values(append(slices.Repeat([][]text.Word{words}, 40_000), text.Words(finnish))), nil)
	if !watching(r, finnish).Foreign() || watching(r, english).Foreign() {
		t.Error("want English learned, and Finnish not")
	}
}

func TestStoredFormKeepsItsHashes(t *testing.T) {
	stored := extended(Record{}, "Ab 好", "ab ba").Bytes()
	if want := []byte{128, 236, 207, 169, 4, 173, 169, 27, 226, 179, 215, 1, 164, 221, 175, 1}; !slices.Equal(stored, want) {
		t.Errorf("got %#v, but saved models have %#v", stored, want)
	}
	r, err := Parse(stored)
	if err != nil || !reflect.DeepEqual(r.Bytes(), stored) {
		t.Errorf("read back %v, %v", r, err)
	}
	for _, bad := range [][]byte{nil, {0, 0x80}} {
		if _, err := Parse(bad); err == nil {
			t.Errorf("%v was read", bad)
		}
	}
}
