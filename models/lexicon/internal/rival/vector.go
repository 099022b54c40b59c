// Package rival holds the plain text classifiers that a lexicon is measured
// against: naive Bayes and a linear support vector machine, over sparse vectors.
package rival

import (
	"math"
	"slices"
)

// A Vector lists the features that are not 0, none of them twice.
type Vector []Feature

// A Feature is one coordinate of a Vector.
type Feature struct {
	Index int32
	Value float32
}

// A Vocabulary numbers the n-grams of training documents.
type Vocabulary struct {
	bigrams bool
	ids     map[string]int32
	// frequencies counts the documents that have each n-gram.
	frequencies []int
	documents   int
}

// NewVocabulary returns an empty vocabulary of terms, and perhaps pairs of them.
func NewVocabulary(bigrams bool) *Vocabulary {
	return &Vocabulary{bigrams: bigrams, ids: map[string]int32{}}
}

// Size returns the number of n-grams.
func (v *Vocabulary) Size() int { return len(v.frequencies) }

// Add takes in a training document, and returns the counts of its n-grams.
func (v *Vocabulary) Add(terms []string) Vector {
	counts := v.count(terms, true)
	for _, f := range counts {
		v.frequencies[f.Index]++
	}
	v.documents++
	return counts
}

// Counts returns the counts of a document's known n-grams.
func (v *Vocabulary) Counts(terms []string) Vector { return v.count(terms, false) }

func (v *Vocabulary) count(terms []string, grow bool) Vector {
	ids := make([]int32, 0, 2*len(terms))
	note := func(gram string) {
		id, ok := v.ids[gram]
		if !ok && grow {
			id, ok = int32(v.Size()), true
			v.ids[gram], v.frequencies = id, append(v.frequencies, 0)
		}
		if ok {
			ids = append(ids, id)
		}
	}
	for i, term := range terms {
		note(term)
		if v.bigrams && i > 0 {
			note(terms[i-1] + " " + term)
		}
	}
	slices.Sort(ids)
	counts := make(Vector, 0, len(ids))
	for i, id := range ids {
		if i == 0 || id != ids[i-1] {
			counts = append(counts, Feature{Index: id})
		}
		counts[len(counts)-1].Value++
	}
	return counts
}

// Binary returns counts with each set to 1.
func Binary(counts Vector) Vector {
	binary := slices.Clone(counts)
	for i := range binary {
		binary[i].Value = 1
	}
	return binary
}

// TFIDF returns (1 + ln count) (1 + ln((1+documents) / (1+frequency))) for each
// n-gram, scaled to a length of 1.
func (v *Vocabulary) TFIDF(counts Vector) Vector {
	weights := slices.Clone(counts)
	for i, f := range counts {
		idf := 1 + math.Log(float64(1+v.documents)/float64(1+v.frequencies[f.Index]))
		weights[i].Value = float32((1 + math.Log(float64(f.Value))) * idf)
	}
	length := float32(math.Sqrt(weights.squaredLength()))
	for i := range weights {
		weights[i].Value /= length
	}
	return weights
}

func (x Vector) squaredLength() (squares float64) {
	for _, f := range x {
		squares += float64(f.Value) * float64(f.Value)
	}
	return squares
}

func (x Vector) dot(weights []float64) (total float64) {
	for _, f := range x {
		total += float64(f.Value) * weights[f.Index]
	}
	return total
}

func (x Vector) addTo(weights []float64, scale float64) {
	for _, f := range x {
		weights[f.Index] += scale * float64(f.Value)
	}
}
