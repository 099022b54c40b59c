package train

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/parallel"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

// confidences are the least confidences to choose among. F1 is highest when
// opinions are kept from a probability of about half of it.
var confidences = []float32{0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6}

// A Score is a model's SF1 on one dev set.
type Score struct {
	Set string
	SF1 float64
}

type devSet struct {
	name, style string
	gold        []graph.Document
}

// newDevSet keeps at most limit documents, evenly spread, unless limit is 0.
func newDevSet(name, style string, docs []graph.Document, limit int) devSet {
	set := devSet{name: name, style: style, gold: make([]graph.Document, min(len(docs), cmp.Or(limit, len(docs))))}
	for i := range set.gold {
		doc := docs[i*len(docs)/len(set.gold)]
		set.gold[i] = graph.Document{ID: strconv.Itoa(i), Text: doc.Text, Opinions: doc.Opinions}
	}
	return set
}

// evaluate tunes each style that has a dev set, and returns the sets' scores, style
// by style, and their mean.
func evaluate(ctx context.Context, m *network.Model, sets []devSet, workers int) (mean float64, scores []Score, err error) {
	var styles []*network.Model
	setsOf := map[string][]devSet{}
	for _, set := range sets {
		styled, err := m.InStyle(set.style)
		if err != nil {
			return 0, nil, err
		}
		name := styled.Style().Name
		if setsOf[name] == nil {
			styles = append(styles, styled)
		}
		setsOf[name] = append(setsOf[name], set)
	}
	for _, styled := range styles {
		tuned, err := tune(ctx, styled, setsOf[styled.Style().Name], workers)
		if err != nil {
			return 0, nil, err
		}
		scores = append(scores, tuned...)
	}
	for _, score := range scores {
		mean += score.SF1 / float64(len(scores))
	}
	return mean, scores, nil
}

// tune sets the threshold of the model's style to the one with the best mean SF1,
// calibrates what it then reports, and returns the scores at that threshold.
func tune(ctx context.Context, m *network.Model, sets []devSet, workers int) ([]Score, error) {
	m.Calibrate(confidences[0], models.Calibration{})
	var verdicts []eval.Verdict
	table, means := make([][]Score, len(confidences)), make([]float64, len(confidences))
	for _, set := range sets {
		sf1s, judged, err := set.score(ctx, m, workers)
		if err != nil {
			return nil, err
		}
		verdicts = append(verdicts, judged...)
		for i, sf1 := range sf1s {
			table[i] = append(table[i], Score{set.name, sf1})
			means[i] += sf1 / float64(len(sets))
		}
	}
	// A small dev set often cannot tell them apart, and then the middle is safest.
	best := len(confidences) / 2
	if means[best] < slices.Max(means) {
		best = slices.Index(means, slices.Max(means))
	}
	calibration, err := calibrate(slices.DeleteFunc(verdicts, func(v eval.Verdict) bool { return v.Confidence < float64(confidences[best]) }))
	m.Calibrate(confidences[best], calibration)
	return table[best], err
}

// A Predictor finds the opinions in each of some texts, as a model does.
type Predictor interface {
	Predict(ctx context.Context, texts []string) ([][]graph.Opinion, error)
}

// DevSF1 scores all of a predictor's opinions as training would, on one core.
func DevSF1(ctx context.Context, p Predictor, docs []graph.Document) (float64, error) {
	if len(docs) == 0 {
		return 0, nil
	}
	set := newDevSet("", "", docs, 0)
	predicted, options, err := set.predict(ctx, p, 1)
	if err != nil {
		return 0, err
	}
	report, err := options.Score(set.gold, predicted)
	return report.SF1, err
}

// score returns the set's SF1 at each of the confidences, and which predictions were right.
func (s devSet) score(ctx context.Context, m *network.Model, workers int) (sf1s []float64, verdicts []eval.Verdict, err error) {
	predicted, options, err := s.predict(ctx, m, workers)
	if err != nil {
		return nil, nil, err
	}
	if verdicts, err = options.Verdicts(s.gold, predicted); err != nil {
		return nil, nil, err
	}
	for _, least := range confidences {
		for i := range predicted {
			predicted[i].Opinions = slices.DeleteFunc(predicted[i].Opinions, func(o graph.Opinion) bool { return o.Confidence < float64(least) })
		}
		report, err := options.Score(s.gold, predicted)
		if err != nil {
			return nil, nil, err
		}
		sf1s = append(sf1s, report.SF1)
	}
	return sf1s, verdicts, nil
}

// predict returns predictions in the gold's manner, and how to score them.
func (s devSet) predict(ctx context.Context, m Predictor, workers int) ([]graph.Document, eval.Options, error) {
	const recordsPerJob = 24
	manner, err := eval.MannerOf(s.gold)
	if err != nil {
		return nil, eval.Options{}, err
	}
	predicted := slices.Clone(s.gold)
	jobs := slices.Collect(slices.Chunk(predicted, recordsPerJob))
	err = parallel.Try(workers, len(jobs), func(job int) error {
		var texts []string
		for _, doc := range jobs[job] {
			texts = append(texts, doc.Text)
		}
		found, err := m.Predict(ctx, texts)
		for i, opinions := range found {
			if manner.Pretokenized {
				opinions = graph.WidenToTokens(texts[i], opinions)
			}
			jobs[job][i].Opinions = opinions
		}
		return err
	})
	return predicted, manner.Options, err
}
