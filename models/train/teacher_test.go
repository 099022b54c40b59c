package train

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/sketch"
	"github.com/sentigraph/sentigraph/internal/testencoder"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

func writeLines(t *testing.T, lines ...string) []string {
	path := filepath.Join(t.TempDir(), "texts.txt")
	check(t, os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o666))
	return []string{path}
}

// studentJob has labels for one sentence, and the toys' texts for a teacher that knows them.
func studentJob(t *testing.T, epochs int) Job {
	t.Setenv("SENTIGRAPH_CACHE", t.TempDir())
	var texts []string
	for _, doc := range toyDocuments() {
		texts = append(texts, "5 #### "+doc.Text)
	}
	dev := toyDocuments()[:1]
	dev[0].Text += " too"
	job := toyJob(t, "", epochs)
	job.Teacher, job.Recipe.Teacher, job.Recipe.Seed = run(t, toyJob(t, "", 5)), "toy", 1
	job.Recipe.Sets = []Set{
		{Train: []string{writeDocuments(t, toyDocuments()[:1])}, Dev: []string{writeDocuments(t, dev)}},
		{Unlabelled: writeLines(t, texts...), Sample: 8},
	}
	return job
}

func TestStudentLearnsEveryShapeOfOpinionFromItsTeacher(t *testing.T) {
	job := studentJob(t, 6)
	var last []byte // one dev sentence cannot choose an epoch
	job.OnEpoch = func(Epoch) { last, _ = os.ReadFile(job.CheckpointPath()) }
	run(t, job)
	m, err := network.Parse(t.Context(), last, "student")
	check(t, err)
	checkKnowsToys(t, m)
	var uses []string
	for _, source := range m.History[0].Sources {
		uses = append(uses, fmt.Sprint(source.Use, " ", source.ModelLabelled))
	}
	if want := []string{"train false", "dev false", "train true", "dev true", "unlabelled true"}; !slices.Equal(uses, want) {
		t.Errorf("the student's sources are %q, want its own, its teacher's and the texts: %q", uses, want)
	}
}

func TestStudentNeedsLabelsOnlyToChooseItsEpoch(t *testing.T) {
	job := studentJob(t, 5)
	job.Recipe.Sets[0].Train = nil
	if record, err := job.Run(t.Context()); err != nil || record.DevSF1 < 0.5 {
		t.Errorf("with only a dev file, got an SF1 of %v (%v)", record.DevSF1, err)
	}
	job.Recipe.Sets = job.Recipe.Sets[1:]
	if _, err := job.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "as a train or a dev file") {
		t.Errorf("with no labels, got %v", err)
	}
}

func TestGoldWithoutHoldersDoesNotContradictTheTeacher(t *testing.T) {
	c, err := readCorpus(Recipe{Teacher: "toy", Sets: []Set{{Train: []string{writeDocuments(t, toyDocuments()[1:3])}}}}, models.Config{}, func(string) {})
	check(t, err)
	if e := c.sets[0].examples[0]; !e.HoldersUnknown || !e.IntensitiesUnknown {
		t.Errorf("holders unknown is %t and intensities unknown %t, want both", e.HoldersUnknown, e.IntensitiesUnknown)
	}
}

func TestSoftTargetsAreCachedAndSurviveDamage(t *testing.T) {
	job := studentJob(t, 1)
	var message string
	job.Notify = func(s string) { message = s }
	want := run(t, job)
	if got := run(t, job); !bytes.Equal(got, want) || message != "toy labels 20 sentences, of which 20 are in the cache" {
		t.Errorf("the second run says %q, and gives the same model: %t", message, bytes.Equal(got, want))
	}
	files, err := filepath.Glob(filepath.Join(os.Getenv("SENTIGRAPH_CACHE"), "lessons-*", "*"))
	check(t, err)
	content, err := os.ReadFile(files[0])
	check(t, err)
	content[len(content)/2] ^= 1
	check(t, os.WriteFile(files[0], content, 0o666))
	if got := run(t, job); !bytes.Equal(got, want) || !strings.Contains(message, "of which 0 ") {
		t.Errorf("with a damaged cache the run says %q, and gives the same model: %t", message, bytes.Equal(got, want))
	}
}

