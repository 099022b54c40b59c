package rival

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// A Problem is a training set: each vector has one class or several.
type Problem struct {
	Vectors           []Vector
	Labels            [][]int
	Features, Classes int
}

// A Linear classifier scores each class by a dot product and a bias.
type Linear struct {
	weights [][]float64
	biases  []float64
}

// Scores returns a score for each class; the highest is the prediction.
func (l *Linear) Scores(x Vector) []float64 {
	scores := slices.Clone(l.biases)
	for class, weights := range l.weights {
		scores[class] += x.dot(weights)
	}
	return scores
}

// NaiveBayes fits multinomial naive Bayes with add-one smoothing. Its scores are
// log joint probabilities.
func NaiveBayes(p Problem) *Linear {
	l := &Linear{biases: make([]float64, p.Classes)}
	for range p.Classes {
		l.weights = append(l.weights, slices.Repeat([]float64{1}, p.Features))
	}
	for i, x := range p.Vectors {
		for _, class := range p.Labels[i] {
			x.addTo(l.weights[class], 1)
			l.biases[class]++
		}
	}
	for _, counts := range append([][]float64{l.biases}, l.weights...) {
		var total float64
		for _, count := range counts {
			total += count
		}
		for i, count := range counts {
			counts[i] = math.Log(count / total)
		}
	}
	return l
}

// An SVM is a linear support vector machine with squared hinge loss.
type SVM struct {
	// An error costs Cost, and on a class's own documents (others/own)^Balance
	// times that, so that rare classes are not given up.
	Cost, Balance float64
	// Fitting ends when no gradient of the dual is steeper than Tolerance.
	Tolerance float64
}

// Fit fits each class against the rest.
func (s SVM) Fit(ctx context.Context, p Problem) (*Linear, error) {
	l := &Linear{}
	for class := range p.Classes {
		signs, own := make([]float64, len(p.Vectors)), 0.0
		for i, labels := range p.Labels {
			signs[i] = -1
			if slices.Contains(labels, class) {
				signs[i], own = 1, own+1
			}
		}
		ownCost := s.Cost * math.Pow(max(float64(len(signs))-own, 1)/max(own, 1), s.Balance)
		weights, bias, err := s.descend(ctx, p, signs, ownCost)
		if err != nil {
			return nil, err
		}
		l.weights, l.biases = append(l.weights, weights), append(l.biases, bias)
	}
	return l, nil
}

// descend is algorithm 1 of Hsieh et al., "A dual coordinate descent method for
// large-scale linear SVM" (2008), with the bias as a feature that is always 1.
// An epoch costs one pass over the vectors.
func (s SVM) descend(ctx context.Context, p Problem, signs []float64, ownCost float64) (weights []float64, bias float64, err error) {
	const maxEpochs = 200
	n := len(p.Vectors)
	weights = make([]float64, p.Features)
	alphas, ridges, curvatures := make([]float64, n), make([]float64, n), make([]float64, n)
	for i, x := range p.Vectors {
		ridges[i] = 0.5 / s.Cost
		if signs[i] > 0 {
			ridges[i] = 0.5 / ownCost
		}
		curvatures[i] = x.squaredLength() + 1 + ridges[i]
	}
	random := rand.New(rand.NewPCG(1, 2))
	for epoch := 0; epoch < maxEpochs && ctx.Err() == nil; epoch++ {
		steepest := 0.0
		for _, i := range random.Perm(n) {
			gradient := signs[i]*(p.Vectors[i].dot(weights)+bias) - 1 + ridges[i]*alphas[i]
			if alphas[i] == 0 && gradient >= 0 {
				continue
			}
			steepest = max(steepest, math.Abs(gradient))
			change := max(-gradient/curvatures[i], -alphas[i])
			alphas[i] += change
			p.Vectors[i].addTo(weights, change*signs[i])
			bias += change * signs[i]
		}
		if steepest < s.Tolerance {
			break
		}
	}
	return weights, bias, ctx.Err()
}
