package nn

import (
	"math"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

// Unlabelled is the label of a row that a loss leaves out.
const Unlabelled = -1

// CrossEntropy returns the summed negative log likelihood of each row's label
// under the softmax of its logits, and adds its gradient to theirs.
func CrossEntropy(logits Tensor, labels []int) (loss float64) {
	want, scratch := make([]float32, logits.Cols), make([]float32, logits.Cols)
	for i, label := range labels {
		if label != Unlabelled {
			want[label] = 1
			loss += rowCrossEntropy(logits, i, want, scratch)
			want[label] = 0
		}
	}
	return loss
}

// SoftCrossEntropy is CrossEntropy for a row of probabilities in place of each
// label. A row counts as much as it sums to.
func SoftCrossEntropy(logits Tensor, want kernel.Matrix) (loss float64) {
	scratch := make([]float32, logits.Cols)
	for i := range want.Rows {
		loss += rowCrossEntropy(logits, i, want.Row(i), scratch)
	}
	return loss
}

func rowCrossEntropy(logits Tensor, row int, want, probabilities []float32) (loss float64) {
	copy(probabilities, logits.Row(row))
	kernel.Softmax(probabilities)
	gradient, weight := logits.Grad.Row(row), float32(0)
	for label, share := range want {
		if share > 0 {
			loss += float64(share) * negativeLogLikelihood(probabilities[label])
			gradient[label] -= share
			weight += share
		}
	}
	kernel.AddScaled(gradient, weight, probabilities)
	return loss
}

// BinaryCrossEntropy is CrossEntropy for one column of logits and labels 0 or 1.
func BinaryCrossEntropy(logits Tensor, labels []int) (loss float64) {
	for i, label := range labels {
		if label != Unlabelled {
			loss += SoftBinaryCrossEntropy(logits, i, float32(label), 1)
		}
	}
	return loss
}

// SoftBinaryCrossEntropy is the weighted loss of one row, whose label is a probability.
func SoftBinaryCrossEntropy(logits Tensor, row int, want, weight float32) float64 {
	logit := logits.Row(row)[0]
	yes, no := Sigmoid(logit), Sigmoid(-logit)
	logits.Grad.Row(row)[0] += weight * (yes - want)
	return float64(weight) * (float64(want)*negativeLogLikelihood(yes) + float64(1-want)*negativeLogLikelihood(no))
}

// Sigmoid turns a logit into a probability.
func Sigmoid(logit float32) float32 { return float32(1 / (1 + math.Exp(float64(-logit)))) }

func negativeLogLikelihood(probability float32) float64 {
	return -math.Log(float64(max(probability, math.SmallestNonzeroFloat32)))
}
