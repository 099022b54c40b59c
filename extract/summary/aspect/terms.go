package aspect

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/extract/summary/internal/vector"
	"github.com/sentigraph/sentigraph/internal/text"
)

// A term is the targets that differ only in their grammar.
type term struct {
	// name is its commonest target of those with the fewest words.
	name  string
	count int
	// words are those of its commonest target, without determiners or accents.
	words   []string
	targets []int
	// wordings are its commonest targets, in lower case and without punctuation.
	wordings []Target
}

// terms lists terms, the commonest first, and finds them by their words.
type terms struct {
	list   []*term
	places map[string]int
}

func newTerms(targets []Target) *terms {
	order := make([]int, len(targets))
	wordings, cores, known := make([]string, len(targets)), make([]string, len(targets)), map[string]bool{}
	lengths := make([]int, len(targets))
	for i, target := range targets {
		order[i] = i
		wordings[i], cores[i], lengths[i] = analyse(target.Text)
		known[cores[i]] = true
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(targets[b].Count, targets[a].Count) })

	var list []*term
	byRoot := map[string]*term{}
	for _, i := range order {
		root := cores[i]
		for shorter := range stems(cores[i]) {
			if known[shorter] && len(shorter) < len(root) {
				root = shorter
			}
		}
		t := byRoot[root]
		if t == nil {
			t = &term{words: strings.Fields(cores[i])}
			list, byRoot[root] = append(list, t), t
		}
		t.add(i, Target{wordings[i], targets[i].Count})
	}
	slices.SortStableFunc(list, func(a, b *term) int { return cmp.Compare(b.count, a.count) })

	places := make(map[string]int, len(known))
	for place, t := range list {
		t.name = targets[slices.MinFunc(t.targets, func(a, b int) int { return cmp.Compare(lengths[a], lengths[b]) })].Text
		for _, i := range t.targets {
			places[cores[i]] = place
		}
	}
	return &terms{list, places}
}

func (t *term) add(target int, wording Target) {
	const maxWordings = 4
	t.targets, t.count = append(t.targets, target), t.count+wording.Count
	if i := slices.IndexFunc(t.wordings, func(w Target) bool { return w.Text == wording.Text }); i >= 0 {
		t.wordings[i].Count += wording.Count
	} else if len(t.wordings) < maxWordings {
		t.wordings = append(t.wordings, wording)
	}
}

// within yields the place of each term that some run of t's words spells.
func (all *terms) within(t *term) iter.Seq[int] {
	return func(yield func(int) bool) {
		for start := range t.words {
			phrase := ""
			for _, word := range t.words[start:] {
				phrase += word
				place, ok := all.places[phrase]
				if !ok {
					place, ok = all.places[phrase+"s"]
				}
				for shorter := range stems(phrase) {
					if !ok {
						place, ok = all.places[shorter]
					}
				}
				if ok && !yield(place) {
					return
				}
				phrase += " "
			}
		}
	}
}

// analyse returns a target's wording, its core, and its number of words.
func analyse(target string) (wording, core string, length int) {
	const maxWords = 24
	var b strings.Builder
	var words []string
	afterUnspaced := false
	for _, word := range text.Words(target) {
		if word.Kind == text.Punctuation || len(words) == maxWords {
			continue
		}
		if len(words) > 0 && (!afterUnspaced || word.Kind != text.Unspaced) {
			b.WriteByte(' ')
		}
		words, afterUnspaced = append(words, strings.ToLower(word.Form)), word.Kind == text.Unspaced
		b.WriteString(words[len(words)-1])
	}
	length = len(words)
	if length == 0 {
		return target, target, 0
	}
	for len(words) > 1 && slices.Contains(determiners, words[0]) {
		words = words[1:]
	}
	for len(words) > 1 && slices.Contains(finalDeterminers, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return b.String(), vector.Unaccented(strings.Join(words, " ")), length
}

// The articles, demonstratives and possessives of English, Spanish, Catalan, French,
// Italian, Portuguese, German, Dutch and Norwegian, and those that end Basque phrases.
var (
	determiners = strings.Fields(`the a an this that these those my our your its their his her
		el la los las un una unos unas este esta estos estas su sus mi mis nuestro nuestra nuestros nuestras
		l els les uns unes aquest aquesta aquests aquestes seu seva seus seves nostre nostra
		le une des ce cet cette ces notre il lo gli uno questo questa o os as um uma
		der die das den dem ein eine einen unser unsere de het een en et ei denne dette disse`)
	finalDeterminers = strings.Fields("hau hori hauek bat")
)

// stems yields what a phrase may be the plural or the definite form of. An ending
// counts only where the phrase also occurs without it.
func stems(phrase string) iter.Seq[string] {
	return func(yield func(string) bool) {
		lastWord := phrase[strings.LastIndexByte(phrase, ' ')+1:]
		for _, e := range endings {
			stem, ok := strings.CutSuffix(lastWord, e.suffix)
			if ok && utf8.RuneCountInString(stem) >= e.shortestStem && !yield(phrase[:len(phrase)-len(e.suffix)]+e.singular) {
				return
			}
		}
	}
}

var endings = [...]struct {
	suffix, singular string
	shortestStem     int
}{{"s", "", 3}, {"es", "", 4}, {"ns", "", 4}, {"ies", "y", 3}, {"a", "", 3}, {"ak", "", 3}, {"ak", "a", 3}, {"an", "", 4}, {"an", "a", 4}}
