package issue

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/sentigraph/sentigraph/extract/summary/internal/vector"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/kernel"
)

// A theme is a common thing to say, in several wordings. See themes.txt.
type theme struct {
	polarity graph.Polarity
	// isVague is set if the theme names no subject, as is so of every verdict.
	isVague, isVerdict bool
	wordings           []string
}

//go:embed themes.txt
var themesFile string

var themes = sync.OnceValue(func() (list []theme) {
	for marks, wordings := range entries(themesFile) {
		t := theme{graph.Negative, len(marks) > 1, marks[1:] == "!", strings.Split(wordings, ", ")}
		if marks[0] == '+' {
			t.polarity = graph.Positive
		}
		list = append(list, t)
	}
	return list
})

// readThemes returns the wordings of all the themes.
func (v vocabulary) readThemes() (wordings []*wording) {
	for place, t := range themes() {
		for _, text := range t.wordings {
			w := v.read(Statement{Expression: text, Polarity: t.polarity})
			w.theme, wordings = guess{place, 1}, append(wordings, w)
		}
	}
	return wordings
}

// anyPolarity is that of a user's examples, which may be complaints or praise.
const anyPolarity graph.Polarity = 255

var (
	// The least confidence in a theme, and in a vague one.
	sureOfTheme      float32 = 0.6
	sureOfVagueTheme float32 = 0.65
	// What it counts for that a statement has all the words of a theme's wording, and
	// that it has them but is about something else: "the search is slow".
	byAllWords float32 = 0.85
	byWords          float32 = 0.7
	byWordsElsewhere float32 = 0.4
	// repulsion is how far two different themes count against a pair.
	repulsion float32 = 0.5
)

// findTheme returns the theme of the known wording that is most like w.
func (s *space) findTheme(w *wording) (best guess) {
	hasKeys := hasKind(w.words, key)
	consider := func(known *wording, evidence float32) {
		t, least := &themes()[known.theme.place], sureOfTheme
		if t.isVague {
			least = sureOfVagueTheme
		}
		if t.polarity != w.polarity && w.polarity != anyPolarity || t.isVague && w.hasSubject() {
			return
		}
		if w.phrase != nil {
			evidence = vector.Either(kernel.Dot(w.phrase, known.phrase), evidence)
		}
		if evidence >= least && evidence > best.confidence {
			best = guess{known.theme.place, min(evidence, 1)}
		}
	}
	if w.phrase != nil {
		for _, known := range s.known {
			consider(known, 0)
		}
	}
	for _, place := range s.knownPhrases.within(w.words) {
		known, phrase := s.known[place], s.knownPhrases.phrases[place]
		// Of two wordings that fit, the longer says more: "not good" and "good".
		longer := float32(len(phrase)) / 100
		switch {
		case themes()[known.theme.place].isVague && hasKeys && countShared(w.words, phrase) < len(w.words):
		case countShared(phrase, w.expression()) == 0:
		case w.hasSubject() && countShared(phrase, w.target()) == 0:
			consider(known, byWordsElsewhere+longer)
		case !slices.ContainsFunc(w.words, func(word *word) bool { return word.kind == key && !slices.ContainsFunc(phrase, word.isIn) }):
			consider(known, byAllWords+longer)
		default:
			consider(known, byWords+longer)
		}
	}
	return best
}

func (w *wording) isVague() bool { return w.theme.confidence > 0 && themes()[w.theme.place].isVague }

// isOverall says whether w is a bare verdict, or says nothing at all.
func (w *wording) isOverall() bool {
	if w.theme.confidence > 0 {
		return themes()[w.theme.place].isVerdict
	}
	return !hasKind(w.words, key) && (hasKind(w.words, verdict) || !hasKind(w.words, vague))
}

// withThemes raises the similarity of two things of one theme, and lowers that of two
// of different themes.
func withThemes(similarity float32, a, b guess) float32 {
	both := a.confidence * b.confidence
	if a.place == b.place {
		return vector.Either(similarity, both)
	}
	return similarity - repulsion*both*(1-similarity)
}
