package train

import (
	"os"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/models"
)

func TestSpellingsAreInheritedOnlyFromAWholeRecord(t *testing.T) {
	const english, greek = "they hate my soup and the pool was never warm", "το δωμάτιο ήταν καθαρό"
	adapted := func(start []byte) []byte {
		job := toyJob(t, "", 1)
		docs := []graph.Document{{ID: "1", Text: greek, Opinions: []graph.Opinion{{Expression: graph.Span{{Start: 0, End: 4}}}}}}
		files := []string{writeDocuments(t, docs)}
		job.Init, job.Recipe.Model, job.Recipe.Sets = start, nil, []Set{{Train: files, Dev: files}}
		return run(t, job)
	}
	watch := func(file []byte, s string) *models.LanguageWatch {
		m, err := models.Parse(t.Context(), file, "toy")
		check(t, err)
		w := m.WatchLanguage()
		if w != nil {
			w.Add(s)
		}
		return w
	}
	first := run(t, toyJob(t, "", 1))
	if watch(first, english).Foreign() || !watch(first, greek).Foreign() {
		t.Error("a new model should know English, and not Greek")
	}
	if second := adapted(first); watch(second, english).Foreign() || watch(second, greek).Foreign() {
		t.Error("the adapted model should know both")
	}
	old, err := os.ReadFile(stored + "toy.model")
	check(t, err)
	if watch(old, greek) != nil || watch(adapted(old), english) != nil {
		t.Error("a model without a record, or one adapted from it, cannot tell")
	}
}
