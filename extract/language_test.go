package extract_test

import (
	"slices"
	"testing"

	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/internal/spelling"
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

const english, greek = "The room was clean.", "Το δωμάτιο ήταν καθαρό."

// englishOnly is a model that has learned one sentence.
type englishOnly struct{ extract.Model }

func (englishOnly) WatchLanguage() *models.LanguageWatch {
	return spelling.NewWatch(spelling.Record{}.Extended(text.Sentences(text.Words(english)), nil))
}

func TestAnUnlearnedLanguageIsToldOnceAndEarly(t *testing.T) {
	tiny, err := pretrained.Load(t.Context(), "tiny")
	if err != nil {
		t.Fatal(err)
	}
	var toldAt []int
	done := 0
	e := extract.New(englishOnly{tiny}, extract.OnUnlearnedLanguage(func() { toldAt = append(toldAt, done) }))
	for s, want := range map[string]int{english: 0, greek: 1} {
		toldAt = nil
		if _, err := e.Text(t.Context(), s); err != nil || len(toldAt) != want {
			t.Errorf("%s: told %d times, want %d (%v)", s, len(toldAt), want, err)
		}
	}
	toldAt = nil
	for _, err := range e.Stream(t.Context(), extract.Texts(slices.Repeat([]string{greek}, 2000)...)) {
		if err != nil {
			t.Fatal(err)
		}
		done++
	}
	if len(toldAt) != 1 || toldAt[0] > 1500 {
		t.Errorf("told after %v of %d records, want once and before the end", toldAt, done)
	}
}
