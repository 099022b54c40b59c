package pretrained_test

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/testcorpus"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

var loaded = map[string]*models.Model{}

// load returns a shipped model, or skips where its encoder is not on disk.
func load(t testing.TB, name string) *models.Model {
	t.Helper()
	if loaded[name] == nil {
		m, err := pretrained.Load(t.Context(), name, models.WithDownloads(models.Downloads{Offline: true}))
		if errors.Is(err, models.ErrOffline) && !slices.Contains(strings.Fields(os.Getenv("SENTIGRAPH_REQUIRE_MODELS")), name) {
			t.Skipf("needs the encoder of %s, which `sentigraph extract --model %[1]s` downloads", name)
		}
		if err != nil {
			t.Fatal(err)
		}
		loaded[name] = m
	}
	return loaded[name]
}

func eachModel(t *testing.T, test func(t *testing.T, m *models.Model)) {
	for _, name := range pretrained.Names() {
		t.Run(name, func(t *testing.T) { test(t, load(t, name)) })
	}
}

func predict(t testing.TB, m *models.Model, texts ...string) [][]graph.Opinion {
	t.Helper()
	opinions, err := m.Predict(t.Context(), texts)
	if err != nil {
		t.Fatal(err)
	}
	return opinions
}

// quote writes opinions as holder/target/expression/polarity, in lower case.
func quote(text string, opinions []graph.Opinion) (quotes []string) {
	for _, o := range opinions {
		quotes = append(quotes, strings.ToLower(fmt.Sprintf("%s/%s/%s/%v", o.Holder.Text(text), o.Target.Text(text), o.Expression.Text(text), o.Polarity)))
	}
	return quotes
}

// says reports whether an opinion has the polarity, and covers the target and the
// expression where they last stand in text.
func says(text string, opinions []graph.Opinion, target, expression string, polarity graph.Polarity) bool {
	at := func(words string) graph.Span {
		start := strings.LastIndex(text, words)
		return graph.Span{{Start: start, End: start + len(words)}}
	}
	return slices.ContainsFunc(opinions, func(o graph.Opinion) bool {
		return o.Polarity == polarity && o.Target.Overlaps(at(target)) && o.Expression.Overlaps(at(expression))
	})
}

func TestFindsPlainOpinions(t *testing.T) {
	eachModel(t, func(t *testing.T, m *models.Model) {
		for _, c := range []struct {
			text, target, expression string
			polarity                 graph.Polarity
		}{
			{"We loved the garden, but the breakfast was terrible.", "garden", "loved", graph.Positive},
			{"We loved the garden, but the breakfast was terrible.", "breakfast", "terrible", graph.Negative},
			{"The staff and the location were excellent.", "staff", "excellent", graph.Positive},
			{"The staff and the location were excellent.", "location", "excellent", graph.Positive},
			{"La habitación estaba muy sucia.", "habitación", "sucia", graph.Negative},
			{"😍😍 Loved the pool", "pool", "Loved", graph.Positive},
			{"Great view\r\nbad wifi", "wifi", "bad", graph.Negative},
			{strings.Repeat("we walked on and ", 200) + "the soup was awful", "soup", "awful", graph.Negative},
			{strings.Repeat("we walked on and ", 49) + "the soup was awful", "soup", "awful", graph.Negative},
			{strings.Repeat("we walked on and ", 49) + "then the soup was awful", "soup", "awful", graph.Negative},
		} {
			if got := predict(t, m, c.text)[0]; !says(c.text, got, c.target, c.expression, c.polarity) {
				t.Errorf("%.60q gives %q, without %s/%s/%v", c.text, quote(c.text, got), c.target, c.expression, c.polarity)
			}
		}
	})
}

