package assess

import (
	"context"
	"slices"

	"github.com/sentigraph/sentigraph/models/lexicon"
	"github.com/sentigraph/sentigraph/models/lexicon/internal/rival"
)

// A weighting is how a rival sees a document's n-grams.
type weighting uint8

const (
	unused weighting = iota
	counted
	binary
	tfidf
)

type design struct {
	name      string
	weighting weighting
	bigrams   bool
	// lexiconScale multiplies the lexicon's features; 0 leaves them out.
	lexiconScale float32
	// cost is the SVM's; 0 means naive Bayes.
	cost float64
}

// On GoEmotions' dev split, costs and scales 2.5 times these do no better.
var designs = []design{
	{name: "nb", weighting: counted},
	{name: "nb-binary", weighting: binary},
	{name: "svm-ngrams", weighting: binary, bigrams: true, cost: 0.03},
	{name: "svm-tfidf", weighting: tfidf, bigrams: true, cost: 0.3},
	{name: "svm-lexicon", lexiconScale: 0.1, cost: 0.1},
	{name: "svm-ngrams+lexicon", weighting: binary, bigrams: true, lexiconScale: 0.1, cost: 0.03},
	{name: "svm-tfidf+lexicon", weighting: tfidf, bigrams: true, lexiconScale: 0.03, cost: 0.3},
}

// RivalNames lists the classifiers that a lexicon can be measured against.
func RivalNames() (names []string) {
	for _, d := range designs {
		names = append(names, d.name)
	}
	return names
}

// grams holds the n-gram counts of a split's training, then test, documents.
type grams struct {
	*rival.Vocabulary
	counts []rival.Vector
}

func countGrams(s split, bigrams bool) *grams {
	g := &grams{Vocabulary: rival.NewVocabulary(bigrams)}
	for _, d := range s.train {
		g.counts = append(g.counts, g.Add(lexicon.TermsOf(d.Text)))
	}
	for _, d := range s.test {
		g.counts = append(g.counts, g.Counts(lexicon.TermsOf(d.Text)))
	}
	return g
}

func (r *run) measureRivals(ctx context.Context, s split, l *lexicon.Lexicon) error {
	allGrams := map[bool]*grams{}
	var summaries [][]float32
	for _, d := range designs {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !slices.Contains(r.Rivals, d.name) {
			continue
		}
		if allGrams[d.bigrams] == nil {
			allGrams[d.bigrams] = countGrams(s, d.bigrams)
		}
		if d.lexiconScale > 0 && summaries == nil {
			summaries = r.summaries(s, l)
		}
		vectors, features := d.vectors(allGrams[d.bigrams], summaries)
		problem := rival.Problem{Vectors: vectors[:len(s.train)], Features: features, Classes: len(r.labels)}
		for _, document := range s.train {
			problem.Labels = append(problem.Labels, document.classes)
		}
		classifier, err := d.train(ctx, problem)
		if err != nil {
			return err
		}
		for i, document := range s.test {
			r.record(d.name, document, classifier.Scores(vectors[len(s.train)+i]))
		}
	}
	return nil
}

func (d design) train(ctx context.Context, p rival.Problem) (*rival.Linear, error) {
	if d.cost == 0 {
		return rival.NaiveBayes(p), nil
	}
	return rival.SVM{Cost: d.cost, Balance: 0.5, Tolerance: 0.05}.Fit(ctx, p)
}

func (d design) vectors(g *grams, summaries [][]float32) (vectors []rival.Vector, features int) {
	vectors = make([]rival.Vector, len(g.counts))
	for i, counts := range g.counts {
		switch d.weighting {
		case counted:
			vectors[i] = slices.Clip(counts)
		case binary:
			vectors[i] = rival.Binary(counts)
		case tfidf:
			vectors[i] = g.TFIDF(counts)
		}
	}
	if d.lexiconScale == 0 {
		return vectors, g.Size()
	}
	for i, summary := range summaries {
		for j, v := range summary {
			vectors[i] = append(vectors[i], rival.Feature{Index: int32(g.Size() + j), Value: d.lexiconScale * v})
		}
	}
	return vectors, g.Size() + len(summaries[0])
}

// summaries returns the lexicon features of the training, then the test, documents.
// A training document's come from a lexicon that has not seen its label, or the
// SVM would trust them too much. Only where the other documents lack a class, so
// that no such lexicon can be had, are they l's.
func (r *run) summaries(s split, l *lexicon.Lexicon) (summaries [][]float32) {
	const innerFolds = 5
	folds := assignFolds(s.train, innerFolds)
	lexicons := slices.Repeat([]*lexicon.Lexicon{l}, innerFolds)
	for fold := 0; fold < innerFolds && r.Learn.Method.NeedsLabels(); fold++ {
		m, err := r.model(holdOut(s.train, folds, fold).train)
		if err == nil && slices.Equal(m.Lexicon.Labels(), l.Labels()) {
			lexicons[fold] = m.Lexicon
		}
	}
	for i, d := range s.train {
		summaries = append(summaries, lexicons[folds[i]].Summary(d.Text))
	}
	for _, d := range s.test {
		summaries = append(summaries, l.Summary(d.Text))
	}
	return summaries
}
