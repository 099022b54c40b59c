package issue

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

// parse reads statements such as "-the app|crashes", with "; " between them.
func parse(list string) (statements []Statement) {
	for written := range strings.SplitSeq(list, "; ") {
		target, expression, _ := strings.Cut(written[1:], "|")
		polarity := map[byte]graph.Polarity{'+': graph.Positive, '-': graph.Negative, '=': graph.Neutral}[written[0]]
		statements = append(statements, Statement{Target: target, Expression: expression, Polarity: polarity, Count: 1})
	}
	return statements
}

// checkRows groups all the rows' statements, and wants the rows back. The first is the overall one.
func checkRows(t *testing.T, o Options, rows ...string) {
	t.Helper()
	written := strings.Split(strings.Join(rows, "; "), "; ")
	issues, overall, rest, err := Group(t.Context(), parse(strings.Join(rows, "; ")), o)
	if err != nil || len(rest) > 0 {
		t.Fatal(err, rest)
	}
	for i, issue := range append([]Issue{{Statements: overall}}, issues...) {
		var members []string
		for _, place := range issue.Statements {
			members = append(members, written[place])
		}
		if row := strings.Join(members, "; "); !slices.Contains(rows, row) || (row == rows[0]) != (i == 0) {
			t.Errorf("unwanted row %q: %s", issue.Name, row)
		}
	}
}

// An encoder remembers LaBSE's vectors between calls.
type encoder struct {
	aspect.Embedder
	known map[string][]float32
}

func (e encoder) Embed(ctx context.Context, phrases []string) (vectors [][]float32, err error) {
	unknown := slices.DeleteFunc(slices.Clone(phrases), func(p string) bool { return e.known[p] != nil })
	found, err := e.Embedder.Embed(ctx, unknown)
	for i, vector := range found {
		e.known[unknown[i]] = vector
	}
	for _, phrase := range phrases {
		vectors = append(vectors, e.known[phrase])
	}
	return vectors, err
}

var stabilityAndFees = []aspect.Definition{{Name: "stability", Examples: []string{"crash", "not working"}}, {Name: "fees", Examples: []string{"cost", "service fee"}}}

func checkMatches(t *testing.T, o Options, definitions []aspect.Definition, wanted map[int]string) {
	t.Helper()
	for want, list := range wanted {
		statements := parse(list)
		matches, err := Match(t.Context(), statements, definitions, o)
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range matches {
			if got != want {
				t.Errorf("%v: got %d, want %d", statements[i], got, want)
			}
		}
	}
}

var stabilityOrFees = map[int]string{
	none: "+|Great work; +work|Great; +The service|great; -The service|terrible; -The service|slow; -ads|too many; -|can't log in",
	0:    "-The app|crashes all the time; -l'appli|plante; -the app|closes by itself; -It|is not working",
	1:    "-the service fees|high; -|costs a lot; -|too expensive",
}

func TestWithEncoder(t *testing.T) {
	labse, err := pretrained.LoadEmbedder(t.Context(), pretrained.DefaultEmbedder, models.WithDownloads(models.Downloads{Offline: true}))
	if err != nil {
		t.Skip("needs the sentence encoder in the cache: ", err)
	}
	o := Options{Embedder: encoder{labse, map[string][]float32{}}}
	checkRows(t, o, "+it|great; -the app|terrible; +|отлично; +|很好; +o app|bom; -this|Please fix",
		"-|keeps crashing; -the app|closes by itself; -l'appli|plante",
		"-the app|can't log in; -|unable to sign in",
		"-It|keeps logging me out; -|signed out for no reason; -The app|signs me out every day",
		"-the app|too many ads; -|demasiados anuncios; -It|forces me to watch an ad",
		"-|drains the battery; -My phone|loses half of its charge",
		"-The zipper|broke; -la cremallera|se rompió",
		"-the room|dirty; -la chambre|sale", "-the room|tiny; -房间|太小", "-the room|noisy", "+the room|clean",
		"-the lift|doesn't work", "-the wifi|doesn't work", "-It|doesn't work; -|ne fonctionne pas")
	checkMatches(t, o, stabilityAndFees, stabilityOrFees)
	checkMatches(t, o, stabilityAndFees, map[int]string{none: "+el servicio|excelente", 1: "-las comisiones|muy caras"})
}