func TestReadsFeedbackAndNews(t *testing.T) {
	for _, c := range []struct {
		text, want string // the end of the only opinion's quote
	}{
		{"App keeps crashing", "/app/keeps crashing/negative"},
		{"I can't log in.", "/can't log in/negative"},
		{"The price is high.", "/the price/high/negative"},
		{"The senator criticized the new tax plan.", "the senator/the new tax plan/criticized/negative"},
		{"We would never\nrecommend this hotel.", "recommend/negative"},
		{"<p>The <b>soup</b> wasn&#39;t good</p>", "good/negative"},
		{"Cons:\n- the strap", "/the strap/cons/negative"},
	} {
		if got := quote(c.text, predict(t, load(t, "base"), c.text)[0]); len(got) != 1 || !strings.HasSuffix(got[0], c.want) {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestSpansWithoutSpacesAreWords(t *testing.T) {
	const text = "房间很干净，服务差！"
	got := quote(text, predict(t, load(t, "base"), text)[0])
	if want := []string{"/房间/很干净/positive", "/服务/差/negative"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRepeatedWordsKeepTheirPlaces(t *testing.T) {
	const text = "The tea was cold but the tea room was cosy"
	eachModel(t, func(t *testing.T, m *models.Model) {
		got := predict(t, m, text)[0]
		if len(got) != 2 || !got[0].Target.Overlaps(graph.Span{{Start: 4, End: 7}}) || !got[1].Target.Overlaps(graph.Span{{Start: 25, End: 28}}) {
			t.Errorf("got %v, want an opinion of each tea", got)
		}
	})
}

func TestSpellingDoesNotChangeOpinions(t *testing.T) {
	plain := strings.NewReplacer(" ", "", "’", "'", "e\u0301", "é")
	eachModel(t, func(t *testing.T, m *models.Model) {
		for _, spellings := range [][]string{
			{
				"The room wasn't clean, but the staff's great!", "The room wasn’t clean, but the staff’s great!",
				"THE ROOM WASN'T CLEAN, BUT THE STAFF'S GREAT!", "The room wasn 't clean , but the staff 's great !",
				"the room was n't clean ,but the staff ' s great!",
			},
			{"El café era molt bo", "El cafe\u0301 era molt bo"},
			{"Nice bed", "Nice" + strings.Repeat(" ", 120) + "bed", "Nice\tbed", "Nice\u00a0bed"},
		} {
			var want string
			for i, opinions := range predict(t, m, spellings...) {
				got := plain.Replace(strings.Join(quote(spellings[i], opinions), ";"))
				if i == 0 {
					want = got
				}
				if got == "" || got != want || strings.Contains(got, ",/") {
					t.Errorf("%q gives %q, want %q", spellings[i], got, want)
				}
			}
		}
	})
}

func TestOddTextsGiveSoundSpansWhateverTheirBatch(t *testing.T) {
	texts := []string{
		"", " \n", "…", "房间很干净，服务差！", "İzmir oteli harika", "<s> great <mask> </s>", "=1+1 was great",
		strings.Repeat("a", 300_000), strings.Repeat("good bed bad wifi ", 100), "Nice bed.", "Nice bed.",
	}
	eachModel(t, func(t *testing.T, m *models.Model) {
		for i, opinions := range predict(t, m, texts...) {
			if alone := predict(t, m, texts[i])[0]; !reflect.DeepEqual(alone, opinions) {
				t.Errorf("%.40q gives %v alone and %v in a batch", texts[i], alone, opinions)
			}
			for j, o := range opinions {
				if len(o.Expression) == 0 || o.Confidence <= 0 || o.Confidence > 1 || !utf8.ValidString(quote(texts[i], opinions)[j]) {
					t.Errorf("%.40q gives %+v", texts[i], o)
				}
				if slices.ContainsFunc(opinions[:j], func(earlier graph.Opinion) bool { return earlier.Overlaps(&o) }) {
					t.Errorf("%.40q gives %+v twice", texts[i], o)
				}
			}
		}
	})
}

func TestLongTextKeepsEverySentence(t *testing.T) {
	const sentence, times = "Nice bed. ", 5000
	opinions := predict(t, load(t, "tiny"), strings.Repeat(sentence, times))[0]
	if len(opinions) != times {
		t.Fatalf("got %d opinions, want %d", len(opinions), times)
	}
	if got, want := opinions[times-1].Expression[0].Start, (times-1)*len(sentence); got != want {
		t.Errorf("the last opinion starts at %d, want %d", got, want)
	}
}

func devSet(t testing.TB) (gold []graph.Document, texts []string) {
	gold, err := data.ReadAll(testcorpus.Path(t, "corpora/semeval22/opener_en/dev.json"), data.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for _, doc := range gold {
		texts = append(texts, doc.Text)
	}
	return gold, texts
}

// The floors lie a few points under each model's score, so a change that harms
// saved models fails here.
func TestDevScore(t *testing.T) {
	gold, texts := devSet(t)
	for name, floor := range map[string]float64{"tiny": 0.68, "base": 0.71, "large": 0.73} {
		t.Run(name, func(t *testing.T) {
			m, err := load(t, name).InStyle("opener")
			if err != nil {
				t.Fatal(err)
			}
			predicted := slices.Clone(gold)
			for i, opinions := range predict(t, m, texts...) {
				predicted[i].Opinions = graph.WidenToTokens(texts[i], opinions)
			}
			if report, err := eval.Score(gold, predicted); err != nil || report.SF1 < floor {
				t.Errorf("SF1 is %.3f (%v), want %.2f or more", report.SF1, err, floor)
			}
		})
	}
}

func BenchmarkPredict(b *testing.B) {
	_, texts := devSet(b)
	for _, name := range pretrained.Names() {
		for size, texts := range map[string][]string{"one": {"We loved the garden, but the breakfast was terrible."}, "dev": texts} {
			b.Run(name+"/"+size, func(b *testing.B) {
				m := load(b, name)
				for b.Loop() {
					predict(b, m, texts...)
				}
				b.ReportMetric(float64(b.N*len(texts))/b.Elapsed().Seconds(), "sentences/s")
			})
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, name := range pretrained.Names() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				delete(loaded, name)
				load(b, name)
			}
		})
	}
}
