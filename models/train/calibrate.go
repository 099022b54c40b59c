package train

import (
	"math"

	"gonum.org/v1/gonum/optimize"

	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/models"
)

// calibrate returns the likeliest calibration of scores. A prior holds it near no
// change where there are few of them.
func calibrate(verdicts []eval.Verdict) (models.Calibration, error) {
	negativeLogLikelihood := func(x []float64) float64 {
		c, sum := models.Calibration{LogSlope: x[0], Offset: x[1]}, x[0]*x[0]+x[1]*x[1]
		for _, v := range verdicts {
			probability := c.Confidence(v.Confidence)
			if !v.Right {
				probability = 1 - probability
			}
			sum -= math.Log(probability)
		}
		return sum
	}
	settings := &optimize.Settings{Converger: &optimize.FunctionConverge{Absolute: 1e-4, Iterations: 20}}
	result, err := optimize.Minimize(optimize.Problem{Func: negativeLogLikelihood}, []float64{0, 0}, settings, &optimize.NelderMead{})
	if err != nil {
		return models.Calibration{}, err
	}
	return models.Calibration{LogSlope: result.X[0], Offset: result.X[1]}, nil
}
