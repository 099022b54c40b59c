package train

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/testencoder"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// toyDocuments have every shape of opinion: a holder, two targets, an expression
// in two fragments, no target, and none at all.
func toyDocuments() (docs []graph.Document) {
	for _, thing := range []string{"bed", "pool", "soup", "view"} {
		add := func(text string, opinions ...[5]string) {
			doc := graph.Document{ID: fmt.Sprint(len(docs)), Text: text}
			for _, parts := range opinions {
				var o graph.Opinion
				for _, role := range graph.Roles {
					var span graph.Span
					for word := range strings.FieldsSeq(parts[role]) {
						span = append(span, graph.Fragment{Start: strings.Index(text, word), End: strings.Index(text, word) + len(word)})
					}
					o.SetSpan(role, span)
				}
				o.Polarity, _ = graph.ParsePolarity(parts[3])
				o.Intensity, _ = graph.ParseIntensity(parts[4])
				doc.Opinions = append(doc.Opinions, o)
			}
			docs = append(docs, doc)
		}
		add("they hate my "+thing, [5]string{"they", thing, "hate", "neg", "strong"})
		add(thing+" and gym are fine", [5]string{"", thing, "fine", "pos"}, [5]string{"", "gym", "fine", "pos"})
		add("never was the "+thing+" warm", [5]string{"", thing, "never warm", "neg"})
		add("okay , so "+thing, [5]string{"", "", "okay", "neu", "slight"})
		add("it has a " + thing)
	}
	return docs
}

func writeDocuments(t *testing.T, docs []graph.Document) string {
	path := filepath.Join(t.TempDir(), "toy.json")
	_, err := data.WriteFile(path, data.SemEval, func(yield func(graph.Document, error) bool) {
		for _, doc := range docs {
			if !yield(doc, nil) {
				return
			}
		}
	})
	check(t, err)
	return path
}

func toyJob(t *testing.T, transformer string, epochs int) Job {
	config, files := DefaultModel(transformer), []string{writeDocuments(t, toyDocuments())}
	config.Hidden, config.Layers, config.Dropout, config.Encoder.Dropout = 24, 1, 0.05, 0.05
	config.Encoder.Buckets, config.Encoder.Width = 512, 16
	return Job{
		Recipe: Recipe{Epochs: epochs, Batch: 4, Rate: 0.02, Model: config, Sets: []Set{{Train: files, Dev: files, Sample: 8}}},
		Output: filepath.Join(t.TempDir(), "toy.model"), Workers: 2,
	}
}

func run(t *testing.T, job Job) []byte {
	t.Helper()
	_, err := job.Run(t.Context())
	check(t, err)
	content, err := os.ReadFile(job.Output)
	check(t, err)
	return content
}

func checkKnowsToys(t *testing.T, m Predictor) {
	t.Helper()
	for _, doc := range toyDocuments() {
		got, err := m.Predict(t.Context(), []string{doc.Text})
		check(t, err)
		for i := range got[0] {
			got[0][i].Confidence = 0
		}
		if !reflect.DeepEqual(got[0], doc.Opinions) {
			t.Errorf("%q gives %v, want %v", doc.Text, got[0], doc.Opinions)
		}
	}
}

func TestLearnsEveryShapeOfOpinion(t *testing.T) {
	for name, transformer := range map[string]string{"ngrams": "", "transformer": testencoder.Folder(t)} {
		t.Run(name, func(t *testing.T) {
			m, err := network.Parse(t.Context(), run(t, toyJob(t, transformer, 5)), name)
			check(t, err)
			checkKnowsToys(t, m)
		})
	}
}

func TestResumedRunEqualsUnbrokenRun(t *testing.T) {
	job := toyJob(t, "", 3)
	want := run(t, job)

	job.Output, job.Resume = filepath.Join(t.TempDir(), "again.model"), true
	stopAfterAnEpoch(t, job)
	var epochs []int
	job.OnEpoch = func(e Epoch) { epochs = append(epochs, e.Number) }
	if _, err := os.Stat(job.Output); err == nil {
		t.Error("a stopped run wrote its output")
	}
	changed := job
	changed.Recipe.Seed++
	if _, err := changed.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("resuming with another seed returns %v", err)
	}
	if !bytes.Equal(run(t, job), want) || !reflect.DeepEqual(epochs, []int{2, 3}) {
		t.Errorf("the resumed run, of epochs %v, gives another model", epochs)
	}
	if bytes.Equal(run(t, changed), want) {
		t.Error("another seed gives the same model")
	}
}

