package eval

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
)

// review makes a document. An opinion is "holder|target|expression|polarity",
// each span being the first place where its words stand in the text.
func review(id, text string, opinions ...string) graph.Document {
	doc := graph.Document{ID: id, Text: text}
	for _, opinion := range opinions {
		parts := strings.Split(opinion, "|")
		polarity, err := graph.ParsePolarity(parts[3])
		if err != nil {
			panic(err)
		}
		o := graph.Opinion{Polarity: polarity}
		for _, role := range graph.Roles {
			if words := parts[role]; words != "" {
				start := strings.Index(text, words)
				o.SetSpan(role, graph.Span{{Start: start, End: start + len(words)}})
			}
		}
		doc.Opinions = append(doc.Opinions, o)
	}
	return doc
}

func one(text string, opinions ...string) []graph.Document {
	return []graph.Document{review("s", text, opinions...)}
}

func mustScore(t *testing.T, o Options, gold, predicted []graph.Document) Report {
	t.Helper()
	report, err := o.Score(gold, predicted)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantNear(t *testing.T, name string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-6) {
		t.Errorf("%s is %.9f, want %.9f", name, got, want)
	}
}

const stay = "We loved the rooftop pool but the beds were far too hard ."

func TestReport(t *testing.T) {
	r := mustScore(t, Options{},
		one(stay, "We|the rooftop pool|loved|pos", "|beds|far too hard|neg"),
		one(stay, "We|pool|loved|pos", "We|pool|loved|pos", "We|rooftop pool|loved|pos", "|beds|hard|pos"))
	wantNear(t, "precision", r.Precision, 3.0/4)
	wantNear(t, "recall", r.Recall, (1+2.0/3+1)/3/2)
	wantNear(t, "precision without polarity", r.WithoutPolarity.Precision, 1)
	wantNear(t, "recall without polarity", r.WithoutPolarity.Recall, (8.0/9+7.0/9)/2)
	wantNear(t, "holder F1", r.Holder.F1, 1)
	wantNear(t, "target recall", r.Target.Recall, 3.0/4)
	wantNear(t, "expression F1", r.Expression.F1, 2.0/3)
	if want := (Counts{Opinions: 4, Holders: 3, Repeats: 1, NearRepeats: 1}); r.Predicted != want {
		t.Errorf("got %+v, want %+v", r.Predicted, want)
	}
}

func TestIgnoreHolders(t *testing.T) {
	gold, predicted := one(stay, "|pool|loved|pos"), one(stay, "We|pool|loved|pos")
	wantNear(t, "SF1 with holders", mustScore(t, Options{}, gold, predicted).SF1, 0)
	wantNear(t, "SF1 without", mustScore(t, Options{IgnoreHolders: true}, gold, predicted).SF1, 1)
	if len(predicted[0].Opinions[0].Holder) == 0 {
		t.Error("the input lost its holder")
	}
}

func TestIgnoredHoldersMakeNoRepeats(t *testing.T) {
	const text = "Ann and Bo loved the pool and the beds"
	gold := one(text, "|pool|loved|pos")
	r := mustScore(t, Options{IgnoreHolders: true}, gold, one(text, "Ann|pool|loved|pos", "Bo|pool|loved|pos", "Bo|beds|loved|pos"))
	wantNear(t, "precision", r.Precision, 1.0/2)
	if want := (Counts{Opinions: 2}); r.Predicted != want {
		t.Errorf("got %+v, want %+v", r.Predicted, want)
	}
	if r := mustScore(t, Options{IgnoreHolders: true}, gold, one(text, "Bo|pool|loved|pos", "Bo|pool|loved|pos")); r.Predicted.Repeats != 1 {
		t.Errorf("a true repeat was hidden: %+v", r.Predicted)
	}
}

func TestGoldAloneChoosesTokens(t *testing.T) {
	const text = "Great pool."
	for offGrid, want := range []Tokens{SpaceTokens, SpaceTokens, WordTokens} {
		var gold, predicted []graph.Document
		for i := range 50 { // 100 spans
			opinion := "|pool.|Great|pos"
			if i < offGrid {
				opinion = "|pool|Great|pos"
			}
			gold = append(gold, review(fmt.Sprint(i), text, opinion))
			predicted = append(predicted, review(fmt.Sprint(i), text, "|pool|Great|pos"))
		}
		if got := mustScore(t, Options{}, gold, predicted).Tokens; got != want {
			t.Errorf("%d%% off the grid: scored on %s, want %s", offGrid, got, want)
		}
	}
}

func TestScoreOnWords(t *testing.T) {
	for _, c := range []struct {
		text, gold, predicted string
		precision, recall     float64
		offGrid               int
	}{
		{"Loved the pool, not the bar.", "|the pool|Loved|pos", "|pool,|Loved|pos", 2.5 / 3, 2.5 / 3, 0},
		{"The bed was n't clean.", "|bed|was n't clean|neg", "|bed|n't|neg", 1, 2.5 / 3, 1},
		{"房间很干净，服务差！", "|房间|很干净|pos", "|房间|干净|pos", 1, (2 + 2.0/3) / 3, 0},
	} {
		r := mustScore(t, Options{}, one(c.text, c.gold), one(c.text, c.predicted))
		if r.Tokens != WordTokens || r.Predicted.OffGridSpans != c.offGrid {
			t.Errorf("%s: got %+v", c.text, r)
		}
		wantNear(t, c.text+" precision", r.Precision, c.precision)
		wantNear(t, c.text+" recall", r.Recall, c.recall)
	}
}

