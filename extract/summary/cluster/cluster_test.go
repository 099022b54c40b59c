package cluster

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

var methods = []Method{Centroid, WMD, TFIDF, LSA}

func documents(texts ...string) (docs []graph.Document) {
	for i, text := range texts {
		docs = append(docs, graph.Document{ID: strconv.Itoa(i), Text: text})
	}
	return docs
}

// planted returns texts that each have a few words of their label's, and one of anyone's.
func planted(n, labels int, word func(label int, random *rand.Rand) string) (docs []graph.Document) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		text := fmt.Sprint("the any", random.IntN(5))
		for range 4 {
			text += " " + word(i%labels, random)
		}
		docs = append(docs, graph.Document{Text: text, Fields: []graph.Field{{Name: "label", Value: []byte(strconv.Itoa(i % labels))}}})
	}
	return docs
}

func topicWord(label int, random *rand.Rand) string {
	return fmt.Sprint("t", label, "w", random.IntN(8))
}

func run(t testing.TB, docs []graph.Document, change func(*Options)) *Result {
	t.Helper()
	o := DefaultOptions()
	change(&o)
	r, err := Run(t.Context(), docs, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEachMethodFindsPlantedTopicsOnAnyNumberOfCores(t *testing.T) {
	docs := planted(90, 3, topicWord)
	for _, method := range methods {
		for _, source := range []VectorSource{nil, SkipGramVectors} {
			change := func(o *Options) { o.Method, o.Vectors = method, source }
			cores := runtime.GOMAXPROCS(3)
			r := run(t, docs, change)
			runtime.GOMAXPROCS(1)
			again := run(t, docs, change)
			runtime.GOMAXPROCS(cores)
			if r.Scores.MacroF < 0.95 || !reflect.DeepEqual(r, again) {
				t.Errorf("%s: %+v, then %+v", method, r.Scores, again.Scores)
			}
			if keywords := r.Clusters[0].Keywords; strings.Count(strings.Join(keywords[:5], " "), keywords[0][:3]) != 5 {
				t.Errorf("%s: keywords %v", method, keywords)
			}
		}
	}
}

func TestOneLabelDoesNotAskForOneCluster(t *testing.T) {
	if r := run(t, planted(18, 1, topicWord), func(*Options) {}); len(r.Clusters) != 3 {
		t.Errorf("got %d clusters, want the 3 of as many texts without labels", len(r.Clusters))
	}
}

func TestTextsBeyondTheSampleArePlaced(t *testing.T) {
	if r := run(t, planted(12000, 3, topicWord), func(*Options) {}); r.Scores.MacroF < 0.99 {
		t.Errorf("%+v", r.Scores)
	}
}

func TestEmojiGroupTextsThatShareNoWord(t *testing.T) {
	emoji := strings.Fields("😍 😡 🥰 😭 👍 💔 🎉 👎")
	words := lexicon.FromScores(slices.Clone(emoji), []float32{1, -1, 1, -1, 1, -1, 1, -1})
	docs := planted(200, 2, func(_ int, random *rand.Rand) string { return fmt.Sprint("w", random.IntN(100)) })
	for i := range docs {
		docs[i].Text += emoji[i%len(emoji)]
	}
	with := run(t, docs, func(o *Options) { o.Lexicon = words })
	without := run(t, docs, func(o *Options) { o.Lexicon, o.Weights = words, Weights{0.6, 0.4, 0} })
	if with.Scores.MacroF < 0.99 || without.Scores.MacroF > 0.8 {
		t.Errorf("with emotion %+v, without %+v", with.Scores, without.Scores)
	}
}

func TestFewTexts(t *testing.T) {
	for _, method := range methods {
		for _, c := range []struct {
			texts    []string
			clusters int
			want     []int
		}{
			{nil, 3, []int{}},
			{[]string{"good"}, 0, []int{1}},
			{[]string{"", "..."}, 2, []int{0, 0}},
			{[]string{"So good", "so good.", "so good"}, 3, []int{1, 1, 1}},
			{[]string{"bad tea", " ", "good bed", "good bed"}, 3, []int{2, 0, 1, 1}},
		} {
			if r := run(t, documents(c.texts...), func(o *Options) { o.Method, o.Clusters = method, c.clusters }); !slices.Equal(r.Numbers, c.want) {
				t.Errorf("%s of %q: %v, want %v", method, c.texts, r.Numbers, c.want)
			}
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Run(ctx, documents("a b", "c d"), DefaultOptions()); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestWeights(t *testing.T) {
	docs := documents("tea was good")
	docs[0].Opinions = []graph.Opinion{{Target: graph.Span{{End: 3}}}}
	c, known := newCorpus(docs), []bool{true, true, true}
	// Every IDF is 1. Kind is 2:1:1, and position 2:1:2.
	for _, test := range []struct {
		strengths []float32
		keep      int
		want      []float32
	}{
		{[]float32{0, 0, 0.3}, 3, []float32{0.5*0.5 + 0.3*0.4, 0.5*0.25 + 0.3*0.2, 0.5*0.25 + 0.3*0.4 + 0.2}},
		{[]float32{0, 0, 0}, 3, []float32{0.6*0.5 + 0.4*0.4, 0.6*0.25 + 0.4*0.2, 0.6*0.25 + 0.4*0.4}},
		{[]float32{0, 0, 0}, 1, []float32{1, 0, 0}},
	} {
		got := c.weigh(Weights{0.5, 0.3, 0.2}, test.keep, known, test.strengths)[0].dense(3)
		if !slices.EqualFunc(got, test.want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 }) {
			t.Errorf("got %v, want %v", got, test.want)
		}
	}
}

func randomBags(random *rand.Rand, n, words int) []bag {
	bags := make([]bag, n)
	for i := range bags {
		for _, word := range random.Perm(words)[:1+random.IntN(8)] {
			bags[i] = append(bags[i], entry{int32(word), 0.1 + random.Float32()})
		}
		bags[i].share()
	}
	return bags
}

func TestMoverDistanceByItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	vectors := kernel.NewMatrix(300, 9)
	for i := range vectors.Data {
		vectors.Data[i] = float32(random.NormFloat64())
	}
	bags := randomBags(random, 60, vectors.Rows)
	move := func(from, to bag) (cost float64) {
		for _, a := range from {
			nearest := math.Inf(1)
			for _, b := range to {
				var square float64
				for k, x := range vectors.Row(int(a.word)) {
					square += math.Pow(float64(x-vectors.Row(int(b.word))[k]), 2)
				}
				nearest = min(nearest, math.Sqrt(square))
			}
			cost += float64(a.weight) * nearest
		}
		return cost
	}
	var want []float64
	for _, b := range bags {
		want = append(want, max(move(b, bags[7]), move(bags[7], b)))
	}
	squares := make([]float32, len(bags))
	newMoverSpace(bags, vectors, 45).centre([]int{7})(squares, upTo(len(bags)))
	for i, square := range squares {
		if got := math.Sqrt(float64(square)); math.Abs(got-want[i]) > 2e-3 {
			t.Errorf("bag %d is %v away, want %v", i, got, want[i])
		}
	}
}

func TestTruncatedSVDAgainstTheWholeOne(t *testing.T) {
	const columns, rank = 16, 4
	bags, whole := randomBags(rand.New(rand.NewPCG(7, 8)), 300, columns), mat.NewDense(300, columns, nil)
	for i, b := range bags {
		for _, e := range b {
			whole.Set(i, int(e.word), float64(e.weight))
		}
	}
	var svd mat.SVD
	svd.Factorize(whole, mat.SVDNone)
	got, err := leftSingular(t.Context(), bags, columns, rank, 1)
	if err != nil || got.Cols != rank {
		t.Fatal(got.Cols, err)
	}
	for j, want := range svd.Values(nil)[:rank] {
		var square float64
		for i := range got.Rows {
			square += math.Pow(float64(got.Row(i)[j]), 2)
		}
		if math.Abs(math.Sqrt(square)/want-1) > 0.005 {
			t.Errorf("singular value %d is %v, want %v", j, math.Sqrt(square), want)
		}
	}
}

func BenchmarkRun(b *testing.B) {
	docs := planted(20000, 8, func(label int, random *rand.Rand) string { return fmt.Sprint("t", label, "w", random.IntN(1000)) })
	for _, method := range methods {
		b.Run(string(method), func(b *testing.B) {
			for b.Loop() {
				run(b, docs, func(o *Options) { o.Method = method })
			}
		})
	}
}