func TestBySpelling(t *testing.T) {
	checkRows(t, Options{}, "+it|great; +The app|really good; -|not good; -this hotel|the worst; =|; -|please fix; -|one small problem",
		"-|keeps crashing; -the app|closes by itself; -l'appli|plante; -应用|总是闪退",
		"-the app|can't log in", "-it|logged me out; -|keeps logging me out; -|signs me out", "-my plant|died",
		"-the widget|is gone; -Widgets|gone", "+the widget|gone", "+the staff|great; +Staff|excellent",
		"-It|doesn't work; -the app|not working")
	checkMatches(t, Options{}, stabilityAndFees, stabilityOrFees)
}

func TestQuotedExamplesWin(t *testing.T) {
	definitions := []aspect.Definition{{Name: "room", Examples: []string{"bed"}}, {Name: "staff", Examples: []string{"room service", "hotel"}}, {Name: "hotel"}}
	checkMatches(t, Options{}, definitions, map[int]string{
		0: "-the beds|worse than the staff; +Rooms|great", 1: "-the room service|slow; +the hotel|great", none: "+it|great",
	})
}

func TestNames(t *testing.T) {
	for written, want := range map[string]string{
		"-the app|keeps\n crashing": "keeps crashing", "-The zipper|broke": "zipper: broke", "-l'écran|noir": "écran: noir", "-the price|": "the price",
		"-|" + strings.Repeat("éléphant ", 99): strings.Repeat("éléphant ", 5) + "éléphant…",
	} {
		if got := title(parse(written)[0]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	statements := parse("-it|crashed when my sister opened the calendar; -the game|crashes; -|closes by itself")
	statements[1].Count = 5
	if issues, _, _, _ := Group(t.Context(), statements, Options{}); len(issues) != 1 || issues[0].Name != "crashes" {
		t.Error(issues)
	}
}

func TestNameHasTheWordsThatMostUse(t *testing.T) {
	// No English wording is as common as the French one, but together they are commoner.
	statements := parse("-|trop de pubs; -|too many ads; -|full of ads; -|nothing but ads; -|ads everywhere; -|endless ads; -|video ads; -|loud ads; -|ads pop up; -|long ads")
	statements[0].Count = 4
	if issues, _, _, _ := Group(t.Context(), statements, Options{}); len(issues) != 1 || !strings.Contains(issues[0].Name, "ads") {
		t.Error(issues)
	}
}

func TestStems(t *testing.T) {
	for form, want := range map[string]string{"logs": "log", "logged": "log", "logging": "log", "billed": "bill", "added": "add", "apps": "app"} {
		if got := stem(form); got != want {
			t.Errorf("%s: got %s, want %s", form, got, want)
		}
	}
}

func TestVagueStatementsFollowTheirRecord(t *testing.T) {
	statements := parse("-the widget|gone; -|please fix; -the zipper|torn off; -|keeps crashing; -it|doesn't work")
	for i, record := range []int{1, 1, 2, 2, 2} {
		statements[i].Record = record
	}
	issues, _, _, err := Group(t.Context(), statements, Options{})
	if want := (Issue{"widget: gone", graph.Negative, []int{0, 1}}); err != nil || len(issues) != 4 || !reflect.DeepEqual(issues[0], want) {
		t.Error(issues, err)
	}
}

// A scatterer gives each word a random direction, and counts the phrases that it reads.
type scatterer struct{ width, read int }

func (s *scatterer) Embed(_ context.Context, phrases []string) (vectors [][]float32, _ error) {
	for _, phrase := range phrases {
		v := make([]float32, s.width)
		for word := range strings.FieldsSeq(phrase) {
			random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(word))), 0))
			for i := range v {
				v[i] += random.Float32() - 0.5
			}
		}
		vectors = append(vectors, v)
	}
	s.read += len(phrases)
	return vectors, nil
}

// babble returns complaints of four random words each, some of them far commoner than others.
func babble(n int) (statements []Statement) {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.1, 50, 50000)
	word := func() string { return fmt.Sprintf("%x", crc32.ChecksumIEEE(fmt.Append(nil, zipf.Uint64()))) }
	for i := range n {
		statements = append(statements, Statement{word(), word() + " " + word() + " " + word(), graph.Negative, 1 + random.IntN(3), i/2 + 1})
	}
	return statements
}

