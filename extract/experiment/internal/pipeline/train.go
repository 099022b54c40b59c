package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/nlpodyssey/spago/ag"
	"github.com/nlpodyssey/spago/losses"
	"github.com/nlpodyssey/spago/mat"
	"github.com/nlpodyssey/spago/nn"
	"github.com/nlpodyssey/spago/optimizers/adam"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/parallel"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/train"
)

// A Job trains a pipeline. Epochs, Batch and Rate take defaults if they are 0.
// spago sums gradients in no fixed order, so a seed does not fix the last digits.
type Job struct {
	Seed   uint64  `json:"seed"`
	Epochs int     `json:"epochs"`
	Batch  int     `json:"batch"`
	Rate   float64 `json:"rate"`
	// Dev chooses the epoch to keep. If it is empty, the last is kept.
	Train, Dev []graph.Document `json:"-"`
	// Workers is how many of the networks learn at once; 0 means one for each core.
	Workers int               `json:"-"`
	OnEpoch func(train.Epoch) `json:"-"`
}

// Run returns the trained model, and the record of its training without the sources.
func (j Job) Run(ctx context.Context) (m *Model, record models.Run, err error) {
	j.Epochs, j.Batch, j.Rate = cmp.Or(j.Epochs, 5), cmp.Or(j.Batch, 8), cmp.Or(j.Rate, 0.01)
	if record.Recipe, err = json.Marshal(j); err != nil {
		return nil, record, err
	}
	var examples []train.Sentence
	for _, doc := range j.Train {
		examples = append(examples, train.Sentences(doc)...)
	}
	m = newModel(j.Seed)
	learners := make([]learner, len(m.networks))
	for i := range learners {
		learners[i] = learner{m, i, adam.New(adam.NewConfig(j.Rate, 0.9, 0.999, 1e-8)), rand.New(rand.NewPCG(j.Seed, uint64(i)))}
	}
	var best []float32
	for epoch := 1; epoch <= j.Epochs; epoch++ {
		start, e := time.Now(), train.Epoch{Number: epoch, Of: j.Epochs}
		for _, l := range learners {
			l.optimizer.StepSize = j.Rate * float64(j.Epochs-epoch+1) / float64(j.Epochs)
		}
		if e.Loss, err = j.learnEpoch(ctx, learners, examples); err != nil {
			return nil, record, err
		}
		if e.SF1, err = train.DevSF1(ctx, m, j.Dev); err != nil {
			return nil, record, err
		}
		e.Best = e.SF1 >= record.DevSF1
		if e.Best {
			record.Epoch, record.DevSF1, best = epoch, e.SF1, slices.Concat(m.weights()...)
		}
		e.Time = time.Since(start)
		if j.OnEpoch != nil {
			j.OnEpoch(e)
		}
	}
	for _, values := range m.weights() {
		best = best[copy(values, best):]
	}
	return m, record, nil
}

func (j Job) learnEpoch(ctx context.Context, learners []learner, examples []train.Sentence) (loss float64, err error) {
	totals, failures := make([]float64, len(learners)), make([]error, len(learners))
	parallel.For(cmp.Or(j.Workers, runtime.GOMAXPROCS(0)), len(learners), func(i int) {
		totals[i], failures[i] = learners[i].epoch(ctx, examples, j.Batch)
	})
	for _, total := range totals {
		loss += total / float64(len(examples))
	}
	if math.IsNaN(loss) || math.IsInf(loss, 0) {
		failures = append(failures, errors.New("training diverged: lower rate"))
	}
	return loss, cmp.Or(failures...)
}

// A learner trains one of a model's networks.
type learner struct {
	model     *Model
	index     int
	optimizer *adam.Adam
	random    *rand.Rand
}

func (l learner) epoch(ctx context.Context, examples []train.Sentence, batchSize int) (total float64, err error) {
	for batch := range slices.Chunk(l.random.Perm(len(examples)), batchSize) {
		for _, i := range batch {
			if terms := l.losses(&examples[i]); len(terms) > 0 {
				loss := ag.Sum(terms...)
				total += loss.Value().Item().F64()
				err = cmp.Or(err, ag.Backward(loss))
			}
		}
		if err = cmp.Or(err, l.step(), ctx.Err()); err != nil {
			return 0, err
		}
	}
	return total, nil
}

// step does not use spago's Optimizer, which returns before its updates end.
func (l learner) step() (err error) {
	n := l.model.networks[l.index]
	nn.ForEachParam(n, func(p *nn.Param) {
		if p.HasGrad() {
			err = cmp.Or(err, l.optimizer.OptimizeParams(p))
		}
	})
	n.Vectors.ZeroGrad()
	l.optimizer.IncExample()
	return err
}

func (l learner) losses(e *train.Sentence) (terms []mat.Tensor) {
	if l.index == relationNetwork {
		return l.linkLosses(e)
	}
	role, n := graph.Role(l.index), l.model.networks[l.index]
	tags, polarities := graph.EncodeTags(e.Opinions, role, len(e.Words)), make([]graph.Polarity, len(e.Words))
	for _, o := range e.Opinions {
		for _, f := range o.Expression {
			for word := f.Start; word < f.End && role == graph.Expression; word++ {
				polarities[word] = o.Polarity
			}
		}
	}
	for i, logits := range n.Classifier.Forward(n.states(e.Words, l.random)...) {
		terms = append(terms, losses.CrossEntropy(logits, class(tags[i], polarities[i])))
	}
	return terms
}

// linkLosses pairs each gold expression with each gold holder and target.
func (l learner) linkLosses(e *train.Sentence) (terms []mat.Tensor) {
	var spans [len(graph.Roles)][]graph.Fragment
	for _, role := range graph.Roles {
		spans[role] = graph.DecodeTags(graph.EncodeTags(e.Opinions, role, len(e.Words)))
	}
	if len(spans[graph.Holder])+len(spans[graph.Target]) == 0 {
		return nil
	}
	links := l.model.newLinker(l.model.networks[relationNetwork].states(e.Words, l.random))
	for role, arguments := range spans[:graph.Expression] {
		for _, argument := range arguments {
			for _, expression := range spans[graph.Expression] {
				label := unlinked
				if slices.ContainsFunc(e.Opinions, func(o graph.Opinion) bool {
					return o.Expression.Overlaps(graph.Span{expression}) && o.Span(graph.Role(role)).Overlaps(graph.Span{argument})
				}) {
					label = linked
				}
				terms = append(terms, losses.CrossEntropy(links.score(argument, expression), label))
			}
		}
	}
	return terms
}