func TestSpacesAtTheEndAreNoMismatch(t *testing.T) {
	wantNear(t, "SF1", mustScore(t, Options{}, one(stay, "|beds|hard|neg"), one(stay+" \n", "|beds|hard|neg")).SF1, 1)
}

func TestMismatchedDocuments(t *testing.T) {
	docs := func(ids string) (docs []graph.Document) {
		for _, id := range ids {
			docs = append(docs, review(string(id), "Un café fort"))
		}
		return docs
	}
	for _, c := range []struct {
		gold, predicted []graph.Document
		want            string
	}{
		{docs("abc"), docs("acd"), ": 1 missing (b), 1 extra (d)"},
		{docs("abcdefg"), nil, ": 7 missing (a, b, c, d, e, ...)"},
		{docs("ab"), docs("abbb"), "predicted documents need an id each: 1 repeated (b)"},
		{docs("aab"), docs("ab"), "gold documents need an id each: 1 repeated (a)"},
		{docs("s"), one("Un cafè fort"), `1 with another text (s); in s, from offset 6 the gold has "é fort" and the prediction "è fort"`},
		{docs("s"), one("Un cafe\u0301 fort"), "differently (NFC and NFD), which moves the offsets"},
	} {
		if _, err := Score(c.gold, c.predicted); !errors.Is(err, ErrMismatch) || !strings.HasSuffix(err.Error(), c.want) {
			t.Errorf("got %v, want ...%s", err, c.want)
		}
	}
}

// plainSets gives an opinion's roles as the rules word them, token by token.
func plainSets(text string, o graph.Opinion) (sets [3]map[int]bool) {
	for _, role := range graph.Roles {
		sets[role] = map[int]bool{}
		for _, f := range o.Span(role) {
			start, inside := 0, false
			for i, token := range strings.Split(text, " ") {
				if inside = inside || start == f.Start; inside {
					sets[role][i] = true
				}
				inside = inside && start+len(token) != f.End
				start += len(token) + 1
			}
		}
		if len(sets[role]) == 0 && role != graph.Expression {
			sets[role][-1] = true
		}
	}
	return sets
}

// plainPrecision tries every pair of opinions.
func plainPrecision(text string, own, others []graph.Opinion) (mean float64) {
	var otherSets [][3]map[int]bool
	for _, other := range others {
		otherSets = append(otherSets, plainSets(text, other))
	}
	for _, o := range own {
		sets, best, agreed := plainSets(text, o), 0.0, false
		for i, other := range others {
			var shares [3]float64
			for role, set := range sets {
				for token := range set {
					if otherSets[i][role][token] {
						shares[role] += 1 / float64(len(set))
					}
				}
			}
			if !slices.Contains(shares[:], 0) {
				best = max(best, (shares[0]+shares[1]+shares[2])/3)
				agreed = agreed || o.Polarity == other.Polarity
			}
		}
		if agreed {
			mean += best / float64(len(own))
		}
	}
	return mean
}

func TestScoreAgreesWithPlainRules(t *testing.T) {
	const text = "aa bb cc dd ee    gg hh ii jj kk ll mm nn oo pp" // with empty tokens
	random := rand.New(rand.NewPCG(3, 4))
	opinions := func(offGrid bool) (all []graph.Opinion) {
		for range random.IntN(3 * fewOpinions) {
			o := graph.Opinion{Polarity: graph.Polarities[random.IntN(3)]}
			for _, role := range graph.Roles {
				var span graph.Span
				for range random.IntN(2) + int(role/graph.Expression) {
					f := graph.Fragment{Start: 3 * random.IntN(16)}
					f.End = min(len(text), f.Start+2+3*random.IntN(4))
					if offGrid && random.IntN(8) == 0 {
						f.Start += random.IntN(2)
						f.End -= random.IntN(2)
					}
					span = append(span, f)
				}
				span.Sort()
				o.SetSpan(role, span)
			}
			all = append(all, o)
		}
		return all
	}
	for range 200 {
		gold, predicted := opinions(false), opinions(true)
		r := mustScore(t, Options{}, []graph.Document{{Text: text, Opinions: gold}}, []graph.Document{{Text: text, Opinions: predicted}})
		wantNear(t, "precision", r.Precision, plainPrecision(text, predicted, gold))
		wantNear(t, "recall", r.Recall, plainPrecision(text, gold, predicted))
	}
}

// BenchmarkLongDocument should take about ten times as long at ten times the size.
func BenchmarkLongDocument(b *testing.B) {
	for _, shape := range []string{"apart", "one-expression", "repeated"} {
		for _, n := range []int{5_000, 50_000} {
			const sentence = "Nice bed . "
			doc := graph.Document{Text: strings.Repeat(sentence, n)}
			for i := range n {
				expression, target := i*len(sentence), i*len(sentence)
				if shape != "apart" {
					expression = 0
				}
				if shape == "repeated" {
					target = 0
				}
				doc.Opinions = append(doc.Opinions, graph.Opinion{
					Expression: graph.Span{{Start: expression, End: expression + 4}},
					Target:     graph.Span{{Start: target + 5, End: target + 8}},
				})
			}
			b.Run(fmt.Sprint(shape, "/", n), func(b *testing.B) {
				for b.Loop() {
					if r, err := Score([]graph.Document{doc}, []graph.Document{doc}); err != nil || r.SF1 != 1 {
						b.Fatal(r, err)
					}
				}
			})
		}
	}
}
