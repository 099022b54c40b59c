package train

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/internal/network"
	"github.com/sentigraph/sentigraph/models/internal/unlabelled"
)

// A teacher turns texts without labels into examples.
type teacher struct {
	*network.Model
	// excluded has the sentences that the teacher must not label.
	excluded text.Set
	sources  []models.Source
}

// addSoftTargets adds a set to the corpus for each list of unlabelled files, and for
// each set's swaps.
func (t *trainer) addSoftTargets(ctx context.Context) error {
	teacher, err := t.newTeacher(ctx)
	if err != nil {
		return err
	}
	var untaught []*network.Example
	var afterTeaching []func()
	for i, set := range t.Recipe.Sets {
		if _, err := teacher.InStyle(set.Style); err != nil && set.needsTeacher() {
			return fmt.Errorf("teacher %s: %w", t.Recipe.Teacher, err)
		}
		texts, err := teacher.read(ctx, set.Unlabelled, set.Language)
		if err != nil {
			return err
		}
		// Not the recipe's seed, so that runs with any seed share their soft targets.
		random, sample := rand.New(rand.NewPCG(0, teacherStream)), set.Sample
		if set.Swaps > 0 {
			texts, sample = swapSpans(t.corpus.gold[i], set.Swaps, random), set.SwapSample
		}
		examples := teacher.examples(texts)
		if len(examples) == 0 && set.needsTeacher() {
			return fmt.Errorf("%s leaves the teacher no sentence that is not in a dev or excluded file", set.title())
		}
		if set.Limit > 0 && set.Limit < len(examples) {
			random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
			examples = slices.Clone(examples[:set.Limit])
		}
		rated, err := readRatings(ctx, set)
		if err != nil {
			return err
		}
		afterTeaching = append(afterTeaching, func() {
			rated.weigh(examples, set.RatingOdds)
			t.splitCharacters(examples)
		})
		t.corpus.add(examples, set.Style, sample)
		for j := range examples {
			// Not its words, in which a transformer has joined the characters of scripts without spaces.
			t.corpus.seen.Add(covered(examples[j].Text, examples[j].Words))
			untaught = append(untaught, &examples[j])
		}
	}
	t.corpus.sources = append(t.corpus.sources, teacher.sources...)
	if err := t.teach(ctx, teacher.Model, untaught); err != nil {
		return err
	}
	for _, finish := range afterTeaching {
		finish()
	}
	return nil
}

// splitCharacters gives a student on n-grams the words that it will meet in use.
func (t *trainer) splitCharacters(taught []network.Example) {
	if t.model.Config.Encoder.Name == "" {
		for i := range taught {
			taught[i].SplitCharacters()
		}
	}
}

func (t *trainer) newTeacher(ctx context.Context) (*teacher, error) {
	model, err := network.Parse(ctx, t.Teacher, t.Recipe.Teacher, t.ModelOptions...)
	if err != nil {
		return nil, fmt.Errorf("teacher: %w", err)
	}
	for _, m := range []*network.Model{model, t.model} {
		if err := m.CheckSoftTargets(); err != nil {
			return nil, err
		}
	}
	excluded, err := unlabelled.Read(ctx, t.Recipe.Exclude...)
	if err != nil {
		return nil, err
	}
	teacher := &teacher{Model: model, excluded: text.Set{}}
	for _, s := range slices.Concat(excluded, t.corpus.held) {
		// The teacher's own reading adds the parts of a very long sentence.
		for _, words := range slices.AppendSeq(slices.Collect(text.Sentences(text.Words(s))), model.Sentences(s)) {
			teacher.excluded.Add(covered(s, words))
		}
	}
	// What the teacher learned from reaches its student, so experiments must know of it.
	for _, run := range model.History {
		for _, source := range run.Sources {
			if source.ModelLabelled = true; !slices.Contains(teacher.sources, source) {
				teacher.sources = append(teacher.sources, source)
			}
		}
	}
	return teacher, t.corpus.inherit(model)
}

func covered(s string, words []text.Word) string { return s[words[0].Start:words[len(words)-1].End] }

// read returns the texts of unlabelled files, and records them as sources.
func (t *teacher) read(ctx context.Context, paths []string, language string) (all []string, err error) {
	for _, path := range paths {
		texts, err := unlabelled.Read(ctx, path)
		if err != nil {
			return nil, err
		}
		all, t.sources = append(all, texts...), append(t.sources, models.Source{
			Name: filepath.Base(path), Use: unlabelled.Use, Language: language, ModelLabelled: true,
			Records: len(texts), Digest: unlabelled.Digest(texts),
		})
	}
	return all, nil
}

// examples returns each sentence that is not excluded once, still without soft targets.
func (t *teacher) examples(texts []string) (examples []network.Example) {
	seen := text.Set{}
	for _, s := range texts {
		for words := range t.Sentences(s) {
			if whole := covered(s, words); !t.isExcluded(s, words) && !seen.Has(whole) {
				seen.Add(whole)
				examples = append(examples, network.Example{Words: words, Text: s})
			}
		}
	}
	return examples
}

// isExcluded looks at each sentence, since a passage may have several.
func (t *teacher) isExcluded(s string, words []text.Word) bool {
	for sentence := range text.Sentences(words) {
		if t.excluded.Has(covered(s, sentence)) {
			return true
		}
	}
	return t.excluded.Has(covered(s, words))
}
