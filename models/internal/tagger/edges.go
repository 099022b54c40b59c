package tagger

import (
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/text"
)

// completeWords grows the spans that start or end inside a word, unless the rest
// of it is in a span of its own, as the halves of a compound may be.
func completeWords(tags [len(graph.Roles)][]graph.Tag, words []text.Word) {
	isFree := func(i int) bool {
		return !slices.ContainsFunc(tags[:], func(role []graph.Tag) bool { return role[i] != graph.Outside })
	}
	for i := 1; i < len(words); i++ {
		if !text.Continues(words[i-1], words[i]) {
			continue
		}
		free := isFree(i)
		for _, role := range tags {
			if role[i-1] != graph.Outside && (free || role[i] == graph.Begin) {
				role[i] = graph.Inside
			}
		}
	}
	for i := len(words) - 1; i > 0; i-- {
		if !text.Continues(words[i-1], words[i]) || !isFree(i-1) {
			continue
		}
		for _, role := range tags {
			if role[i] != graph.Outside {
				role[i-1], role[i] = graph.Begin, graph.Inside
			}
		}
	}
}

// Some determiners are also pronouns, as in "Das ist gut" and "je la recommande".
var (
	determiners = strings.Fields("the a an its our their your el un una une ein eine een um uma")
	orPronouns  = strings.Fields("my das der die den het de il l la las le les lo los els o os as")
)

// completeNouns gives a determiner that is tagged alone the words after it: the
// next, and those whose probability reaches least. It leaves alone a possible pronoun
// that has no such word, and drops a determiner that has no next word.
func completeNouns(tags []graph.Tag, words []text.Word, inside []float32, least float32) {
	for i, tag := range tags {
		next := i + 1
		if tag == graph.Outside || tag == graph.Inside && i > 0 && tags[i-1] != graph.Outside ||
			next < len(words) && tags[next] == graph.Inside && words[next].Kind != text.Punctuation {
			continue
		}
		is := func(determiner string) bool { return strings.EqualFold(determiner, words[i].Form) }
		hasNext := func() bool { return next < len(words) && words[next].Kind != text.Punctuation }
		switch {
		case slices.ContainsFunc(determiners, is) && hasNext():
			tags[next] = graph.Inside
			next++
		case slices.ContainsFunc(determiners, is):
			tags[i] = graph.Outside
		case !slices.ContainsFunc(orPronouns, is):
			continue
		}
		for ; hasNext() && tags[next] == graph.Outside && inside[next] >= least; next++ {
			tags[next] = graph.Inside
		}
	}
}

// trim drops the marks that separate clauses from the ends of f.
func trim(f graph.Fragment, words []text.Word) graph.Fragment {
	separates := func(w text.Word) bool {
		return w.Kind == text.Punctuation && strings.ContainsAny(w.Form, ",.;:!?¡¿-–—/、。،؛؟।")
	}
	for f.Start < f.End && separates(words[f.Start]) {
		f.Start++
	}
	for f.Start < f.End && separates(words[f.End-1]) {
		f.End--
	}
	return f
}
