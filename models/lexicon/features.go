package lexicon

import (
	"math"
	"slices"
	"strings"
)

// reversal times a word's row stands in for a negated row that the lexicon
// lacks: "not awful" leans the other way from "awful", and less far.
const reversal = -0.5

// FeatureWidth returns how many features a word has: 4(k+1)+1 for k classes.
func (l *Lexicon) FeatureWidth() int { return 4*(len(l.labels)+1) + 1 }

// Features fills dst, len(sentence) x FeatureWidth() in row-major order, for a
// sentence's terms as [TermsOf] gives them.
//
// A word's features are its row, its negated row, whichever of the two applies
// where it stands, the sentence's total of those over the root of its length, and
// 1 if it is in a negation's scope.
//
// A row here is each class's value less the background's, then half the gap between
// the highest and the lowest class, on a scale that gives the lexicon's class
// values a mean square of 1. An unknown word's rows are zeros.
func (l *Lexicon) Features(dst []float32, sentence []string) {
	if len(sentence) == 0 {
		return
	}
	n, width := len(l.labels)+1, l.FeatureWidth()
	dst = dst[:len(sentence)*width]
	total := dst[3*n : 4*n]
	clear(total)
	share := float32(1 / math.Sqrt(float64(len(sentence))))
	for i, term := range sentence {
		word, inScope := strings.CutPrefix(term, NegationPrefix)
		p, out := l.index[word], dst[i*width:][:width]
		plain, negated := out[:n], out[n:2*n]
		copy(plain, l.features[p.row(false)*n:])
		copy(negated, l.features[p.row(true)*n:])
		if p.negated == 0 && p.plain != 0 {
			for c, v := range plain {
				negated[c] = reversal * v
			}
			negated[n-1] = -negated[n-1] // a gap has no sign
		}
		applies := plain
		out[4*n] = 0
		if inScope {
			applies, out[4*n] = negated, 1
		}
		for c, v := range applies {
			out[2*n+c] = v
			total[c] += v * share
		}
	}
	for i := 1; i < len(sentence); i++ {
		copy(dst[i*width+3*n:], total)
	}
}

// Summary returns 3(k+1) features of a whole text: the total that Features gives,
// then the highest and the lowest of the rows that apply, 0 included.
func (l *Lexicon) Summary(document string) []float32 {
	n, width, words := len(l.labels)+1, l.FeatureWidth(), TermsOf(document)
	features, summary := make([]float32, len(words)*width), make([]float32, 3*n)
	l.Features(features, words)
	for word := range slices.Chunk(features, width) {
		for c, v := range word[2*n : 3*n] {
			summary[c], summary[n+c], summary[2*n+c] = word[3*n+c], max(summary[n+c], v), min(summary[2*n+c], v)
		}
	}
	return summary
}

// centredRows returns a row of zeros, then the rows as Features gives them.
func centredRows(values []float32, width int) []float32 {
	k := width - 1
	var squares float64
	for at := 0; at < len(values); at += width {
		for _, v := range values[at : at+k] {
			d := float64(v) - float64(values[at+k])
			squares += d * d
		}
	}
	features := make([]float32, width+len(values))
	if squares == 0 {
		return features
	}
	scale := math.Sqrt(float64(len(values)/width*k) / squares)
	for at := 0; at < len(values); at += width {
		row, out := values[at:][:width], features[width+at:][:width]
		for c, v := range row[:k] {
			out[c] = float32((float64(v) - float64(row[k])) * scale)
		}
		out[k] = (slices.Max(out[:k]) - slices.Min(out[:k])) / 2
	}
	return features
}
