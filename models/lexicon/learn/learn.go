// Package learn makes lexicons from documents, in one pass over them and in
// memory that grows with the vocabulary alone.
//
// For [EM], a class's documents are a unigram mixture, λθ + (1-λ)N, of its own model θ
// and the whole corpus's N. From the class's counts c, it repeats z = λθ / (λθ + (1-λ)N)
// and θ ∝ cz until a step moves under 0.0001 of θ's mass. A word's row is (θ1, …, θk, N)
// over its sum. λ is chosen from 0.1 to 1 on a held-out tenth of the documents, and is 0.9
// with under about 300 of them. On GoEmotions' dev split:
//
//	λ                 MRR    macro F1
//	by ranking        0.740  0.480
//	by perplexity     0.720  0.420
//	0.3               0.711  0.412
//	1, no mixture     0.742  0.488
//
// The methods that start from seeds have no part-of-speech tagger, so they list nouns
// and verbs too.
package learn

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

// A Method is a way to learn a lexicon.
type Method string

// The methods.
const (
	// EM fits a unigram mixture to each class. A row sums to one.
	EM Method = "em"
	// PMI gives a term's pointwise mutual information with each class, in bits.
	PMI Method = "pmi"
	// Turney is PMI with the seeds near a word or a two-word phrase.
	Turney Method = "turney"
	// Conjunction spreads polarity from the seeds over "X and Y" and "X but Y".
	Conjunction Method = "conjunction"
)

// NeedsLabels reports whether the method learns from labels and not from seeds.
func (m Method) NeedsLabels() bool { return m != Turney && m != Conjunction }

// Options are the settings of a Learner. Start from DefaultOptions.
type Options struct {
	Method Method
	// Lambda is the weight, in (0, 1], of each class's own model in its mixture.
	// If it is 0, it is chosen on held-out documents.
	Lambda float64
	// ByPerplexity chooses a λ for each class by its perplexity, and not one below 1
	// for all by how well the lexicon ranks the classes of a document.
	ByPerplexity bool
	// Smoothing is the number of neutral occurrences added to each term's own.
	Smoothing float64
	// Balance weights each source so that its classes have equally many words. It
	// keeps a language or a topic from taking the valence of its commonest class.
	Balance bool
	// MinCount is how often a term must occur to get a row.
	MinCount int
	// Digits is the number of decimal places that values keep.
	Digits int
	// Positive and Negative are seed words, for Turney and Conjunction.
	Positive, Negative []string
	// And and But are the words that join like and unlike polarities.
	And, But []string
}

// DefaultOptions returns the settings of "sentigraph lexicon learn".
func DefaultOptions() Options {
	return Options{
		Method: EM, Smoothing: 8, MinCount: 1, Digits: 6,
		Positive: strings.Fields("excellent good great nice perfect wonderful amazing"),
		Negative: strings.Fields("poor bad terrible awful horrible disappointing useless"),
		And:      []string{"and"},
		But:      []string{"but", "yet"},
	}
}

func (o Options) check() error {
	switch {
	case !(o.Lambda >= 0 && o.Lambda <= 1):
		return fmt.Errorf("λ is %g: it must be above 0 and at most 1", o.Lambda)
	case !(o.Smoothing >= 1e-6 && o.Smoothing <= 1e6):
		return fmt.Errorf("the smoothing is %g: it must be from 1e-6 to 1e6", o.Smoothing)
	case o.MinCount < 1:
		return fmt.Errorf("the least count is %d: it must be 1 or more", o.MinCount)
	case o.Digits < 1 || o.Digits > 9:
		return fmt.Errorf("%d digits: use 1 to 9", o.Digits)
	}
	seen := map[string]bool{}
	for _, word := range slices.Concat(o.Positive, o.Negative, o.And, o.But) {
		if len(text.Words(word)) != 1 {
			return fmt.Errorf("the seed or conjunction %q is not one word", word)
		}
		if seen[strings.ToLower(word)] {
			return fmt.Errorf("%q is listed twice among the seeds and conjunctions", word)
		}
		seen[strings.ToLower(word)] = true
	}
	return nil
}

func (o Options) notes() []string {
	return []string{"method: " + string(o.Method), fmt.Sprintf("smoothing: %g", o.Smoothing)}
}

func (o Options) seedNotes() []string {
	return []string{"positive seeds: " + strings.Join(o.Positive, " "), "negative seeds: " + strings.Join(o.Negative, " ")}
}

func (o Options) appendRounded(dst []float32, values ...float64) []float32 {
	unit := math.Pow10(o.Digits)
	for _, v := range values {
		v = math.Round(v*unit) / unit
		if v == 0 {
			v = 0 // not -0
		}
		dst = append(dst, float32(v))
	}
	return dst
}

// A Learner takes documents one at a time and then makes a lexicon.
type Learner struct {
	options Options
	corpus  corpus
	words   []text.Word
	add     func(words []text.Word, labels []string) error
	learn   func() (*Model, error)
}

// New returns a learner, or an error that names a setting out of its range.
func New(o Options) (*Learner, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	l := &Learner{options: o}
	switch o.Method {
	case EM:
		l.add, l.learn = l.corpus.add, l.em
	case PMI:
		l.add, l.learn = l.corpus.add, l.pmi
	case Turney:
		t := newTurney(&l.corpus, o)
		l.add, l.learn = t.add, t.learn
	case Conjunction:
		c := newConjunctions(o)
		l.add, l.learn = c.add, c.learn
	default:
		return nil, fmt.Errorf("unknown method %q: use em, pmi, turney or conjunction", o.Method)
	}
	return l, nil
}

// Add reads a document. The methods that start from seeds ignore its labels.
func (l *Learner) Add(document string, labels ...string) error {
	l.words = text.AppendWords(l.words[:0], document)
	return l.add(l.words, labels)
}

// EndSource says that the documents since its last call are one source, such as
// a file, for Options.Balance.
func (l *Learner) EndSource() {
	if l.options.Balance {
		l.corpus.balance()
	}
}

// Learn makes a lexicon of the documents so far. It fails on fewer than two
// classes, or an empty one.
func (l *Learner) Learn() (*Model, error) {
	l.EndSource()
	return l.learn()
}

// A Model is a learned lexicon. Only EM sets the other fields.
type Model struct {
	Lexicon *lexicon.Lexicon
	// Lambdas has the λ of each class, in the order of the lexicon's labels.
	Lambdas []float64
	// Curve has a point for each λ that was tried: none if λ was given, or if too
	// few documents were held out to choose it.
	Curve []Point

	mixture *mixture
	// numbers gives each term's place in the mixture.
	numbers func() map[string]int
}
