package conllu

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data/internal/datatest"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// conlluOf spells a sentence from its comments and its tokens, each "form arcs"
// or "form arcs misc".
func conlluOf(comments string, tokens ...string) string {
	for i, token := range tokens {
		parts := append(strings.Fields(token), "_")
		comments += fmt.Sprintf("%d\t%s\t_\t_\t_\t_\t_\t_\t_\t%s\t%s\n", i+1, parts[0], parts[2], parts[1])
	}
	return comments + "\n"
}

const cafeComments = "# sent_id = a=1\n# text = We so loved the café. 2=2\n"

var (
	cafe = []graph.Document{{ID: "a=1", Text: "We so loved the café. 2=2", Opinions: []graph.Opinion{{
		Holder: graph.Span{{Start: 0, End: 2}}, Expression: graph.Span{{Start: 3, End: 11}}, Target: graph.Span{{Start: 12, End: 21}},
	}}}}
	cafeHeadFinal = conlluOf(cafeComments,
		"We 3:holder", "so 3:exp-Positive", "loved 0:exp-Positive", "the 5:targ", "café 3:targ SpaceAfter=No", ". _", "2=2 _")
	cafeHeadFirst = conlluOf(cafeComments,
		"We 2:holder", "so 0:exp-Positive", "loved 2:exp-Positive", "the 2:targ", "café 4:targ SpaceAfter=No", ". _", "2=2 _")
)

func TestWriteCoNLLU(t *testing.T) {
	for rule, want := range map[graph.HeadRule]string{graph.HeadFinal: cafeHeadFinal, graph.HeadFirst: cafeHeadFirst} {
		if got := write(t, rule, cafe); got != want {
			t.Errorf("%v: got\n%swant\n%s", rule, got, want)
		}
	}
}

func TestReadCoNLLU(t *testing.T) {
	for name, content := range map[string]string{
		"head-final":       cafeHeadFinal,
		"head-first":       cafeHeadFirst,
		"no last line end": strings.TrimSpace(cafeHeadFinal),
		"from Windows":     "\ufeff" + strings.ReplaceAll(cafeHeadFinal, "\n", "\r\n"),
		"other comments":   "# a title\n\n\n# text_en = x\n" + cafeHeadFinal + "\n",
		"no text":          strings.Replace(cafeHeadFinal, "# text", "# note", 1),
		"repeated arcs":    strings.Replace(cafeHeadFinal, "0:exp-Positive", "0:exp-Positive|0:exp-positive", 1),
		"inside labels":    strings.Replace(cafeHeadFinal, "5:targ", "5:IN:targ", 1),
	} {
		if got := datatest.Read(Read, content, source.Options{}); !reflect.DeepEqual(got.Docs, cafe) || got.Errors != nil {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestBadCoNLLUSpoilsOneSentence(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"\t3:holder", "", "line 3: a token needs 11 tab-separated columns"},
		{"3:holder", "8:holder", `line 3: the arc "8:holder" is not head:label with a head from 0 to 7`},
		{"3:holder", "3:nsubj", `line 3: unknown label "nsubj"`},
		{"2\tso", "2-3\tso", `line 4: the token is numbered "2-3", not 2`},
		{"\tso", "\ttoo", `line 4: the token is "too", but the text goes on with "so loved`},
		{"\tcafé", "\tcafe\u0301", "line 7: the token \"cafe\u0301\" and the text encode their accents differently"},
		{"2=2\n", "2=2 more\n", `line 9: the tokens end, but the text goes on with "more"`},
		{"\tcafé", "\tcaf\xe9", "line 7: the bytes are not text"},
		{"\n\n", "\n# sent_id = b\n\n", "line 10: sentences need a blank line between them"},
		{cafeHeadFinal, "# sent_id = b\n\n", "line 1: the sentence has neither a text nor tokens"},
	} {
		content := strings.Replace(cafeHeadFinal, c.old, c.new, 1) + cafeHeadFinal
		good, errs := read(content)
		if !reflect.DeepEqual(good, cafe) || len(errs) != 1 || !strings.Contains(errs[0].Error(), "in: "+c.want) {
			t.Errorf("%q: got %d documents and %v, want %s", c.new, len(good), errs, c.want)
		}
	}
}

func TestCoNLLUUnknownPolarityDropsItsOpinion(t *testing.T) {
	datatest.Read(Read, conlluOf("", "so 2:exp-None", "odd 0:exp-None", "bad 0:exp-Negative"), source.Options{}).
		Want(t, "1|so odd bad|//bad/Negative", `line 2: id "1": polarity: `)
}

func TestPlainCoNLLUGivesItsText(t *testing.T) {
	const plain = "# text = del mar\n1-2\tdel\t_\t_\t_\t_\t_\t_\t_\t_\n"
	if docs := datatest.Read(Read, plain, source.Options{IgnoreOpinions: true}).Docs; len(docs) != 1 || docs[0].Text != "del mar" {
		t.Errorf("got %+v", docs)
	}
}

func TestCoNLLULimitsPairings(t *testing.T) {
	tokens := slices.Concat([]string{"a 0:exp-Positive"}, slices.Repeat([]string{"h 1:holder", "t 1:targ"}, 10_000))
	var content strings.Builder
	for i, token := range tokens {
		fmt.Fprintf(&content, "%d\t%s\t_\t_\t_\t_\t_\t_\t_\t_\t%s\n", i+1, token[:1], token[2:])
	}
	_, errs := read(content.String())
	if len(errs) != 1 || !strings.Contains(errs[0].Error(), "limit of 1000000 fragments") {
		t.Errorf("got %v", errs)
	}
}

func TestCoNLLUSaysWhatItDrops(t *testing.T) {
	doc := graph.Document{ID: "1", Text: "very\ngood", Opinions: []graph.Opinion{
		{Expression: graph.Span{{Start: 0, End: 9}}, Intensity: graph.Strong},
		{Expression: graph.Span{{Start: 5, End: 9}}},
	}}
	w := NewWriter(io.Discard, graph.HeadFinal)
	err := w.Write(doc)
	const want = "intensities (1), exact spans or links of opinions that share a head token (1), line breaks (1)"
	if err != nil || w.Dropped() != want {
		t.Errorf("got %q, %v", w.Dropped(), err)
	}
}

func FuzzCoNLLU(f *testing.F) {
	f.Add(cafeHeadFinal)
	f.Add(conlluOf("", "a 1:targ|2:targ|0:exp-neg", "b 0:exp-pos|1:holder|1:targ") + "# text = \n")
	f.Fuzz(func(t *testing.T, content string) {
		docs, _ := read(content)
		again, errs := read(write(t, graph.HeadFinal, docs))
		sameText := func(a, b graph.Document) bool { return a.ID == b.ID && a.Text == b.Text }
		if len(errs) > 0 || !slices.EqualFunc(docs, again, sameText) {
			t.Errorf("wrote %+v, read %+v, %v", docs, again, errors.Join(errs...))
		}
	})
}

func read(content string) ([]graph.Document, []error) {
	r := datatest.Read(Read, content, source.Options{})
	return r.Docs, r.Errors
}

func write(t *testing.T, rule graph.HeadRule, docs []graph.Document) string {
	return datatest.Write(t, func(w io.Writer) sink.Writer { return NewWriter(w, rule) }, docs...)
}