func TestEachEpochsProgressStartsFromZero(t *testing.T) {
	job, starts := toyJob(t, "", 2), []int{}
	job.OnStep = func(epoch, done, _ int) {
		if epoch > len(starts) {
			starts = append(starts, done)
		}
	}
	run(t, job)
	if !reflect.DeepEqual(starts, []int{0, 0}) {
		t.Errorf("the epochs' counts start from %v", starts)
	}
}

func TestFreshStartKeepsEarlierCheckpoints(t *testing.T) {
	job, earlier := toyJob(t, "", 1), []string{"first", "second"}
	for _, content := range earlier {
		check(t, os.WriteFile(job.CheckpointPath(), []byte(content), 0o666))
		run(t, job)
	}
	for i, want := range earlier {
		if got, err := os.ReadFile(fmt.Sprint(job.CheckpointPath(), ".", i+1)); string(got) != want {
			t.Errorf("checkpoint %d has %q (%v), want %q", i+1, got, err, want)
		}
	}
}

func TestRecipeFindsAnEncoderBesideIt(t *testing.T) {
	encoder := testencoder.Folder(t)
	path := filepath.Join(filepath.Dir(encoder), "recipe.toml")
	for name, want := range map[string]string{filepath.Base(encoder): encoder, "some/hub-name": "some/hub-name"} {
		check(t, os.WriteFile(path, fmt.Appendf(nil, "model.encoder.name = %q", name), 0o666))
		recipe, err := ReadRecipe(path, "")
		check(t, err)
		if got := recipe.Model.Encoder.Name; got != want {
			t.Errorf("%s is read as %s, want %s", name, got, want)
		}
	}
}

func TestASetWithoutANameIsKnownByItsFile(t *testing.T) {
	err := Recipe{Sets: []Set{{Train: []string{"a.json"}, Sample: -1}}}.Check()
	if err == nil || !strings.Contains(err.Error(), "of a.json must be") {
		t.Errorf("got %v", err)
	}
}

func TestInitKeepsWhatWasLearned(t *testing.T) {
	job := toyJob(t, "", 4)
	job.Init, job.Recipe.Model = run(t, job), nil
	job.Recipe.Epochs, job.Recipe.Rate, job.Recipe.Sets[0].Dev = 1, 3, nil // a rate that ruins the model
	m, err := network.Parse(t.Context(), run(t, job), "adapted")
	check(t, err)
	if len(m.History) != 2 || m.History[1].Epoch != 0 || m.History[1].DevSF1 != 1 {
		t.Errorf("got the history %+v, want a second run that keeps its perfect start", m.History)
	}
}

func TestSetsWithoutHoldersAreMaskedOnlyBesideSetsWithThem(t *testing.T) {
	with := Set{Train: []string{writeDocuments(t, toyDocuments())}}
	without := Set{Train: []string{writeDocuments(t, toyDocuments()[1:3])}}
	for _, sets := range [][]Set{{without}, {without, with}} {
		c, err := readCorpus(Recipe{Sets: sets}, models.Config{}, func(string) {})
		check(t, err)
		for i, set := range c.sets {
			if got, want := set.examples[0].HoldersUnknown, i == 0 && len(sets) == 2; got != want {
				t.Errorf("set %d of %d: holders unknown is %t", i+1, len(sets), got)
			}
		}
	}
}

func TestDamagedModelsAreNamed(t *testing.T) {
	whole := network.AsVersion1(run(t, toyJob(t, "", 1))) // a checksum would find them all first
	replace := func(old, replacement string) []byte { return bytes.Replace(whole, []byte(old), []byte(replacement), 1) }
	for want, content := range map[string][]byte{
		"cut short":                            whole[:len(whole)/2],
		"not a safetensors file":               nil,
		"tensor tagger.scores.bias is missing": replace("tagger.scores.bias", "tagger.scores.lost"),
		"format version 9,":                    replace(`"sentigraph_format":"1"`, `"sentigraph_format":"9"`),
		"not made by sentigraph train":         replace("sentigraph_format", "some_other_format"),
		"a later sentigraph":                   replace(`\"hidden\":24`, `\"future\":24`),
		"has shape":                            replace(`\"hidden\":24`, `\"hidden\":23`),
		"hidden size must be":                  replace(`\"hidden\":24`, `\"hidden\":-1`),
	} {
		_, err := network.Parse(t.Context(), content, "my.model")
		if err == nil || !strings.HasPrefix(err.Error(), "model my.model: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
