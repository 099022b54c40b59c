package models

import (
	"errors"
	"iter"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/internal/relation"
	"github.com/sentigraph/sentigraph/models/internal/tagger"
)

// A Lesson is all of a teacher's probabilities for a sentence. A student learns
// more from them than from the teacher's opinions alone (Hinton et al. 2015).
type Lesson struct {
	// Tags has a distribution for each role and word.
	Tags      [len(graph.Roles)][]nn.Pairs
	Relations relation.Lesson
}

// CheckLessons reports a model that can neither give lessons nor take them.
func (c Config) CheckLessons() error {
	if c.Head != "" && c.Head != Tagger {
		return errors.New("a graph parser can be neither teacher nor student")
	}
	return nil
}

// Sentences splits a text into the words that the model reads at once.
func (m *Model) Sentences(s string) iter.Seq[[]text.Word] {
	return func(yield func([]text.Word) bool) {
		for w := range m.Config.windows(s) {
			if !yield(m.encoder.Regroup(w.words)) {
				return
			}
		}
	}
}

// Teach gives each example a lesson in its style. Their words are the model's Sentences.
func (m *Model) Teach(examples []*Example) error {
	if err := m.Config.CheckLessons(); err != nil {
		return err
	}
	p := m.passes.Get().(*nn.Pass)
	defer m.passes.Put(p)
	defer p.Reset()
	r, err := m.readExamples(p, examples)
	if err != nil {
		return err
	}
	for i, lesson := range m.head.(taggerHead).lessons(p, r) {
		examples[i].Lesson = &lesson
	}
	return nil
}

func (h taggerHead) lessons(p *nn.Pass, r reading) []Lesson {
	tags, sentences := h.tag(p, r)
	lessons := make([]Lesson, len(sentences))
	for i, relations := range h.relation.Forward(p, r.states, r.features, sentences).Lessons(sentences) {
		lessons[i].Relations = relations
		for role, chain := range tags {
			lessons[i].Tags[role] = make([]nn.Pairs, r.lengths[i])
			for t := range r.lengths[i] {
				lessons[i].Tags[role][t] = chain.Pairs(sentences[i].Row, t)
			}
		}
	}
	return lessons
}

// lessonLoss is the loss of those examples that have a lesson.
func (h taggerHead) lessonLoss(p *nn.Pass, r reading, tags tagger.Tags, examples []*Example) (loss float64) {
	var sentences []relation.Sentence
	var lessons []*relation.Lesson
	row := 0
	for _, e := range examples {
		if l := e.Lesson; l != nil {
			for role, chain := range tags {
				loss += chain.Loss(p, row, l.Tags[role])
			}
			sentences, lessons = append(sentences, relation.Sentence{Row: row, Spans: l.Relations.Spans}), append(lessons, &l.Relations)
		}
		row += len(e.Words)
	}
	return loss + h.relation.Forward(p, r.states, r.features, sentences).LessonLoss(lessons)
}
