package issue

import (
	"cmp"
	"context"
	"slices"

	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/extract/summary/internal/vector"
	"github.com/sentigraph/sentigraph/internal/kernel"
)

const (
	defaultMatchSimilarity = 0.4
	// topicShare is what it counts for to be on an aspect's topic.
	topicShare = 0.5
	// halfSaid is what an example counts for when a statement has nothing like one of its words.
	halfSaid = 0.5
	// sameWord is the similarity from which two words count as one.
	sameWord = 0.6
)

// Match returns the place of each statement's definition, or -1 where none fits. An
// example may be a thing ("breakfast") or something said ("can't log in"), and a
// definition's name is an example too. An example that is in the target wins, then one
// whose words are all in the statement, and then the most alike definition.
func Match(ctx context.Context, statements []Statement, definitions []aspect.Definition, o Options) ([]int, error) {
	matches := slices.Repeat([]int{none}, len(statements))
	if len(statements) == 0 || len(definitions) == 0 {
		return matches, nil
	}
	m, err := newMatcher(ctx, statements, definitions, o)
	if err != nil {
		return nil, err
	}
	err = inBatches(ctx, len(m.wordings), func(from, to int) {
		for i, similarities := range m.centresOf(singles(m.wordings[from:to])).compare(m.centres) {
			w := m.wordings[from+i]
			definition := m.choose(w, similarities)
			for _, place := range w.statements {
				matches[place] = definition
			}
		}
	})
	return matches, err
}

type matcher struct {
	*space
	centres centres
	phrases *phrasebook
	// owners has each example's definition. The names come last, one for each.
	owners []int
	// topics has a row for each definition.
	topics    kernel.Matrix
	threshold float32
}

func newMatcher(ctx context.Context, statements []Statement, definitions []aspect.Definition, o Options) (m *matcher, err error) {
	m = &matcher{threshold: cmp.Or(float32(o.Similarity), defaultMatchSimilarity)}
	var examples []string
	for i, d := range definitions {
		examples, m.owners = append(examples, d.Examples...), append(m.owners, slices.Repeat([]int{i}, len(d.Examples))...)
	}
	for i, d := range definitions {
		examples, m.owners = append(examples, d.Name), append(m.owners, i)
	}
	if m.space, err = newSpace(ctx, statements, examples, o.Embedder); err != nil {
		return nil, err
	}
	m.centres, m.phrases = m.centresOf(singles(m.examples)), newPhrasebook(m.examples)

	m.topics = kernel.NewMatrix(len(definitions), m.topicWords[len(m.topicWords)-1].topic.place+1)
	topics := make([]float32, m.topics.Cols)
	for i, example := range m.examples {
		countTopics(topics, example)
		kernel.Add(m.topics.Row(m.owners[i]), topics)
	}
	for i := range definitions {
		// Squaring leaves little of a topic that an aspect only touches: "service fee".
		row := m.topics.Row(i)
		for j := range row {
			row[j] *= row[j]
		}
		vector.Normalize(row)
	}
	return m, nil
}

// choose returns a wording's definition, given its similarity to each example.
func (m *matcher) choose(w *wording, similarities []float32) int {
	scores := m.score(w, similarities)
	if example := m.quoted(w.target(), scores); example != none {
		return m.owners[example]
	}
	if example := m.quoted(w.words, scores); example != none {
		return m.owners[example]
	}
	if best := vector.Largest(scores); scores[best] >= m.threshold && !w.isOverall() {
		return best
	}
	return none
}

// quoted returns the longest example that is among the words. Ties go to an example
// before a name, which another definition may claim, and then to the better score.
func (m *matcher) quoted(words []*word, scores []float32) int {
	found := m.phrases.within(words)
	if len(found) == 0 {
		return none
	}
	names := len(m.owners) - len(scores)
	isExample := func(place int) int { return min(max(names-place, 0), 1) }
	return slices.MaxFunc(found, func(a, b int) int {
		return cmp.Or(cmp.Compare(len(m.phrases.phrases[a]), len(m.phrases.phrases[b])),
			cmp.Compare(isExample(a), isExample(b)), cmp.Compare(scores[m.owners[a]], scores[m.owners[b]]))
	})
}

// score says how well each definition fits: mostly by its best example, and by its topic.
func (m *matcher) score(w *wording, similarities []float32) []float32 {
	shares := [...]float32{0.75, 0.25, 0.25, 0.25}
	best := make([][len(shares)]float32, m.topics.Rows)
	for i, similarity := range similarities {
		if similarity > m.threshold/2 {
			similarity *= coverage(w, m.examples[i])
		}
		for j, other := range best[m.owners[i]] {
			best[m.owners[i]][j], similarity = max(similarity, other), min(similarity, other)
		}
	}
	scores, topics := make([]float32, len(best)), make([]float32, m.topics.Cols)
	countTopics(topics, w)
	for i := range scores {
		scores[i] = vector.Either(kernel.Dot(shares[:], best[i][:]), topicShare*kernel.Dot(topics, m.topics.Row(i)))
	}
	return scores
}

// coverage discounts an example of several key words if w has nothing like one of them:
// "the service is great" is not about a "service fee".
func coverage(w, example *wording) float32 {
	keys := slices.DeleteFunc(slices.Clone(example.words), func(w *word) bool { return w.kind != key })
	if len(keys) < 2 || w.theme.confidence > 0 && example.theme.confidence > 0 && w.theme.place == example.theme.place {
		return 1
	}
	least := float32(1)
	for _, wanted := range keys {
		var nearest float32
		for _, said := range w.words {
			if wanted.isIn(said) {
				nearest = 1
			} else if said.meaning != nil && wanted.meaning != nil {
				nearest = max(nearest, kernel.Dot(said.meaning, wanted.meaning)/sameWord)
			}
		}
		least = min(least, nearest)
	}
	if !hasKind(w.expression(), key, vague) {
		return least // a verdict on a target leaves nothing else to go by
	}
	return halfSaid + (1-halfSaid)*least
}