func TestRareWordingsOfOneComplaintAreOneIssue(t *testing.T) {
	const others, planted = 3 * maxLinked, 30
	statements := babble(others)
	for i := range planted {
		statements = append(statements, Statement{Target: "fingerprint sensor", Expression: fmt.Sprint("ignores ", i), Polarity: graph.Negative, Count: 1})
	}
	embedder := &scatterer{width: 96}
	issues, overall, rest, err := Group(t.Context(), statements, Options{Embedder: embedder})
	if err != nil {
		t.Fatal(err)
	}
	checkPartition(t, statements, issues, overall, rest)
	if top := issues[0]; len(top.Statements) != planted || top.Statements[0] != others || len(issues) > maxIssues {
		t.Errorf("the first of %d issues is %v", len(issues), top)
	}
	const builtIn = 1000
	if embedder.read > maxPhrases+maxWords+builtIn {
		t.Errorf("embedded %d phrases", embedder.read)
	}
}

// An accented encoder adds one long vector to all that is written in Greek.
type accented struct{ scatterer }

func (a *accented) Embed(ctx context.Context, phrases []string) ([][]float32, error) {
	vectors, err := a.scatterer.Embed(ctx, phrases)
	for i, phrase := range phrases {
		if strings.ContainsAny(phrase, greek) {
			vectors[i][0] += 10
		}
	}
	return vectors, err
}

const greek = "βγδζθκλμνξπρστφχψ"

func TestSharedScriptMakesNoIssue(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(3, 4)), []rune(greek)
	statements := make([]Statement, 600)
	for i := range statements {
		for range 8 {
			statements[i].Expression += string(letters[random.IntN(len(letters))])
		}
	}
	issues, _, _, err := Group(t.Context(), statements, Options{Embedder: &accented{scatterer{width: 256}}})
	if err != nil || len(issues) < len(statements)*9/10 {
		t.Errorf("%d unrelated statements make %d issues (%v)", len(statements), len(issues), err)
	}
}

func checkPartition(t *testing.T, statements []Statement, issues []Issue, overall, rest []int) {
	t.Helper()
	seen := slices.Concat(overall, rest)
	for _, issue := range issues {
		seen = append(seen, issue.Statements...)
		if issue.Name == "" || slices.ContainsFunc(issue.Statements, func(i int) bool { return statements[i].Polarity != issue.Polarity }) {
			t.Errorf("bad issue %v", issue)
		}
	}
	slices.Sort(seen)
	if len(seen) != len(statements) || len(slices.Compact(seen)) != len(statements) {
		t.Errorf("the %d statements are not each in one place", len(statements))
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, _, groupErr := Group(ctx, babble(9), Options{})
	_, matchErr := Match(ctx, babble(9), stabilityAndFees, Options{})
	if !errors.Is(groupErr, context.Canceled) || !errors.Is(matchErr, context.Canceled) {
		t.Error(groupErr, matchErr)
	}
}

func FuzzStatements(f *testing.F) {
	f.Add("the app", "crashes", "房间", "\xff'ai 😍", uint8(1))
	f.Add("", "", "?", "problem", uint8(2))
	f.Fuzz(func(t *testing.T, a, b, c, d string, polarity uint8) {
		statements := []Statement{{a, b, graph.Negative, 1, 1}, {c, d, graph.Polarities[polarity%3], 0, 1}, {a, d, graph.Negative, 2, 0}}
		o := Options{Embedder: &scatterer{width: 8}}
		issues, overall, rest, err := Group(t.Context(), statements, o)
		checkPartition(t, statements, issues, overall, rest)
		matches, matchErr := Match(t.Context(), statements, []aspect.Definition{{Name: c, Examples: []string{d}}}, o)
		if err != nil || matchErr != nil || len(matches) != len(statements) {
			t.Error(matches, err, matchErr)
		}
	})
}

// BenchmarkGroup leaves out the encoder's work, which is bounded. No two statements are alike.
func BenchmarkGroup(b *testing.B) {
	for _, n := range []int{25_000, 100_000, 400_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			statements := babble(n)
			for b.Loop() {
				if _, _, _, err := Group(b.Context(), statements, Options{Embedder: &scatterer{width: 768}}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
