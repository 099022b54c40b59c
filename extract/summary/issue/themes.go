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
	// isEmpty is set if it is no issue alone, as "please fix" is not.
	isEmpty  bool
	wordings []string
}

//go:embed themes.txt
var themesFile string

var themes = sync.OnceValue(func() (list []theme) {
	for marks, wordings := range entries(themesFile) {
		t := theme{graph.Negative, len(marks) > 1, marks[1:] == "!", marks[1:] == "*", strings.Split(wordings, ", ")}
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

const (
	// sureOfTheme is the least confidence in a theme.
	sureOfTheme = 0.6
	// What it counts for that a statement has the words of a theme's wording: with no
	// other key word, with others, and with a subject of its own ("the search is slow").
	byAllWords       = 0.85
	byWords          = 0.7
	byWordsElsewhere = 0.4
)

// findTheme returns the theme of the known wording that is most like w.
func (s *space) findTheme(w *wording) (best guess) {
	if len(w.words) == 0 {
		return best
	}
	consider := func(known *wording, evidence float32) {
		t := &themes()[known.theme.place]
		if t.polarity != w.polarity && w.polarity != anyPolarity || t.isVague && w.hasSubject() {
			return
		}
		if w.phrase != nil {
			evidence = vector.Either(kernel.Dot(w.phrase, known.phrase), evidence)
		}
		if evidence >= sureOfTheme && evidence > best.confidence && !w.isAlikeByTargetAlone(known, evidence) {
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
		saysMore := slices.ContainsFunc(w.words, func(said *word) bool { return said.kind == key && !slices.ContainsFunc(phrase, said.isIn) })
		switch {
		case themes()[known.theme.place].isVague && saysMore:
		case countShared(phrase, w.expression()) == 0:
		case w.hasSubject() && countShared(phrase, w.target()) == 0:
			consider(known, byWordsElsewhere+longer)
		case !saysMore:
			consider(known, byAllWords+longer)
		default:
			consider(known, byWords+longer)
		}
	}
	return best
}

// isAlikeByTargetAlone keeps "the room is dirty" from the theme of "tiny room".
func (w *wording) isAlikeByTargetAlone(known *wording, evidence float32) bool {
	const margin = 0.15
	return hasKind(w.expression(), key) && slices.ContainsFunc(w.target(), func(named *word) bool {
		return named.kind == key && named.meaning != nil && kernel.Dot(named.meaning, known.phrase)+margin > evidence
	})
}

func (w *wording) isVague() bool { return w.theme.confidence > 0 && themes()[w.theme.place].isVague }

func (w *wording) isEmpty() bool { return w.theme.confidence > 0 && themes()[w.theme.place].isEmpty }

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
	return similarity * (1 - both)
}
