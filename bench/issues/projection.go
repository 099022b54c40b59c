package main

import (
	"cmp"
	"context"
	"encoding/json"
	"log"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/internal/encoder"
	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
)

// A projection is the rival to LaBSE that needs no second download: the mean state of
// base's encoder as it was published, times a matrix learned from translations.
type projection struct {
	encoders []encoder.Encoder
	weights  *mat.Dense
}

func (p projection) Embed(_ context.Context, phrases []string) (vectors [][]float32, _ error) {
	if len(phrases) == 0 {
		return nil, nil
	}
	var projected mat.Dense
	projected.Mul(p.states(phrases), p.weights)
	for i := range phrases {
		var vector []float32
		for _, x := range projected.RawRowView(i) {
			vector = append(vector, float32(x))
		}
		vectors = append(vectors, vector)
	}
	return vectors, nil
}

func loadEncoder(layers int) encoder.Encoder {
	config := encoder.Config{Name: "FacebookAI/xlm-roberta-base", Revision: "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", Layers: layers, Rank: 1}
	e := must(encoder.New(ctx, new(nn.Params), &config, hub.FromEnvironment()))
	return must(e, e.Prepare(ctx, false, ""))
}

// meanStates returns a row for each phrase.
func meanStates(e encoder.Encoder, phrases []string) *mat.Dense {
	const batch = 64
	states, row := mat.NewDense(len(phrases), e.Width(), nil), 0
	var pass nn.Pass
	for some := range slices.Chunk(phrases, batch) {
		var sentences [][]text.Word
		var ranges []nn.Range
		words := 0
		for _, phrase := range some {
			sentence := text.Words(phrase)
			if len(sentence) == 0 {
				sentence = text.Words(".")
			}
			sentence = e.Regroup(sentence)
			sentences, ranges = append(sentences, sentence), append(ranges, nn.Range{Start: words, End: words + len(sentence)})
			words += len(sentence)
		}
		means := nn.Mean(&pass, must(e.Encode(&pass, sentences, nn.Tensor{})), ranges)
		for i := range some {
			for j, x := range means.Row(i) {
				states.Set(row, j, float64(x))
			}
			row++
		}
		pass.Reset()
	}
	return states
}

// A pair is two texts that should be close.
type pair struct {
	a, b string
}

type parallelText struct {
	text    string
	aspects []struct{ Target, Category string }
}

func readParallel(folder, language string) map[string]parallelText {
	texts := map[string]parallelText{}
	for _, doc := range must(data.ReadAll(filepath.Join(folder, language+".jsonl.gz"), data.ReadOptions{OnProblem: func(data.Problem) {}})) {
		t := parallelText{text: strings.ToLower(doc.Text)}
		for _, f := range doc.Fields {
			if f.Name == "aspects" {
				if err := json.Unmarshal(f.Value, &t.aspects); err != nil {
					log.Fatal(err)
				}
			}
		}
		texts[doc.ID] = t
	}
	return texts
}

// readPairs returns translations of targets and of short sentences, and English
// targets of one category.
func readPairs(folder string) (translations, related []pair) {
	const targetsEach, sentencesEach, maxWords = 400, 150, 9
	english, random := readParallel(folder, "en"), rand.New(rand.NewPCG(1, 1))
	draw := func(pairs []pair, n int) []pair {
		slices.SortFunc(pairs, func(p, q pair) int { return cmp.Or(cmp.Compare(p.a, q.a), cmp.Compare(p.b, q.b)) })
		pairs = slices.CompactFunc(pairs, func(p, q pair) bool { return p.a == q.a })
		shuffle(pairs, random)
		return pairs[:min(n, len(pairs))]
	}
	var categories []pair
	for language := range strings.FieldsSeq("ar da de es fr hi hr id ja ko nl pt ru sk sv sw th tr vi zh") {
		var targets, sentences []pair
		for id, t := range readParallel(folder, language) {
			original := english[id]
			if n := len(strings.Fields(original.text)); 0 < n && n <= maxWords {
				sentences = append(sentences, pair{original.text, t.text})
			}
			if len(t.aspects) != len(original.aspects) {
				continue
			}
			for i, a := range original.aspects {
				if p := (pair{strings.ToLower(a.Target), strings.ToLower(t.aspects[i].Target)}); p.a != "" && p.b != "" && p.a != p.b {
					targets, categories = append(targets, p), append(categories, pair{p.a, a.Category})
				}
			}
		}
		translations = slices.Concat(translations, draw(targets, targetsEach), draw(sentences, sentencesEach))
	}
	last := map[string]string{}
	for _, p := range draw(categories, len(categories)) {
		if last[p.b] != "" {
			related = append(related, pair{p.a, last[p.b]})
		}
		last[p.b] = p.a
	}
	return translations, related
}

// scatters returns the covariance of the pairs' differences, and that of their means.
func scatters(states func([]string) *mat.Dense, pairs []pair) (within, between *mat.SymDense) {
	var first, second []string
	for _, p := range pairs {
		first, second = append(first, p.a), append(second, p.b)
	}
	a, b := states(first), states(second)
	var differences, sums mat.Dense
	differences.Sub(a, b)
	sums.Add(a, b)
	within, between = new(mat.SymDense), new(mat.SymDense)
	within.SymOuterK(1/float64(len(pairs)), differences.T())
	stat.CovarianceMatrix(between, &sums, nil)
	return within, between
}

// eigen returns the largest eigenvalues' vectors, each scaled by a function of its value.
func eigen(m mat.Symmetric, keep int, scale func(float64) float64) *mat.Dense {
	var e mat.EigenSym
	if !e.Factorize(m, true) {
		log.Fatal("no eigenvectors")
	}
	var vectors mat.Dense
	e.VectorsTo(&vectors)
	values, n := e.Values(nil), m.SymmetricDim()
	vectors.Apply(func(_, j int, x float64) float64 { return x * scale(values[j]) }, &vectors)
	return mat.DenseCopyOf(vectors.Slice(0, n, n-keep, n))
}

// discriminate whitens what differs within pairs, and keeps the directions in which the
// pairs differ most from each other: linear discriminant analysis, with a ridge.
func discriminate(within, between *mat.SymDense, ridge float64, width int, power float64) *mat.Dense {
	n := within.SymmetricDim()
	floor := ridge * mat.Trace(within) / float64(n)
	whitening := eigen(within, n, func(value float64) float64 { return 1 / math.Sqrt(value+floor) })
	var whitened, weights mat.Dense
	whitened.Product(whitening.T(), between, whitening)
	weights.Mul(whitening, eigen(mat.NewSymDense(n, whitened.RawMatrix().Data), width, func(v float64) float64 { return math.Pow(math.Abs(v), power) }))
	return &weights
}

// states adds up the mean states of the first and of the last layer.
func (p projection) states(phrases []string) *mat.Dense {
	sum := meanStates(p.encoders[0], phrases)
	sum.Add(sum, meanStates(p.encoders[1], phrases))
	return sum
}

func learnProjection(folder string) projection {
	const relatedShare, ridge, width = 0.3, 0.1, 256
	p := projection{encoders: []encoder.Encoder{loadEncoder(1), loadEncoder(7)}}
	translations, related := readPairs(folder)
	within, between := scatters(p.states, translations)
	inCategory, _ := scatters(p.states, related)
	inCategory.ScaleSym(relatedShare, inCategory)
	within.AddSym(within, inCategory)
	p.weights = discriminate(within, between, ridge, width, 0)
	return p
}
