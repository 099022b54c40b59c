package nn

import "math"

// CRFTags is the number of tags that a CRF chooses among.
const CRFTags = 3

// A CRF is a linear-chain conditional random field (Lafferty et al. 2001): a tag
// sequence scores the sum of its words' tag scores and of a learned score for
// each pair of neighbours. Forward-backward takes time linear in the words.
type CRF struct{ transitions *Param }

// NewCRF adds a CRF's parameters to s.
func NewCRF(s *Params, name string) CRF {
	return CRF{s.add(name, CRFTags, CRFTags, plain, 0)}
}

// A Chain is a CRF's distribution over the tag sequences of packed sentences.
type Chain struct {
	crf    CRF
	scores Tensor
	// Potentials are exponentials of scores, a word's scaled so that its largest is 1.
	transitions [CRFTags][CRFTags]float64
	words       []chainWord
}

type chainWord struct {
	potential, alpha, beta [CRFTags]float64
	scale                  float64 // what alpha was divided by to sum to 1
}

// Forward runs forward-backward on scores, which has a column for each tag.
func (c CRF) Forward(scores Tensor, lengths []int) *Chain {
	chain := &Chain{crf: c, scores: scores, words: make([]chainWord, scores.Rows)}
	for i, score := range c.transitions.Data {
		chain.transitions[i/CRFTags][i%CRFTags] = math.Exp(float64(score))
	}
	for i := range chain.words {
		row := scores.Row(i)
		top := max(row[0], row[1], row[2])
		for tag, score := range row {
			chain.words[i].potential[tag] = math.Exp(float64(score - top))
		}
	}
	start := 0
	for _, n := range lengths {
		chain.sweep(chain.words[start : start+n])
		start += n
	}
	return chain
}

func (c *Chain) sweep(words []chainWord) {
	for t := range words {
		w := &words[t]
		for tag := range CRFTags {
			arriving := 1.0
			if t > 0 {
				arriving = 0
				for from, alpha := range &words[t-1].alpha {
					arriving += alpha * c.transitions[from][tag]
				}
			}
			w.alpha[tag] = arriving * w.potential[tag]
			w.scale += w.alpha[tag]
		}
		for tag := range CRFTags {
			w.alpha[tag] /= w.scale
		}
	}
	words[len(words)-1].beta = [CRFTags]float64{1, 1, 1}
	for t := len(words) - 1; t > 0; t-- {
		for from := range CRFTags {
			for tag := range CRFTags {
				words[t-1].beta[from] += c.onward(&words[t], from, tag)
			}
		}
	}
}

// onward is the weight of all the ways to go on from one tag, through tag at w.
func (c *Chain) onward(w *chainWord, from, tag int) float64 {
	return c.transitions[from][tag] * w.potential[tag] * w.beta[tag] / w.scale
}

// Marginal returns the probability that the word in a row has a tag.
func (c *Chain) Marginal(row, tag int) float32 {
	return float32(c.words[row].alpha[tag] * c.words[row].beta[tag])
}

// Pairs is a word's probability of each tag, in columns, together with each tag of
// the word before, in rows. A sentence's first word has only the first row.
type Pairs [CRFTags][CRFTags]float32

// Pairs returns the distribution for word t of the sentence that begins at row start.
func (c *Chain) Pairs(start, t int) (pairs Pairs) {
	for tag := range CRFTags {
		if t == 0 {
			pairs[0][tag] = c.Marginal(start, tag)
			continue
		}
		for from, alpha := range &c.words[start+t-1].alpha {
			pairs[from][tag] = float32(alpha * c.onward(&c.words[start+t], from, tag))
		}
	}
	return pairs
}

// Certain returns the distribution that has only one sequence of tags.
func Certain[Tag ~uint8](tags []Tag) []Pairs {
	pairs, from := make([]Pairs, len(tags)), Tag(0)
	for t, tag := range tags {
		pairs[t][from][tag], from = 1, tag
	}
	return pairs
}

// Loss returns the cross-entropy from a wanted distribution for the sentence that
// begins at row start, and adds its gradient to the scores' and the CRF's.
func (c *Chain) Loss(p *Pass, start int, want []Pairs) (loss float64) {
	dTransitions := p.gradients[c.crf.transitions.index]
	for t := range want {
		scores, dScores, have := c.scores.Row(start+t), c.scores.Grad.Row(start+t), c.Pairs(start, t)
		loss += math.Log(c.words[start+t].scale) + float64(max(scores[0], scores[1], scores[2]))
		for from := range CRFTags {
			for tag, share := range want[t][from] {
				score, excess := scores[tag], have[from][tag]-share
				dScores[tag] += excess
				if t > 0 {
					score += c.crf.transitions.Row(from)[tag]
					dTransitions.Row(from)[tag] += excess
				}
				loss -= float64(share * score)
			}
		}
	}
	return loss
}
