package issue

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/extract/summary/internal/vector"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/kernel"
)

// The encoder is what takes time, so it reads no more than this of any input.
const (
	maxPhrases = 3000
	maxWords   = 6000
)

// A space gives wordings their vectors and themes. A wording's meaning is the sum of
// its key words' meanings, and of its whole phrase's if it is one of the commonest.
type space struct {
	wordings []*wording
	// examples are the user's own, and known are the wordings of the themes.
	examples, known []*wording
	knownPhrases    *phrasebook
	topicWords      []*word
	width, opinions int
}

func newSpace(ctx context.Context, statements []Statement, examples []string, embedder aspect.Embedder) (*space, error) {
	v := vocabulary{}
	s := &space{wordings: v.readAll(statements, len(examples) > 0), known: v.readThemes(), topicWords: v.readTopics(), width: 1}
	s.knownPhrases = newPhrasebook(s.known)
	for _, w := range s.wordings {
		s.opinions += w.count
	}
	for _, example := range examples {
		s.examples = append(s.examples, v.read(Statement{Expression: example, Polarity: anyPolarity}))
	}
	if embedder != nil {
		if err := s.embed(ctx, v, embedder); err != nil {
			return nil, err
		}
	}
	for _, w := range slices.Concat(s.wordings, s.examples) {
		w.theme = s.findTheme(w)
	}
	if embedder != nil {
		s.removeVagueness()
		s.removeCommonGround(v)
	}
	if len(examples) > 0 {
		v.findTopics(s.topicWords)
	}
	return s, ctx.Err()
}

func (s *space) embed(ctx context.Context, v vocabulary, embedder aspect.Embedder) error {
	phrases := slices.Concat(s.known, s.examples, commonestPhrases(s.wordings))
	words := slices.Concat(s.topicWords, v.commonestWords())
	for _, example := range s.examples {
		words = append(words, example.words...)
	}
	texts := vector.Nonsense()
	for _, w := range phrases {
		texts = append(texts, w.text)
	}
	for _, w := range words {
		texts = append(texts, w.form)
	}
	vectors, err := embedOnce(ctx, embedder, texts)
	if err != nil {
		return err
	}
	s.width = len(vectors[0])
	nonsense, vectors := vectors[:len(vector.Nonsense())], vectors[len(vector.Nonsense()):]

	// Measuring from the middle of known phrases and words, and not of the input's,
	// gives a statement the same theme among 20 records as among 100,000.
	for i, phrase := range directions(vector.Mean(vectors[:len(s.known)]), vectors[:len(phrases)]) {
		phrases[i].phrase = phrase
	}
	meanings := directions(vector.Mean(nonsense), vectors[len(phrases):])
	for i, meaning := range directions(vector.Mean(meanings[:len(s.topicWords)]), meanings) {
		words[i].meaning = meaning
	}
	return nil
}

// embedOnce is Embed, for texts of which some are the same. They then share a vector.
func embedOnce(ctx context.Context, embedder aspect.Embedder, texts []string) ([][]float32, error) {
	distinct := slices.Compact(slices.Sorted(slices.Values(texts)))
	found, err := embedder.Embed(ctx, distinct)
	if err != nil {
		return nil, err
	}
	if len(found) != len(distinct) {
		return nil, fmt.Errorf("the embedder gave %d vectors for %d phrases", len(found), len(distinct))
	}
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		place, _ := slices.BinarySearch(distinct, text)
		vectors[i] = found[place]
	}
	return vectors, nil
}

// directions returns the unit vector from the origin to each point.
func directions(origin []float32, points [][]float32) (units [][]float32) {
	for _, point := range points {
		unit := slices.Clone(point)
		kernel.AddScaled(unit, -1, origin)
		vector.Normalize(unit)
		units = append(units, unit)
	}
	return units
}

// commonestPhrases chooses the wordings to embed whole. Complaints get two thirds of
// the places if they need them, however rare they are beside praise.
func commonestPhrases(wordings []*wording) []*wording {
	var complaints, others []*wording
	for _, w := range wordings {
		if w.polarity == graph.Negative {
			complaints = append(complaints, w)
		} else {
			others = append(others, w)
		}
	}
	complaints = first(complaints, max(maxPhrases*2/3, maxPhrases-len(others)))
	return slices.Concat(complaints, first(others, maxPhrases-len(complaints)))
}

func (v vocabulary) commonestWords() []*word {
	words := slices.DeleteFunc(slices.Collect(maps.Values(v)), func(w *word) bool { return w.uses == 0 || w.kind == grammar })
	slices.SortFunc(words, func(a, b *word) int { return cmp.Or(cmp.Compare(b.uses, a.uses), cmp.Compare(a.form, b.form)) })
	return first(words, maxWords)
}

func first[T any](list []T, n int) []T { return list[:min(len(list), n)] }

// removeVagueness takes out of each phrase what it shares with the vague themes, or
// "the lift doesn't work" would be close to "the app doesn't work".
func (s *space) removeVagueness() {
	byTheme := make([][][]float32, len(themes()))
	for _, w := range s.known {
		if w.isVague() {
			byTheme[w.theme.place] = append(byTheme[w.theme.place], w.phrase)
		}
	}
	var axes [][]float32
	remove := func(x []float32) []float32 {
		for _, axis := range axes {
			kernel.AddScaled(x, -kernel.Dot(x, axis), axis)
		}
		vector.Normalize(x)
		return x
	}
	for _, phrases := range byTheme {
		if len(phrases) > 0 {
			axes = append(axes, remove(vector.Mean(phrases)))
		}
	}
	for _, w := range slices.Concat(s.wordings, s.examples) {
		if w.phrase != nil {
			remove(w.phrase)
		}
	}
}

const (
	spellingWidth = 512
	// spellingShare is what spelling counts for where the meaning is known.
	spellingShare = 0.3
	// A target's word counts half when it is in this share of the targets, as "room" may be.
	commonTarget = 0.1
)

// place writes a wording's two vectors.
func (s *space) place(w *wording, meaning, spelling []float32) {
	// fewOpinions keeps a word that a small input has twice from seeming common.
	const fewOpinions = 50
	clear(meaning)
	clear(spelling)
	var stems []string
	var known float32
	for i, word := range w.words {
		if word.kind != key {
			continue
		}
		if stems = append(stems, word.stem); word.meaning == nil {
			continue
		}
		weight := float32(1)
		if i < w.targetWords {
			commonness := float32(word.targetUses) / float32(s.opinions+fewOpinions) / commonTarget
			weight = 1 / (1 + commonness*commonness)
		}
		kernel.AddScaled(meaning, weight, word.meaning)
		known++
	}
	vector.Normalize(meaning)
	known /= float32(max(len(stems), 1))
	if w.phrase != nil {
		kernel.Add(meaning, w.phrase)
		vector.Normalize(meaning)
		known = 1
	}
	kernel.Scale(meaning, sqrt(known))
	vector.Spell(spelling, stems)
	kernel.Scale(spelling, sqrt(1-known*(1-spellingShare)))
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
