package graph

import (
	"fmt"
	"strings"
)

// Polarity is the direction of an opinion.
type Polarity uint8

// The polarities.
const (
	Positive Polarity = iota
	Negative
	Neutral
)

// Polarities lists every polarity, in the order of their values.
var Polarities = [...]Polarity{Positive, Negative, Neutral}

func (p Polarity) String() string {
	return [...]string{"Positive", "Negative", "Neutral"}[p]
}

// ParsePolarity reads a polarity's name or its first three letters, in any case.
func ParsePolarity(s string) (Polarity, error) {
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "positive", "pos":
		return Positive, nil
	case "negative", "neg":
		return Negative, nil
	case "neutral", "neu":
		return Neutral, nil
	}
	return 0, fmt.Errorf("unknown polarity %q: use Positive, Negative or Neutral", s)
}

// Intensity is the strength of an opinion.
type Intensity uint8

// The intensities.
const (
	Standard Intensity = iota
	Strong
	Slight
)

// Intensities lists every intensity, in the order of their values.
var Intensities = [...]Intensity{Standard, Strong, Slight}

func (i Intensity) String() string {
	return [...]string{"Standard", "Strong", "Slight"}[i]
}

// ParseIntensity reads an intensity's name or its synonym in MPQA and Darmstadt,
// in any case. An empty name is Standard.
func ParseIntensity(s string) (Intensity, error) {
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "", "standard", "average":
		return Standard, nil
	case "strong":
		return Strong, nil
	case "slight", "weak":
		return Slight, nil
	}
	return 0, fmt.Errorf("unknown intensity %q: use Standard, Strong or Slight", s)
}
