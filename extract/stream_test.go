package extract

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/text"
)

// fakeModel gives an opinion for each "good" or "bad", whose target is the first
// word of its sentence, so a cut in the wrong place changes the result.
type fakeModel struct {
	name   string
	before func(texts []string) error
	texts  atomic.Int64
}

func (m *fakeModel) BatchBytes() int     { return 256 }
func (m *fakeModel) Fingerprint() string { return m.name }

func (m *fakeModel) Predict(ctx context.Context, texts []string) ([][]graph.Opinion, error) {
	m.texts.Add(int64(len(texts)))
	if m.before != nil {
		if err := m.before(texts); err != nil {
			return nil, err
		}
	}
	results := make([][]graph.Opinion, len(texts))
	for i, s := range texts {
		results[i] = fakeOpinions(s)
	}
	return results, ctx.Err()
}

func fakeOpinions(s string) (opinions []graph.Opinion) {
	for sentence := range text.Passages(text.Words(s)) {
		target := graph.Span{{Start: sentence[0].Start, End: sentence[0].End}}
		for _, w := range sentence {
			o := graph.Opinion{Target: target, Expression: graph.Span{{Start: w.Start, End: w.End}}, Confidence: 0.9}
			switch w.Form {
			case "bad":
				o.Polarity, o.Confidence = graph.Negative, 0.6
				fallthrough
			case "good":
				opinions = append(opinions, o)
			}
		}
	}
	return opinions
}

func randomText(r *rand.Rand, words int) string {
	parts := strings.Split(`good|bad|good|room|Mr|café|房间|。|.|.|!|...|"|(|)|,|3|com|n't|😍|:)|:|<br>|<a b="c. D e f g h">|&amp;|`+"\n", "|")
	var b strings.Builder
	for range words {
		b.WriteString(parts[r.IntN(len(parts))])
		if r.IntN(4) > 0 {
			b.WriteByte(' ')
		}
	}
	return b.String()
}

func endless(read *atomic.Int64, s string) iter.Seq2[graph.Document, error] {
	return func(yield func(graph.Document, error) bool) {
		for read.Add(1); yield(graph.Document{Text: s}, nil); read.Add(1) {
		}
	}
}

func TestStreamKeepsOrderWithAnyNumberOfWorkers(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	texts := []string{"", " ", strings.Repeat("x", 5000), strings.Repeat("we walked on and ", 200) + "bad"}
	for range 300 {
		texts = append(texts, randomText(r, 1<<r.IntN(11)))
	}
	texts = append(texts, slices.Repeat([]string{"Tea good"}, 20)...)

	for _, workers := range []int{1, 2, 8} {
		synctest.Test(t, func(t *testing.T) {
			model := &fakeModel{before: func(texts []string) error {
				time.Sleep(time.Duration(len(texts[0])*7919%100) * time.Millisecond) // finish out of order
				return nil
			}}
			n := 0
			for got, err := range New(model, Workers(workers)).Stream(t.Context(), Texts(texts...)) {
				want := graph.Document{ID: fmt.Sprint(n + 1), Text: texts[n], Opinions: fakeOpinions(texts[n])}
				if err != nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("%d workers: got %+v, %v\nwant %+v", workers, got, err, want)
				}
				n++
			}
			if n != len(texts) {
				t.Errorf("%d workers: %d results for %d texts", workers, n, len(texts))
			}
		})
	}
}

func TestWorkIsSpreadOverTheWorkers(t *testing.T) {
	for name, texts := range map[string][]string{
		"many texts":    slices.Repeat([]string{"The bed was good."}, 2000),
		"one long text": {strings.Repeat("The bed was good. ", 2000)},
		"one batch":     slices.Repeat([]string{"The bed was good, and so was the bath."}, 4),
	} {
		synctest.Test(t, func(t *testing.T) {
			model := &fakeModel{before: func(texts []string) error {
				time.Sleep(time.Duration(len(strings.Join(texts, ""))) * time.Second)
				return nil
			}}
			start := time.Now() // the bubble's clock, which only the sleeps move
			for _, err := range New(model, Workers(4)).Stream(t.Context(), Texts(texts...)) {
				if err != nil {
					t.Fatal(err)
				}
			}
			if speedup := float64(len(strings.Join(texts, ""))) / time.Since(start).Seconds(); speedup < 3.6 {
				t.Errorf("%s: 4 workers did the work of %.1f", name, speedup)
			}
		})
	}
}

