package labelled

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data"
)

func save(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// read returns a file's documents as "text=label+label|…", or its error.
func read(t *testing.T, name, content string, o Options) string {
	t.Helper()
	r, err := NewReader(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	var documents []string
	err = r.Read(t.Context(), save(t, name, content), func(d Document) error {
		documents = append(documents, d.Text+"="+strings.Join(d.Labels, "+"))
		return nil
	})
	if err == nil {
		err = r.CheckClasses()
	}
	if err != nil {
		return err.Error()
	}
	return strings.Join(documents, "|")
}

var numbered = Options{ReadOptions: data.ReadOptions{TextField: "1"}, LabelField: "2"}

func TestRead(t *testing.T) {
	const stars = "5 #### Fine\n\n3 #### So so\n1####Bad\n"
	const praise = `"text":"nice bed","opinions":[{"Polar_expression":[["nice"],["0:4"]],"Polarity":"Positive"}]`
	for _, c := range []struct {
		name, content string
		options       Options
		want          string
	}{
		{"a.txt", stars, Options{}, "Fine=positive|Bad=negative"},
		{"a.txt", stars, numbered, "Fine=positive|Bad=negative"},
		{"a.txt", stars, Options{NeutralStars: true}, "Fine=positive|So so=neutral|Bad=negative"},
		{"a.txt", stars + "Top #### marks", Options{IgnoreLabels: true}, "Fine=|=|So so=|Bad=|Top #### marks="},
		{"a.txt", stars, Options{Exclude: []string{save(t, "test.jsonl", `{"text":"FINE !"}`)}}, "Bad=negative"},
		{
			"a.jsonl", `{"text":"a","label":"Joy"}` + "\n" + `{"text":"b","label":["joy",7,"ＪＯＹ"]}` + "\n" + `{"text":"c","label":null}`,
			Options{}, "a=Joy|b=Joy+7",
		},
		{"a.jsonl", `{"text":"a","label":"x"}` + "\n" + `{"text":"b"}` + "\n" + `{"text":"c","label":"y"}`, Options{}, "a=x|c=y"},
		{"a.jsonl", `{` + praise + `,"rating":1}` + "\n" + `{"text":"b","opinions":[],"rating":5}`, Options{}, "nice bed=negative|b=positive"},
		{"a.jsonl", `{` + praise + "}\n" + `{"text":"b","rating":1}` + "\n{" + praise + `,"rating":1}`, Options{}, "nice=positive|nice=positive"},
		{"a.csv", "text,Star Rating\na,5\n", Options{}, "a=positive"},
		{"a.csv", "Review;Stars\na;4,5\nb;\nc;2.0\n", Options{}, "a=positive|c=negative"},
		{"a.csv", "text,mood,label\na,up,x\n", Options{LabelField: "Mood"}, "a=up"},
		{"a.tsv", "a\t1, 0\nb\t2\n", numbered, "a=1+0|b=2"},
		{"a.tsv", "sentence\tlabel\na\t1\n", numbered, "a=1"},
		{
			"a.csv", "text,label\na,\"0,1\"\nb,2\nc,3\n",
			Options{LabelNames: save(t, "names.txt", "anger\nfear\ncalm\n"), Map: map[string]string{"Anger": "bad", "fear": "bad", "calm": ""}},
			"a=bad|c=3",
		},
		{
			"a.json", `[{"sent_id":"1","text":"Hi","opinions":[]},{"sent_id":"2","text":"A nice bed","opinions":[{"Source":[[],[]],
			"Target":[["bed"],["7:10"]],"Polar_expression":[["nice"],["2:6"]],"Polarity":"Positive"}]}]`,
			Options{}, "nice=positive",
		},
	} {
		if got := read(t, c.name, c.content, c.options); got != c.want {
			t.Errorf("%q gives %q, want %q", c.content, got, c.want)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		name, content string
		options       Options
		want          string
	}{
		{"a.txt", "5 #### a\nfive #### b\n", Options{}, `a.txt: record 2: unreadable rating "five"`},
		{"a.txt", "5 #### a\nb\n", Options{}, `record 2: the line is not "stars #### text"`},
		{"a.txt", "just text\n", Options{}, "a.txt: no labels"},
		{"a.csv", "text,rating\na,9\n", Options{}, `unreadable rating "9"`},
		{"a.csv", "text,mood\na,up\n", Options{}, `"label" or "rating": beside the text there are "mood"`},
		{"a.csv", "text,mood\na,up\n", Options{LabelField: "tone"}, `no field or column "tone"`},
		{"a.jsonl", `{"text":"a","label":{}}`, Options{}, `"label" must be a string`},
		{"a.csv", "text,label\na,up\n", Options{Map: map[string]string{"dwon": "negative"}}, `the class "negative" is empty`},
	} {
		if got := read(t, c.name, c.content, c.options); !strings.Contains(got, c.want) {
			t.Errorf("%q gives %q, want %q", c.content, got, c.want)
		}
	}
}
