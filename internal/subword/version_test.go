package subword_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/internal/subword"
)

// The files of version 2.0 are what tokenizers 1.0.1 saved: see testdata/resave.py.
func TestBothVersionsGiveTheSameIDs(t *testing.T) {
	for name, want := range map[string][]int32{"unigram": {0, 4, 5, 3, 1, 2}, "wordpiece": {1, 4, 5, 0, 2}} {
		for _, file := range []string{name + "-1.json", name + "-2.json"} {
			tokenizer := must(subword.Parse(must(os.ReadFile("testdata/" + file))))
			begin, end := tokenizer.Specials()
			if got := slices.Concat([]int32{begin}, tokenizer.Encode("theme  x"), []int32{end}); !slices.Equal(got, want) {
				t.Errorf("%s gives %v, want %v", file, got, want)
			}
		}
	}
}

func TestVersion2NamesWhatItCannotFollow(t *testing.T) {
	for _, c := range []struct{ name, old, replacement, want string }{
		{"unigram", `"2.0"`, `"3.0"`, "version 3.0 is not supported"},
		{"unigram", `"always"`, `"never"`, "starts each word"},
		{"unigram", `"MergedWithNext"`, `"Isolated"`, "starts each word"},
		{"unigram", `"invert": false`, `"invert": true`, "starts each word"},
		{"unigram", `"String": "▁"`, `"String": "-"`, "starts each word"},
		{"unigram", `"pre_tokenizer"`, `"unused"`, "starts each word"},
		{"unigram", `"Split"`, `"Digits"`, "Digits is not supported"},
		{"unigram", `"Metaspace"`, `"PrefixSpace"`, "PrefixSpace is not supported"},
		{"unigram", `" {2,}"`, `"a+"`, "Replace is not supported"},
		{"wordpiece", `"piece_normalizer": null`, `"piece_normalizer": {"type": "PrefixSpace"}`, "PrefixSpace is not supported"},
	} {
		spec := string(must(os.ReadFile("testdata/" + c.name + "-2.json")))
		_, err := subword.Parse([]byte(strings.Replace(spec, c.old, c.replacement, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: error %v, want %q", c.replacement, err, c.want)
		}
	}
}
