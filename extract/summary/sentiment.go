package summary

import (
	"fmt"
	"math"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
)

// Polarity is a [graph.Polarity] that is written in lower case.
type Polarity graph.Polarity

func (p Polarity) String() string { return strings.ToLower(graph.Polarity(p).String()) }

// MarshalText makes it a string in JSON.
func (p Polarity) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// Sentiment counts opinions.
type Sentiment struct {
	Opinions int `json:"opinions"`
	Positive int `json:"positive"`
	Negative int `json:"negative"`
	Neutral  int `json:"neutral"`
	// Net is the positive share less the negative, and Interval its 95% Wilson
	// interval, in which a neutral opinion is half of each. All are 0 for no opinions.
	Net      float64    `json:"net"`
	Interval [2]float64 `json:"interval"`
}

// Add counts more opinions.
func (s *Sentiment) Add(positive, negative, neutral int) {
	s.Positive, s.Negative, s.Neutral = s.Positive+positive, s.Negative+negative, s.Neutral+neutral
	s.Opinions = s.Positive + s.Negative + s.Neutral
	if s.Opinions == 0 {
		return
	}
	const z = 1.959964
	n := float64(s.Opinions)
	net := float64(s.Positive-s.Negative) / n
	margin := z * math.Sqrt(n*(1-net*net)+z*z)
	round := func(x float64) float64 { return math.Round(x*1e4) / 1e4 }
	s.Net, s.Interval = round(net), [2]float64{round((n*net - margin) / (n + z*z)), round((n*net + margin) / (n + z*z))}
}

func (s *Sentiment) include(other Sentiment) { s.Add(other.Positive, other.Negative, other.Neutral) }

// NetText is the net sentiment for people, and IntervalText its interval. They are
// empty for no opinions.
func (s Sentiment) NetText() string { return s.unlessEmpty(fmt.Sprintf("%+.2f", s.Net)) }

// IntervalText goes with NetText.
func (s Sentiment) IntervalText() string {
	return s.unlessEmpty(fmt.Sprintf("%+.2f to %+.2f", s.Interval[0], s.Interval[1]))
}

func (s Sentiment) unlessEmpty(text string) string {
	if s.Opinions == 0 {
		return ""
	}
	return text
}
