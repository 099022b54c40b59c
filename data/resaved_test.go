package data

import (
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/sentigraph/sentigraph/graph"
)

// These tests change a file as an editor or another program does, and leave its offsets.

func resavedDoc(form norm.Form) graph.Document {
	text := form.String("Crème brûlée,\nthé 😍 très élégant, 한글 so nice")
	at := func(words string) graph.Fragment {
		words = form.String(words)
		start := strings.Index(text, words)
		return graph.Fragment{Start: start, End: start + len(words)}
	}
	return graph.Document{ID: "a", Text: text, Opinions: []graph.Opinion{
		{Target: graph.Span{at("thé")}, Expression: graph.Span{at("très"), at("nice")}},
	}}
}

func wantResaved(t *testing.T, name string, docs []graph.Document, err error) {
	t.Helper()
	if got := norm.NFC.String(sketch(docs)); err != nil || !strings.HasSuffix(got, "|/thé/très+nice/Positive") {
		t.Errorf("%s: got %q, %v", name, got, err)
	}
}

func failOnProblem(t *testing.T) ReadOptions {
	return ReadOptions{OnProblem: func(p Problem) { t.Error(p) }}
}

func TestSpansSurviveAnotherNormalForm(t *testing.T) {
	for written, saved := range map[norm.Form]norm.Form{norm.NFC: norm.NFD, norm.NFD: norm.NFC} {
		for _, f := range []Format{CSV, JSONL, LabelStudio} {
			o := failOnProblem(t)
			o.Format = f
			docs := mustRead(t, "", saved.String(mustWrite(t, f, []graph.Document{resavedDoc(written)})), o)
			wantResaved(t, string(f), docs, nil)
		}
	}
}

func TestTypedWordsAreFoundInEitherNormalForm(t *testing.T) {
	for text, typed := range map[norm.Form]norm.Form{norm.NFC: norm.NFD, norm.NFD: norm.NFC} {
		table := "text,target,expression,polarity\n\"" + resavedDoc(text).Text + typed.String("\",thé,très .. nice,pos\n")
		wantResaved(t, "typed", mustRead(t, "a.csv", table, failOnProblem(t)), nil)
	}
}

func TestBratSurvivesAnEditor(t *testing.T) {
	const annotations = "T1\tPositive 20 24;40 44\ttrès nice\nT2\tTarget 14 17\tthé\nE1\tPositive:T1 Target:T2\n"
	text := resavedDoc(norm.NFC).Text
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	for name, files := range map[string][2]string{
		"CRLF":            {crlf, annotations},
		"a mark":          {"\ufeff" + text, annotations},
		"a mark and CRLF": {"\ufeff" + crlf, annotations},
		"NFD text":        {norm.NFD.String(text), annotations},
		"NFD throughout":  {norm.NFD.String(text), norm.NFD.String(annotations)},
	} {
		o, said := failOnProblem(t), ""
		o.OnNote = func(_, counts string) { said = counts }
		docs, err := ReadAll(makeFolder(t, map[string]string{"a.txt": files[0], "a.ann": files[1]}), o)
		if wantResaved(t, name, docs, err); !strings.Contains(said, "spans moved") {
			t.Errorf("%s: the note is %q", name, said)
		}
	}
}

func TestOffsetsOfABrowserAreConverted(t *testing.T) {
	const record = `{"text":"😍😍 Loved the pool","opinions":[{"Target":[["pool"],["15:19"]],"Polar_expression":[["Loved"],["5:10"]],"Polarity":"pos"}]}`
	if got := sketch(mustRead(t, "", record, failOnProblem(t))); got != "1|😍😍 Loved the pool|/pool/Loved/Positive" {
		t.Errorf("got %q", got)
	}
}
