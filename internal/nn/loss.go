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
	probabilities := make([]float32, logits.Cols)
	for i, label := range labels {
		if label == Unlabelled {
			continue
		}
		copy(probabilities, logits.Row(i))
		kernel.Softmax(probabilities)
		loss += surprise(probabilities[label])
		probabilities[label]--
		kernel.Add(logits.Grad.Row(i), probabilities)
	}
	return loss
}

// BinaryCrossEntropy is CrossEntropy for one column of logits and labels 0 or 1.
func BinaryCrossEntropy(logits Tensor, labels []int) (loss float64) {
	for i, label := range labels {
		if label == Unlabelled {
			continue
		}
		logit, sign := logits.Row(i)[0], float32(2*label-1)
		loss += surprise(Sigmoid(sign * logit))
		logits.Grad.Row(i)[0] += Sigmoid(logit) - float32(label)
	}
	return loss
}

// Sigmoid turns a logit into a probability.
func Sigmoid(logit float32) float32 { return float32(1 / (1 + math.Exp(float64(-logit)))) }

func surprise(probability float32) float64 {
	return -math.Log(float64(max(probability, math.SmallestNonzeroFloat32)))
}