func TestTeacherLabelsNoDevOrExcludedSentence(t *testing.T) {
	job := studentJob(t, 1)
	job.Recipe.Exclude = writeLines(t, "It rained. We didn't swim!")
	job.Recipe.Sets[1].Unlabelled = writeLines(t, "Nice gym . WE DID N'T SWIM", "They hate my bed, too.", "nice gym", "cold soup")
	var message string
	job.Notify = func(s string) { message = s }
	if run(t, job); !strings.HasPrefix(message, "toy labels 2 sentences") {
		t.Errorf("got %q, want only the gym and the soup", message)
	}
	job.Recipe.Sets[1].Limit = 1
	if run(t, job); !strings.HasPrefix(message, "toy labels 1 ") {
		t.Errorf("with a limit of 1, got %q", message)
	}
}

func TestTheSketchHasUnspacedSentencesThatATransformerLabels(t *testing.T) {
	const thai = "อาหารอร่อยมากแต่พนักงานช้า"
	job := toyJob(t, "", 1)
	job.Teacher, job.Recipe.Teacher = run(t, toyJob(t, testencoder.Folder(t), 1)), "toy"
	job.Recipe.Sets = append(job.Recipe.Sets, Set{Unlabelled: writeLines(t, thai)})
	student, err := models.ParseProvenance(run(t, job), "student")
	check(t, err)
	seen, err := sketch.Parse(student.Seen)
	check(t, err)
	if sketch.Of(thai).Shared(seen) != 1 {
		t.Error("the student's sketch lacks the sentence")
	}
}

func TestTheTeachersProgressStartsAtOnceAndMovesInSmallSteps(t *testing.T) {
	const sentences = 100
	var texts []string
	for i := range sentences {
		texts = append(texts, fmt.Sprint("the soup in room ", i, " was good"))
	}
	job := studentJob(t, 1)
	job.Recipe.Sets[1] = Set{Unlabelled: writeLines(t, texts...)}
	var counts []int
	job.OnSoftTargets = func(done, total int) {
		if counts = append(counts, done); total != sentences {
			t.Errorf("the total is %d", total)
		}
	}
	run(t, job)
	if len(counts) < 4 || counts[0] != 0 || counts[len(counts)-1] != sentences || !slices.IsSorted(counts) {
		t.Errorf("the counts are %v", counts)
	}
}

func TestSwapsKeepEachRoleInItsPlace(t *testing.T) {
	var examples []network.Example
	for _, doc := range slices.Concat(toyDocuments()[:1], toyDocuments()[6:7], toyDocuments()[4:5]) {
		examples = append(examples, network.Examples(models.Config{}, doc)...)
	}
	want := map[string]bool{}
	for _, expression := range []string{"hate", "fine"} {
		for _, target := range []string{"bed", "pool", "gym"} {
			want["they "+expression+" my "+target] = true
			for _, other := range []string{"bed", "pool", "gym"} {
				want[target+" and "+other+" are "+expression] = true
			}
		}
	}
	texts := swapSpans(examples, 50, rand.New(rand.NewPCG(1, 2)))
	for _, s := range texts {
		if !want[s] {
			t.Errorf("got %q", s)
		}
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(texts))); len(texts) != 100 || len(distinct) < 15 {
		t.Errorf("got %d texts, of which %d differ; want 100, and 15 or more", len(texts), len(distinct))
	}
}

func TestRatingsCorrectTheTeacher(t *testing.T) {
	job := studentJob(t, 6) // all its texts have five stars
	job.Recipe.Sets[1].RatingOdds = maxRatingOdds
	var last []byte
	job.OnEpoch = func(Epoch) { last, _ = os.ReadFile(job.CheckpointPath()) }
	run(t, job)
	m, err := network.Parse(t.Context(), last, "student")
	check(t, err)
	found := map[graph.Polarity]int{}
	for _, doc := range toyDocuments()[1:] {
		opinions, err := m.Predict(t.Context(), []string{doc.Text})
		check(t, err)
		for _, o := range opinions[0] {
			found[o.Polarity]++
		}
	}
	if found[graph.Negative] > 0 || found[graph.Positive] == 0 {
		t.Errorf("the student finds %v, want praise and no complaint", found)
	}
}
