package train

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/internal/encoder"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/parallel"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

const (
	warmUpShare     = 0.05
	maxGradientNorm = 5
	// maxPassWords bounds the activations that a worker holds for a backward pass.
	maxPassWords = 400
)

// learnEpoch takes an epoch's steps and returns the mean loss of a sentence.
func (t *trainer) learnEpoch(ctx context.Context) (float64, error) {
	examples := t.corpus.epoch(t.progress.Epoch)
	steps := t.Recipe.Epochs * ((len(examples) + t.Recipe.Batch - 1) / t.Recipe.Batch)
	total, done := 0.0, 0
	t.OnStep(t.progress.Epoch+1, 0, len(examples)) // so that a rate can be timed from here
	for batch := range slices.Chunk(examples, t.Recipe.Batch) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		loss, err := t.step(batch, schedule(t.optimizer.Steps, steps))
		if err != nil {
			return 0, err
		}
		if keep := t.model.Config.Encoder.Keep; keep > 0 {
			t.model.Prune(t.optimizer, keptShare(keep, t.optimizer.Steps, steps, t.Recipe.Epochs))
		}
		total, done = total+loss, done+len(batch)
		t.OnStep(t.progress.Epoch+1, done, len(examples))
	}
	return total / float64(len(examples)), nil
}

// schedule is the share of the peak rate at a step: it rises briefly, then falls to 0.
func schedule(step, steps int) float64 {
	done := (float64(step) + 0.5) / float64(steps)
	return min(done/warmUpShare, (1-done)/(1-warmUpShare))
}

// keptShare falls from 1 to keep, fast at first (Zhu and Gupta 2017). It gets there
// within the first epoch, so that any epoch may be the one that is kept.
func keptShare(keep float64, step, steps, epochs int) float64 {
	const start, latestEnd = 0.1, 0.5 // shares of the pruning's time, and of the run
	end := min(float64(steps/epochs), latestEnd*float64(steps))
	left := min(max(1-float64(step)/end, 0)/(1-start), 1)
	return keep + (1-keep)*left*left*left
}

func (t *trainer) step(batch []*network.Example, rateShare float64) (loss float64, err error) {
	shares := deal(batch, t.Workers)
	losses := make([]float64, t.Workers)
	err = parallel.Try(t.Workers, t.Workers, func(worker int) (err error) {
		p := t.optimizer.Pass(worker)
		p.Seed(t.Recipe.Seed, dropoutStream+uint64(t.optimizer.Steps*t.Workers+worker))
		losses[worker], err = t.learn(p, shares[worker])
		return err
	})
	if err != nil {
		return 0, err
	}
	norm := t.optimizer.Step(nn.Step{
		Scale: 1 / float64(t.Recipe.Batch), MaxNorm: maxGradientNorm, WeightDecay: t.Recipe.WeightDecay,
		Rate: func(param *nn.Param) float64 {
			if strings.HasPrefix(param.Name, encoder.ParamPrefix) {
				return rateShare * t.Recipe.EncoderRate
			}
			return rateShare * t.Recipe.Rate
		},
	})
	if math.IsNaN(norm) || math.IsInf(norm, 0) {
		return 0, errors.New("training diverged: lower rate and encoder_rate")
	}
	for _, part := range losses {
		loss += part
	}
	return loss, nil
}

func (t *trainer) learn(p *nn.Pass, examples []*network.Example) (total float64, err error) {
	for len(examples) > 0 {
		n := 0
		for words := 0; n < len(examples) && words < maxPassWords; n++ {
			words += len(examples[n].Words)
		}
		loss, err := t.model.Learn(p, examples[:n])
		if err != nil {
			return 0, err
		}
		total, examples = total+loss, examples[n:]
	}
	return total, nil
}

// deal gives each worker about as many words: longest first, to whoever has fewest.
func deal(batch []*network.Example, workers int) [][]*network.Example {
	slices.SortStableFunc(batch, func(a, b *network.Example) int { return len(b.Words) - len(a.Words) })
	shares, words := make([][]*network.Example, workers), make([]int, workers)
	for _, example := range batch {
		idlest := slices.Index(words, slices.Min(words))
		shares[idlest] = append(shares[idlest], example)
		words[idlest] += len(example.Words)
	}
	return shares
}
