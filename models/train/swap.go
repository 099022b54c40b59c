package train

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

// swapSpans returns new sentences in the manner of the examples: copies of those
// with opinions, in which about half of the spans give way to spans of the same
// role from anywhere in the set. Only a teacher can say what they then mean.
func swapSpans(examples []network.Example, copies int, random *rand.Rand) (texts []string) {
	type slot struct {
		graph.Fragment
		role graph.Role
	}
	var spans [len(graph.Roles)][][]text.Word
	slots := make([][]slot, len(examples))
	for i, e := range examples {
		for _, role := range graph.Roles {
			for _, f := range graph.DecodeTags(graph.EncodeTags(e.Opinions, role, len(e.Words))) {
				spans[role], slots[i] = append(spans[role], e.Words[f.Start:f.End]), append(slots[i], slot{f, role})
			}
		}
		slices.SortStableFunc(slots[i], func(a, b slot) int { return a.Start - b.Start })
	}
	for range copies {
		for i, e := range examples {
			if len(slots[i]) == 0 {
				continue
			}
			var words []text.Word
			done, surely := 0, random.IntN(len(slots[i]))
			for j, s := range slots[i] {
				if s.Start >= done && (j == surely || random.IntN(3) == 0) {
					words, done = slices.Concat(words, e.Words[done:s.Start], spans[s.role][random.IntN(len(spans[s.role]))]), s.End
				}
			}
			texts = append(texts, join(append(words, e.Words[done:]...)))
		}
	}
	return texts
}

func join(words []text.Word) string {
	var s strings.Builder
	for i, w := range words {
		if i > 0 && (w.Kind != text.Unspaced || words[i-1].Kind != text.Unspaced) {
			s.WriteByte(' ')
		}
		s.WriteString(w.Form)
	}
	return s.String()
}
