package lexicon

import (
	"bytes"
	"encoding/csv"
	"math"
	"slices"
	"strings"
	"testing"
)

func mustRead(t *testing.T, content string) *Lexicon {
	t.Helper()
	l, err := Read(strings.NewReader(content), "lexicon")
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func written(t *testing.T, l *Lexicon) string {
	t.Helper()
	var b strings.Builder
	if err := l.Write(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestNegation(t *testing.T) {
	for document, want := range map[string]string{
		"It wasn’t very Clean, but fine":   "very clean",
		"was n't clean . fine":             "clean",
		"not well-made :( sad":             "well made",
		"I dont like it":                   "like it",
		"No era nada limpio. Bien":         "era limpio",
		"una habitación sin ruido":         "ruido",
		"Han gjør sin beste rolle":         "",
		"Filmen er ikke god, men lang":     "god",
		"una habitació sense l'aire":       "l aire",
		"a real sense of style":            "",
		"Gela ez zen garbia":               "zen garbia",
		"Ni oso pozik nago":                "",
		"ce n'est pas bon":                 "bon",
		"l'hôtel dont je parle":            "",
		"non-stop fun":                     "",
		"Pokój nie był czysty":             "",
		"Номер НЕ чистый":                  "чистый",
		"房间不干净，服务好":                        "干 净",
		"not " + strings.Repeat("A", 1000): strings.Repeat("a", 1000),
	} {
		var negated []string
		for _, term := range TermsOf(document) {
			if word, ok := strings.CutPrefix(term, NegationPrefix); ok {
				negated = append(negated, word)
			}
		}
		if got := strings.Join(negated, " "); got != want {
			t.Errorf("%q negates %q, want %q", document, got, want)
		}
	}
}

// In small, the class values less the background have a mean square of 1/16.
const small = `# bias: 0 0.125
word	negative	positive	background
good	0.25	0.75	0.5
NOT_good	0.75	0.25	0.5
bad	0.75	0.25	0.5
`

func TestFeatures(t *testing.T) {
	l := mustRead(t, small)
	words := TermsOf("GOOD not bad good")
	got := slices.Repeat([]float32{9}, len(words)*l.FeatureWidth())
	l.Features(got, words)
	want := []float32{
		-1, 1, 1, 1, -1, 1, -1, 1, 1, -0.25, 0.25, 1.25, 0,
		0, 0, 0, 0, 0, 0, 0, 0, 0, -0.25, 0.25, 1.25, 0,
		1, -1, 1, -0.5, 0.5, 0.5, -0.5, 0.5, 0.5, -0.25, 0.25, 1.25, 1,
		-1, 1, 1, 1, -1, 1, 1, -1, 1, -0.25, 0.25, 1.25, 1,
	}
	if !slices.Equal(got, want) {
		t.Errorf("features\n%v, want\n%v", got, want)
	}
	if n := testing.AllocsPerRun(10, func() { l.Features(got, words) }); n > 0 {
		t.Errorf("%g allocations", n)
	}
	l.Features(nil, nil)
	if got, want := l.Summary("GOOD not bad good"), []float32{-0.25, 0.25, 1.25, 1, 1, 1, -1, -1, 0}; !slices.Equal(got, want) {
		t.Errorf("summary %v, want %v", got, want)
	}
}

func TestClassify(t *testing.T) {
	l := mustRead(t, small)
	if got, want := l.Scores("Not good, not bad"), []float64{0.125, 0}; !slices.Equal(got, want) {
		t.Errorf("scores %v, want %v", got, want)
	}
	list := mustRead(t, "fine\t1\ntoo fine\t-3\n")
	for document, want := range map[string]string{"Fine!": Positive, "not fine": Negative, "Too fine": Negative, "unknown": ""} {
		if got := list.Classify(document).Label; got != want {
			t.Errorf("%q is %q, want %q", document, got, want)
		}
	}
}

func TestTop(t *testing.T) {
	if got := mustRead(t, "ok 1\nbad -2\nsuperb 3\nfine 1\n").Top(1, 9); !slices.Equal(got, []string{"superb", "ok", "fine"}) {
		t.Errorf("top words %v", got)
	}
}

func TestOutsideLists(t *testing.T) {
	for _, content := range []string{
		"good\t1.5\t0.9\t[1, 2]\n:\"(\t-2\t0.5\t[1]\n",
		"\ufeffWord,Score\r\nGood,1.5\r\n\r\n\":\"\"(\",-2\r\n",
		"# a comment\ngood; 1.5\n:\"(; -2",
		"word;score;\rgood;1.5;\r;;\r:\"(;-2;\r",
		"good 1\nGOOD 2\n:\"( -2\n",
	} {
		l := mustRead(t, content)
		if good, sad := l.Row("good"), l.Row(`:"(`); !slices.Equal(good, []float32{0, 1.5, 0}) || !slices.Equal(sad, []float32{2, 0, 0}) {
			t.Errorf("%q gives %v and %v", content, good, sad)
		}
	}
}

func TestReadErrors(t *testing.T) {
	for content, want := range map[string]string{
		"":                                 "lexicon: the lexicon has no words",
		"# sentigraph lexicon 99\n":        "lexicon:1: lexicon format 99",
		small + "cut\t0.5":                 "lexicon:6: 2 columns, but the header has 4",
		"good\t1\nbad\tNaN\n":              `lexicon:2: the value "NaN" of "bad" is not a number`,
		"good\nbad\n":                      `lexicon:1: "good" is not a word and its score`,
		"caf\xe9\t1\n":                     "lexicon:1: not UTF-8",
		"word\tjoy\tbackground\nx\t1\t1\n": "lexicon:1: the header needs two classes",
		"word\tjoy\tfear\nx\t1\t0\n":       `lexicon:1: the header names several columns`,
		"# bias: 1\n" + small:              "the bias has 3 numbers for 2 classes",
		"text,rating\nA fine bed,5\n":      "lexicon: most of its entries have over two words",
		"good\t1,5\nbad\t-2\n":             `lexicon:1: the value "1,5"`,
	} {
		if _, err := Read(strings.NewReader(content), "lexicon"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", content, err, want)
		}
	}
}

func TestCSVLibrariesReadTheFile(t *testing.T) {
	terms := []string{`"`, "#", `a"b`, "'", ",", "two words"}
	reader := csv.NewReader(strings.NewReader(written(t, FromScores(slices.Clone(terms), make([]float32, len(terms)), "note"))))
	reader.Comma, reader.Comment = '\t', '#'
	rows, err := reader.ReadAll()
	if err != nil || len(rows) != len(terms)+1 {
		t.Fatal(rows, err)
	}
	for i, term := range terms {
		if rows[i+1][0] != term {
			t.Errorf("%q came back as %q", term, rows[i+1][0])
		}
	}
}

func TestShipped(t *testing.T) {
	l, content := shipped(t)
	if !bytes.Equal([]byte(written(t, l)), content) {
		t.Error("the file changes when it is read and written")
	}
	polarity := func(term string) float64 { row := l.Row(term); return float64(row[1] - row[0]) }
	for _, pair := range [][2]string{{"good", "NOT_good"}, {"excelente", "malo"}, {"bra", "dårlig"}} {
		if polarity(pair[0]) < 0.1 || polarity(pair[1]) > -0.1 {
			t.Errorf("%v have polarities %.2f and %.2f", pair, polarity(pair[0]), polarity(pair[1]))
		}
	}
	for _, article := range []string{"the", "el", "det"} {
		if math.Abs(polarity(article)) > 0.1 {
			t.Errorf("%q has polarity %.2f: its language passes for a valence", article, polarity(article))
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(small)
	f.Add("#,2\nNOT_˜,3")
	f.Add("# note\nword,score\n\"a\"\"\",1\n#,2\nNOT_É,3\n")
	f.Fuzz(func(t *testing.T, content string) {
		l, err := Read(strings.NewReader(content), "lexicon")
		if err != nil {
			return
		}
		again := mustRead(t, written(t, l))
		if !slices.Equal(l.terms, again.terms) || !slices.Equal(l.features, again.features) || !slices.Equal(l.bias, again.bias) {
			t.Errorf("%q changes from %v to %v", content, l, again)
		}
	})
}
