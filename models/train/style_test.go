package train

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/testencoder"
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

// contraryDocuments are the toys with praise and complaint exchanged, so that only
// the style can tell a model which to give.
func contraryDocuments() []graph.Document {
	docs := toyDocuments()
	for _, doc := range docs {
		for i, o := range doc.Opinions {
			doc.Opinions[i].Polarity = map[graph.Polarity]graph.Polarity{
				graph.Positive: graph.Negative, graph.Negative: graph.Positive, graph.Neutral: graph.Neutral,
			}[o.Polarity]
		}
	}
	return docs
}

func styledJob(t *testing.T, transformer string) Job {
	job, contrary := toyJob(t, transformer, 10), []string{writeDocuments(t, contraryDocuments())}
	job.Recipe.Sets = slices.Insert(job.Recipe.Sets, 0, Set{Style: "contrary", Train: contrary, Dev: contrary, Sample: 8})
	return job
}

func parse(t *testing.T, content []byte, options ...models.Option) *network.Model {
	t.Helper()
	m, err := network.Parse(t.Context(), content, "toy", options...)
	check(t, err)
	return m
}

func checkPolarities(t *testing.T, m *network.Model, docs []graph.Document) {
	t.Helper()
	for _, doc := range docs {
		got, err := m.Predict(t.Context(), []string{doc.Text})
		check(t, err)
		if !slices.EqualFunc(got[0], doc.Opinions, func(a, b graph.Opinion) bool { return a.Polarity == b.Polarity }) {
			t.Errorf("in the style %q, %q gives %v, want %v", m.Style().Name, doc.Text, got[0], doc.Opinions)
		}
	}
}

func TestFollowsTheStyleAskedFor(t *testing.T) {
	for name, transformer := range map[string]string{"n-grams": "", "transformer": testencoder.Folder(t)} {
		t.Run(name, func(t *testing.T) {
			content := run(t, styledJob(t, transformer))
			usual, contrary := parse(t, content), parse(t, content, models.WithStyle("contrary"))
			checkPolarities(t, usual, toyDocuments())
			checkPolarities(t, contrary, contraryDocuments())
			if usual.Style().Name != models.General || usual.Style().Calibration == contrary.Style().Calibration {
				t.Errorf("the styles are %+v, want general by default and a calibration each", usual.Config.Styles)
			}
			if usual.Fingerprint() == contrary.Fingerprint() {
				t.Error("two styles have one fingerprint")
			}
			if _, err := usual.InStyle("norec"); err == nil || !strings.Contains(err.Error(), "contrary, general") {
				t.Errorf("an unknown style gives %v, want the choices", err)
			}
		})
	}
}

func TestANewStyleStartsAsTheGeneralOne(t *testing.T) {
	content := run(t, styledJob(t, ""))
	m := parse(t, content, network.ForTraining(nil, nil), network.AddingStyles("mine"), models.WithStyle("mine"))
	checkPolarities(t, m, toyDocuments())
}

func TestATeacherTeachesInTheSetsStyle(t *testing.T) {
	teacher := parse(t, run(t, styledJob(t, "")))
	for style, want := range map[string]graph.Polarity{"": graph.Negative, "contrary": graph.Positive} {
		example := network.Examples(teacher.Config, graph.Document{Text: "they hate my soup"})[0]
		example.Style = style
		check(t, teacher.Teach([]*network.Example{&example}))
		// The last of the three spans is the expression, and its logits start with the polarities'.
		labels := example.SoftTargets.Relations.Labels
		logits := labels[len(labels)/3*2:][:len(graph.Polarities)]
		if logits[want] != slices.Max(logits) {
			t.Errorf("the style %q teaches %v, want %v", style, logits, want)
		}
	}
}

func TestAModelWithoutStylesTakesTheStandardNames(t *testing.T) {
	m, err := network.Load(t.Context(), stored+"toy.model", models.WithStyle("opener"))
	check(t, err)
	checkKnowsToys(t, m)
	if _, err := m.InStyle("openr"); err == nil {
		t.Error("a misspelt style was taken")
	}
}

func TestGoesOnWithMoreLayers(t *testing.T) {
	job := toyJob(t, testencoder.Folder(t), 5)
	job.Recipe.Model.Encoder.Layers = testencoder.Layers - 1
	job.Init, job.InitName = run(t, job), "shallow"
	job.Recipe.Model.Encoder.Layers, job.Recipe.Model.Passages = testencoder.Layers, true
	m := parse(t, run(t, job))
	if m.Config.Encoder.Layers != testencoder.Layers || !m.Config.Passages {
		t.Errorf("the model is %+v", m.Config)
	}
	checkKnowsToys(t, m)
}

func TestLayoutKeepsEveryOpinionsWords(t *testing.T) {
	quotes := func(examples []*network.Example) (all []string, breaks int) {
		for _, e := range examples {
			for _, o := range e.Opinions {
				for _, f := range slices.Concat(o.Holder, o.Target, o.Expression) {
					for _, w := range e.Words[f.Start:f.End] {
						all = append(all, w.Form)
					}
				}
			}
			for _, w := range e.Words {
				breaks += int(w.Breaks)
			}
		}
		return all, breaks
	}
	var examples []*network.Example
	for _, doc := range slices.Repeat(toyDocuments(), 10) {
		doc.Text += "."
		examples = append(examples, &network.Examples(models.Config{}, doc)[0])
	}
	want, _ := quotes(examples)
	varied := varyLayout(examples, rand.New(rand.NewPCG(1, 2)))
	if got, breaks := quotes(varied); !reflect.DeepEqual(got, want) || breaks == 0 || len(varied) >= len(examples) {
		t.Errorf("%d examples with %d breaks quote %q, want %q", len(varied), breaks, got, want)
	}
	if _, breaks := quotes(examples); breaks > 0 {
		t.Error("the corpus's own examples were changed")
	}
}

func TestAPassageWithAnExcludedSentenceIsNotTaught(t *testing.T) {
	m, err := network.Load(t.Context(), stored+"toy.model")
	check(t, err)
	m.Config.Passages = true
	teacher := teacher{Model: m, excluded: text.Set{}}
	teacher.excluded.Add("Bad wifi.")
	if got := teacher.examples([]string{"nice bed\nbad wifi", "nice bed\ngood wifi"}); len(got) != 1 || got[0].Words[2].Form != "good" {
		t.Errorf("got %v, want only the second passage", got)
	}
}
