package extract

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

// This fails if models start to read across sentences, when split must change too.
func TestStreamGivesWhatTheModelGivesEachTextAlone(t *testing.T) {
	model, err := pretrained.Load(t.Context(), "tiny")
	must(t, err)
	texts := []string{
		"The room was dirty.",
		strings.Repeat("we walked on and ", 100) + "the soup was awful",
		"The room was dirty.",
		strings.Repeat("Nice bed. We didn't like the café!\r\nMr. Smith was very rude ", model.BatchBytes()/20),
		randomText(rand.New(rand.NewPCG(3, 4)), model.BatchBytes()/2),
	}
	var want [][]graph.Opinion
	for _, s := range texts {
		alone, err := model.Predict(t.Context(), []string{s})
		must(t, err)
		want = append(want, alone...)
	}
	if len(want[0]) == 0 || len(want[3]) == 0 {
		t.Fatal("the model found no opinions to compare")
	}
	for _, workers := range []int{1, 2, 8} {
		i := 0
		for doc, err := range New(model, Workers(workers)).Stream(t.Context(), Texts(texts...)) {
			if must(t, err); len(doc.Opinions)+len(want[i]) > 0 && !reflect.DeepEqual(doc.Opinions, want[i]) {
				t.Errorf("%d workers: text %d has other opinions than it has alone", workers, i)
			}
			i++
		}
	}
}
