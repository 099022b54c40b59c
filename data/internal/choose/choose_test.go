package choose

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data/internal/source"
)

func TestChoose(t *testing.T) {
	prose := []string{"The bed was hard", "We liked the view", "Too much noise here"}
	for _, c := range []struct {
		columns map[string][]string
		want    string
	}{
		{map[string][]string{"text": {"", "", ""}, "said": prose}, "text"},
		{map[string][]string{"text": {"1", "2", "3"}, "said": prose}, "said"},
		{map[string][]string{"title": prose, "Guest review": prose}, "Guest review"},
		{map[string][]string{"review": {"Same words", "Same words", "Same words"}, "inn": {"Sol", "Mar", "Luna"}}, "review"},
		{map[string][]string{"review": {"", "", ""}, "inn": {"Sol", "Mar", "Luna"}}, "review"},
		{map[string][]string{"feedback": {"good", "bad", "good"}, "said": prose}, `"feedback", "said"`},
		{map[string][]string{"comment": prose, "review": prose}, `"comment", "review"`},
		{map[string][]string{"when": {"2026-03-01T10:00Z", "2026-03-02T10:00Z", "2026-03-03T10:00Z"}, "评价": {"房间很干净整洁", "服务差", "早餐很好吃啊"}}, "评价"},
		{map[string][]string{"comments": {"3", "0", "12"}}, `"comments"`},
	} {
		sample := Sample{Records: 3}
		for _, name := range slices.Sorted(maps.Keys(c.columns)) {
			for _, value := range c.columns[name] {
				sample.Field(name).Add(value)
			}
		}
		choice, err := sample.Choose(source.Options{})
		if err == nil && choice.Texts[0].Name != c.want || err != nil && !strings.HasSuffix(err.Error(), "the fields are "+c.want) {
			t.Errorf("%q: got %q, %v", c.columns, namesOf(choice.Texts), err)
		}
	}
}
