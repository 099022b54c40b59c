package network

import "math"

// A Calibration turns an opinion's score into the probability that it is right, by
// a line on the scale of log odds (Platt 1999). The zero value changes nothing.
type Calibration struct {
	LogSlope float64 `json:"log_slope"`
	Offset   float64 `json:"offset"`
}

// Confidence returns the probability for a score. Both lie between 0 and 1.
func (c Calibration) Confidence(score float64) float64 {
	const least = 1e-4
	score = min(max(score, least), 1-least)
	logOdds := math.Exp(c.LogSlope)*math.Log(score/(1-score)) + c.Offset
	return min(max(1/(1+math.Exp(-logOdds)), least), 1-least)
}
