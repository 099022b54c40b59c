package eval

import (
	"math"

	"github.com/sentigraph/sentigraph/graph"
)

// A Verdict says whether a prediction was right: whether a gold opinion of its
// polarity overlaps it in every role.
type Verdict struct {
	Confidence float64
	Right      bool
}

// Verdicts judges each prediction that has a confidence.
func (o Options) Verdicts(gold, predicted []graph.Document) ([]Verdict, error) {
	pairs, _, err := o.pair(gold, predicted)
	return verdicts(pairs), err
}

func verdicts(pairs []pair) (all []Verdict) {
	for _, p := range pairs {
		for i, o := range p.predicted.opinions {
			if o.Confidence > 0 {
				kind, _ := p.gold.judge(&p.predicted.opinions[i], Invented)
				all = append(all, Verdict{o.Confidence, kind == Exact || kind == WrongBoundary})
			}
		}
	}
	return all
}

// A Calibration compares confidences with how often their predictions are right.
type Calibration struct {
	// Bins are the tenths of confidence that have predictions.
	Bins []Bin `json:"bins"`
	// Error is the mean over predictions of their bin's gap between Confidence and Right.
	Error float64 `json:"error"`
}

// A Bin has the predictions whose confidence is From or up to a tenth more.
type Bin struct {
	From      float64 `json:"from"`
	Predicted int     `json:"predicted"`
	// Confidence is their mean, and Right the share of them that are.
	Confidence float64 `json:"confidence"`
	Right      float64 `json:"right"`
}

func calibration(verdicts []Verdict) Calibration {
	const tenths = 10
	var bins [tenths]Bin
	for _, v := range verdicts {
		b := &bins[min(int(v.Confidence*tenths), tenths-1)]
		b.Predicted++
		b.Confidence += v.Confidence
		if v.Right {
			b.Right++
		}
	}
	c := Calibration{Bins: []Bin{}}
	for i, b := range bins {
		if n := float64(b.Predicted); n > 0 {
			c.Error += math.Abs(b.Confidence-b.Right) / float64(len(verdicts))
			c.Bins = append(c.Bins, Bin{float64(i) / tenths, b.Predicted, b.Confidence / n, b.Right / n})
		}
	}
	return c
}
