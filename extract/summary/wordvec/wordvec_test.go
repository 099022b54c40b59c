package wordvec

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

func TestHuffmanPaths(t *testing.T) {
	// The example of Cormen et al., section 16.3, and a word that never occurs.
	var lengths []int
	codes := map[string]bool{}
	for _, path := range huffmanPaths([]int{45, 13, 12, 0, 16, 9, 5}, rand.New(rand.NewPCG(1, 2))) {
		code := ""
		for _, s := range path {
			code += string(rune('0' + int(s.turn)))
		}
		lengths, codes[code] = append(lengths, len(path)), true
	}
	if want := []int{1, 3, 3, 0, 3, 4, 4}; !slices.Equal(lengths, want) || len(codes) != len(want) {
		t.Errorf("lengths %v, want %v; codes %v", lengths, want, codes)
	}
}

func TestStepFollowsTheGradient(t *testing.T) {
	const width, rate, own = 7, 0.01, 1
	random := rand.New(rand.NewPCG(1, 2))
	trainer := newTrainer(SkipGram{Width: width}, []int{5, 3, 2, 1}, 11, random)
	window, path, l := kernel.NewMatrix(4, width), trainer.paths[3], trainer.lanes[0]
	parameters := [][]float32{window.Data, trainer.nodes.Data}
	for _, values := range parameters {
		for i := range values {
			values[i] = float32(random.NormFloat64() / 2)
		}
	}
	likelihood := func() (sum float64) {
		for _, i := range []int{0, 2, 3} {
			for _, s := range path {
				var score float64
				for k, x := range window.Row(i) {
					score += float64(x) * float64(trainer.nodes.Row(int(s.node))[k])
				}
				sum -= math.Log1p(math.Exp(score * float64(2*s.turn-1)))
			}
		}
		return sum
	}
	var want []float64
	for _, values := range parameters {
		for i, x := range values {
			const h = 1e-3
			before := likelihood()
			values[i] += h
			want, values[i] = append(want, float64(x)+rate*(likelihood()-before)/h), x
		}
	}
	l.predict(path, window, own, rate)
	l.nodes.finish()
	trainer.nodes.merge(1)
	for i, got := range slices.Concat(parameters...) {
		if math.Abs(float64(got)-want[i]) > 2e-5 {
			t.Errorf("parameter %d is %v, want %v", i, got, want[i])
		}
	}
}

// planted returns sentences that each keep to one topic. A word's is its number modulo topics.
func planted(sentences, topics, wordsPerTopic int) (corpus [][]int32) {
	random := rand.New(rand.NewPCG(3, 4))
	zipf := rand.NewZipf(random, 1.1, 2, uint64(wordsPerTopic-1))
	for i := range sentences {
		sentence := make([]int32, 5+random.IntN(25))
		for j := range sentence {
			sentence[j] = int32(int(zipf.Uint64())*topics + i%topics)
		}
		corpus = append(corpus, sentence)
	}
	return corpus
}

func TestTrainFindsPlantedTopicsOnAnyNumberOfCores(t *testing.T) {
	const topics, words = 4, 4 * 25
	s, corpus := DefaultSkipGram(), planted(1200, topics, words/topics)
	s.Width = 24
	vectors, err := s.Train(t.Context(), corpus, words+1)
	if err != nil || vectors[words] != nil {
		t.Fatal(err, vectors[words])
	}
	for word, v := range vectors[:words] {
		nearest, best := 0, math.Inf(-1)
		for other, u := range vectors[:words] {
			if cosine := float64(kernel.Dot(u, v)) / math.Sqrt(float64(kernel.Dot(u, u))); other != word && cosine > best {
				nearest, best = other, cosine
			}
		}
		if nearest%topics != word%topics {
			t.Errorf("word %d is nearest to %d", word, nearest)
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if again, _ := s.Train(t.Context(), corpus, words+1); !reflect.DeepEqual(again, vectors) {
		t.Error("one core gives other vectors")
	}
}

func TestTrainOnNextToNothing(t *testing.T) {
	s := DefaultSkipGram()
	s.Sample, s.Epochs = 1, 1
	for _, corpus := range [][][]int32{nil, {{}}, {{0}}, {{0, 0, 0}}, {slices.Repeat([]int32{0, 1}, chunkWords+1)}} {
		vectors, err := s.Train(t.Context(), corpus, 2)
		if all := slices.Concat(vectors...); err != nil || len(vectors) != 2 || !(kernel.Dot(all, all) < 1e6) {
			t.Errorf("%d sentences: %v, %v", len(corpus), vectors, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Train(ctx, [][]int32{{0, 1}}, 2); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func binaryEntry(word string, values ...float32) string {
	raw, _ := binary.Append([]byte(word+" "), binary.LittleEndian, values)
	return string(raw)
}

func TestRead(t *testing.T) {
	cat, cafe := binaryEntry("Cat", 1, -0.5), binaryEntry("café", 2, 3)
	for _, c := range []struct {
		content  string
		isBinary bool
		err      string
	}{
		{content: "3 2\nCat 1 -0.5\ncafé 2 3 \ncat 9 9\n"},
		{content: "cat\t1\t-5e-1\r\n\r\nnew york 4 4\r\ncafe\u0301 2 3"},
		{content: "2 2\n" + cat + "\n" + cafe + "\n", isBinary: true},
		{content: "2 2\n" + cat + cafe, isBinary: true},
		{content: "2 2\n" + cat + cafe[:9], isBinary: true, err: "word 2: unexpected EOF"},
		{content: cat, isBinary: true, err: "starts with a line"},
		{content: "2 2\n" + cat, err: "needs .bin"},
		{content: "3 2\ncat 1 2\n", err: "ends after 1 of its 3 words"},
		{content: "cat 1 2\ndog 1\n", err: `word 2: "dog" has 1 numbers, and needs 2`},
		{content: "cat 1 0,5\n", err: `value 2 of "cat" is not a number`},
		{content: "cat NaN 1\n", err: "not a number"},
		{content: "1 99999999\n", err: "the limit"},
		{content: "\n", err: "no vectors"},
	} {
		got, err := read(t.Context(), strings.NewReader(c.content), c.isBinary, []string{"café", "dog", "cat"})
		if c.err == "" && !reflect.DeepEqual(got, [][]float32{{2, 3}, nil, {1, -0.5}}) || c.err != "" && (err == nil || !strings.Contains(err.Error(), c.err)) {
			t.Errorf("%q: %v, %v", c.content, got, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("2 2\na 1 2\nb 3 4\n"), false)
	f.Add([]byte("1 1\n"+binaryEntry("a", 1)), true)
	f.Fuzz(func(t *testing.T, content []byte, isBinary bool) {
		v, err := read(t.Context(), bytes.NewReader(content), isBinary, []string{"a", "b"})
		if err == nil && v[0] != nil && v[1] != nil && len(v[0]) != len(v[1]) {
			t.Errorf("widths differ: %v", v)
		}
	})
}

func BenchmarkTrain(b *testing.B) {
	corpus, s := planted(20000, 10, 2000), DefaultSkipGram()
	s.Epochs = 1
	for b.Loop() {
		if _, err := s.Train(b.Context(), corpus, 20000); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N*len(slices.Concat(corpus...)))/b.Elapsed().Seconds(), "words/s")
}