func TestStreamAnswersBeforeMoreInputComes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		answered := make(chan struct{}, 1)
		requests := func(yield func(graph.Document, error) bool) {
			for i := 0; i < 3 && yield(graph.Document{Text: "good"}, nil); i++ {
				<-answered
			}
		}
		for doc, err := range New(&fakeModel{}).Stream(t.Context(), requests) {
			if err != nil || len(doc.Opinions) != 1 {
				t.Fatalf("got %+v, %v", doc, err)
			}
			answered <- struct{}{}
		}
	})
}

// synctest.Test fails if a goroutine is left behind.
func TestStreamReadsLittleAheadAndStopsWithItsCaller(t *testing.T) {
	for s, most := range map[string]int64{"": 130, "Tea good": 90, strings.Repeat("Tea good. ", 9000): 4} {
		synctest.Test(t, func(t *testing.T) {
			var read atomic.Int64
			for range New(&fakeModel{}, Workers(2)).Stream(t.Context(), endless(&read, s)) {
				synctest.Wait()
				break
			}
			if n := read.Load(); n > most {
				t.Errorf("read %d texts of %d bytes, want at most %d", n, len(s), most)
			}
		})
	}
}

func TestInputErrorsComeInTheirTurn(t *testing.T) {
	docs := func(yield func(graph.Document, error) bool) {
		_ = yield(graph.Document{Text: "a"}, nil) && yield(graph.Document{}, errors.New("bad")) && yield(graph.Document{Text: "b"}, nil)
	}
	var got []string
	for doc, err := range New(&fakeModel{}).Stream(t.Context(), docs) {
		got = append(got, fmt.Sprint(doc.Text, " ", err))
	}
	if want := []string{"a <nil>", " bad", "b <nil>"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestModelErrorEndsTheStream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		broken := errors.New("broken")
		e := New(&fakeModel{before: func([]string) error { return broken }})
		var got []error
		for _, err := range e.Stream(t.Context(), endless(new(atomic.Int64), "good")) {
			got = append(got, err)
		}
		if !slices.Equal(got, []error{broken}) {
			t.Errorf("got %v", got)
		}
		for _, s := range []string{"good", strings.Repeat("Tea good. ", 100)} {
			if _, err := e.Text(t.Context(), s); err != broken {
				t.Errorf("Text of %d bytes: got %v", len(s), err)
			}
		}
	})
}

func TestCancelEndsAStreamWhoseInputIsBlocked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		blocked := func(func(graph.Document, error) bool) { <-t.Context().Done() }
		var got []error
		for _, err := range New(&fakeModel{}).Stream(ctx, blocked) {
			got = append(got, err)
		}
		if !slices.Equal(got, []error{context.Canceled}) {
			t.Errorf("got %v", got)
		}
	})
}

func TestOptions(t *testing.T) {
	const sentence = "Tea: good, bad! "
	for name, test := range map[string]struct {
		option Option
		want   []string
	}{
		"default":      {Workers(0), []string{"Tea good", "Tea bad"}},
		"pretokenized": {Pretokenized(true), []string{"Tea: good,", "Tea: bad!"}},
		"confidence":   {MinConfidence(0.9), []string{"Tea good"}},
	} {
		for _, copies := range []int{1, 100} {
			doc, err := New(&fakeModel{}, test.option).Text(t.Context(), strings.Repeat(sentence, copies))
			var got []string
			for _, o := range doc.Opinions {
				got = append(got, o.Target.Text(doc.Text)+" "+o.Expression.Text(doc.Text))
			}
			if err != nil || !slices.Equal(got, slices.Repeat(test.want, copies)) {
				t.Errorf("%s, %d copies: got %q, %v", name, copies, got, err)
			}
		}
	}
}

type silentModel struct{ fakeModel }

func (*silentModel) BatchBytes() int { return 16 << 10 }
func (*silentModel) Predict(_ context.Context, texts []string) ([][]graph.Opinion, error) {
	return make([][]graph.Opinion, len(texts)), nil
}

// BenchmarkStream measures what the pipeline adds to each record.
func BenchmarkStream(b *testing.B) {
	docs := Texts(slices.Repeat([]string{"We loved the garden, but the breakfast was terrible."}, b.N)...)
	b.ReportAllocs()
	b.ResetTimer()
	for _, err := range New(&silentModel{}).Stream(b.Context(), docs) {
		if err != nil {
			b.Fatal(err)
		}
	}
}
