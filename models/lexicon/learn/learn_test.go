package learn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/models/lexicon"
)

// learnFrom learns from lines of "label,label: text". A line "--" ends a source.
func learnFrom(change func(*Options), lines ...string) (*Model, error) {
	o := DefaultOptions()
	change(&o)
	l, err := New(o)
	if err != nil {
		return nil, err
	}
	for _, line := range lines {
		labels, document, _ := strings.Cut(line, ":")
		if line == "--" {
			l.EndSource()
		} else if err := l.Add(document, strings.Split(labels, ",")...); err != nil {
			return nil, err
		}
	}
	return l.Learn()
}

func mustLearn(t *testing.T, change func(*Options), lines ...string) *Model {
	t.Helper()
	m, err := learnFrom(change, lines...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func defaults(*Options) {}

func wantNear[F float32 | float64](t *testing.T, name string, got []F, tolerance float64, want ...float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(g F, w float64) bool { return math.Abs(float64(g)-w) <= tolerance }) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

func polarity(l *lexicon.Lexicon, term string) float32 {
	if row := l.Row(term); row != nil {
		return row[1] - row[0]
	}
	return 0
}

func TestOnPaper(t *testing.T) {
	// z = (3/5, 1/3), so θ ∝ (9/20, 1/12) = (27/32, 5/32).
	f, next := []float64{0.75, 0.25}, make([]float64, 2)
	step(next, f, f, []float64{0.5, 0.5}, 0.5)
	wantNear(t, "θ after a step", next, 1e-12, 27.0/32, 5.0/32)

	// EM ends where the mixture equals the frequencies: θ = (3/4 - 0.2/2) / 0.8.
	documents := []string{"a: x x x y", "b: x y y y"}
	m := mustLearn(t, func(o *Options) { o.Lambda, o.Smoothing = 0.8, 1e-6 }, documents...)
	wantNear(t, "the row", m.Lexicon.Row("x"), 1e-4, 0.8125/1.5, 0.1875/1.5, 0.5/1.5)
	logLikelihood, terms := m.LogLikelihood(0, "x y unknown")
	wantNear(t, "the likelihood and its terms", []float64{logLikelihood, float64(terms)}, 1e-3, math.Log(3.0/16), 2)

	m = mustLearn(t, func(o *Options) { o.Method, o.Smoothing = PMI, 1e-6 }, documents...)
	wantNear(t, "PMI", m.Lexicon.Row("x"), 1e-5, math.Log2(1.5), -1, 0)
}

func randomDistribution(random *rand.Rand, n int) []float64 {
	p := make([]float64, n)
	for i := range p {
		p[i] = math.Pow(random.ExpFloat64(), 2)
	}
	total := sum(p)
	for i := range p {
		p[i] /= total
	}
	return p
}

func TestLikelihoodNeverFalls(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		n, lambda := 2+random.IntN(50), 1-random.Float64()
		f, background := randomDistribution(random, n), randomDistribution(random, n)
		theta, last := slices.Clone(f), math.Inf(-1)
		for i := range 60 {
			likelihood := 0.0
			for w := range f {
				likelihood += f[w] * math.Log(lambda*theta[w]+(1-lambda)*background[w])
			}
			if !(likelihood >= last-1e-12) {
				t.Fatalf("λ %g, step %d: the likelihood fell from %g to %g", lambda, i, last, likelihood)
			}
			step(theta, slices.Clone(theta), f, background, lambda)
			last = likelihood
		}
	}
}

// plant returns documents of two classes whose own models share no word, so that
// the whole corpus's model is their mean.
func plant(lambda float64, documents int) (theta table, lines []string) {
	const half = 10
	random := rand.New(rand.NewPCG(2, 2))
	zeros := make([]float64, half)
	theta = table{slices.Concat(randomDistribution(random, half), zeros), slices.Concat(zeros, randomDistribution(random, half))}
	for i := range documents {
		line := fmt.Sprint(i%2, ":")
		for range 20 {
			from := theta[i%2]
			if random.Float64() > lambda {
				from = theta[random.IntN(2)]
			}
			w := 0
			for u := random.Float64() - from[0]; u > 0 && w < 2*half-1; u -= from[w] {
				w++
			}
			line += fmt.Sprint(" w", w)
		}
		lines = append(lines, line)
	}
	return theta, lines
}

func TestPlantedDistributionsAreRecovered(t *testing.T) {
	theta, lines := plant(0.4, 10000)
	m := mustLearn(t, func(o *Options) { o.Lambda = 0.4 }, lines...)
	for class, want := range theta {
		got := make([]float64, len(want))
		for w := range got {
			if number, ok := m.numbers()[fmt.Sprint("w", w)]; ok {
				got[w] = m.mixture.theta[class][number]
			}
		}
		wantNear(t, "θ", got, 0.01, want...)
	}
}

func TestLambdaIsChosenOnHeldOutDocuments(t *testing.T) {
	_, lines := plant(0.4, 2000)
	m := mustLearn(t, func(o *Options) { o.ByPerplexity = true }, lines...)
	for class, lambda := range m.Lambdas {
		best := slices.MinFunc(m.Curve, func(a, b Point) int { return int(math.Copysign(1, a.Perplexities[class]-b.Perplexities[class])) })
		chosen := m.Curve[slices.Index(lambdaGrid, lambda)]
		// A λ under the planted one leaves the class too little of its own words.
		if lambda < 0.4 || chosen.Perplexities[class] > best.Perplexities[class] {
			t.Errorf("class %d has λ %g on the curve\n%s", class, lambda, m.CurveTable())
		}
	}
	if m = mustLearn(t, defaults, lines...); len(m.Curve) != len(lambdaGrid) || m.Lambdas[0] == 1 || m.Curve[1].Ranking < 0.95 {
		t.Errorf("λ is %v on the curve\n%s", m.Lambdas, m.CurveTable())
	}
	if m = mustLearn(t, defaults, lines[:20]...); m.Curve != nil || m.Lambdas[0] != fallbackLambda {
		t.Errorf("20 documents gave λ %v", m.Lambdas)
	}
}

func TestBalanceKeepsLanguagesNeutral(t *testing.T) {
	lines := slices.Concat(
		slices.Repeat([]string{"positive: the good"}, 90), slices.Repeat([]string{"negative: the bad"}, 10), []string{"--"},
		slices.Repeat([]string{"positive: el bueno"}, 10), slices.Repeat([]string{"negative: el malo"}, 90))
	if p := polarity(mustLearn(t, defaults, lines...).Lexicon, "el"); p > -0.3 {
		t.Errorf("unbalanced, el has polarity %g", p)
	}
	l := mustLearn(t, func(o *Options) { o.Balance = true }, lines...).Lexicon
	wantNear(t, "the articles' polarity", []float32{polarity(l, "the"), polarity(l, "el")}, 1e-5, 0, 0)
	if polarity(l, "bueno") < 0.3 {
		t.Errorf("bueno has polarity %g", polarity(l, "bueno"))
	}
}

func wantSigns(t *testing.T, l *lexicon.Lexicon, positive, negative []string) {
	t.Helper()
	for _, term := range slices.Concat(positive, negative) {
		if p := polarity(l, term); p == 0 || p > 0 != slices.Contains(positive, term) {
			t.Errorf("%q has polarity %g", term, p)
		}
	}
}

func TestTurney(t *testing.T) {
	m := mustLearn(t, func(o *Options) { o.Method = Turney },
		": Excellent, low fees", ": poor and low quality", ": flimsy. Not good",
		": excellent "+strings.Repeat("x ", 10)+"distant")
	wantSigns(t, m.Lexicon, []string{"low fees", "fees"}, []string{"low quality", "flimsy", "NOT_good"})
	if m.Lexicon.Row("distant") != nil || m.Lexicon.Row("excellent low") != nil {
		t.Errorf("terms %q", m.Lexicon.Terms())
	}
}

func TestConjunction(t *testing.T) {
	m := mustLearn(t, func(o *Options) { o.Method = Conjunction },
		": good and sturdy", ": sturdy, but heavy", ": heavy and loud", ": nice and not flimsy",
		": not sloppy but great", ": not nice and tidy", ": not bad, and cheap", ": red and blue")
	wantSigns(t, m.Lexicon, []string{"sturdy", "tidy", "cheap"}, []string{"heavy", "loud", "flimsy"})
	if m.Lexicon.Row("red") != nil || m.Lexicon.Row("sloppy") != nil {
		t.Error("a word that no seed reaches has a row")
	}
}

func TestErrors(t *testing.T) {
	two := []string{"a: x", "b: y"}
	var many []string
	for i := range MaxClasses + 1 {
		many = append(many, fmt.Sprint(i, ": x"))
	}
	for _, c := range []struct {
		change func(*Options)
		lines  []string
		want   string
	}{
		{defaults, nil, "no labelled documents"},
		{defaults, two[:1], `the single class "a"`},
		{defaults, []string{"a: x", "b: "}, `the class "b" is empty`},
		{defaults, []string{"Background: x"}, `cannot be named "Background"`},
		{defaults, many, "more than 256 classes"},
		{func(o *Options) { o.MinCount = 2 }, two, "no word occurs 2 times"},
		{func(o *Options) { o.Smoothing = math.NaN() }, two, "the smoothing is NaN"},
		{func(o *Options) { o.Method = "lda" }, two, `unknown method "lda"`},
		{func(o *Options) { o.Positive = []string{"very good"} }, two, "not one word"},
		{func(o *Options) { o.Method = Turney }, []string{": good"}, "a negative seed"},
		{func(o *Options) { o.Method = Conjunction }, two, "no seed word is joined"},
	} {
		if _, err := learnFrom(c.change, c.lines...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v, want %q", err, c.want)
		}
	}
}
