package aspect_test

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/extract/summary/aspect"
	"github.com/sentigraph/sentigraph/internal/testcorpus"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

// cachedEmbedder skips the test unless the default encoder is on disk.
func cachedEmbedder(t *testing.T) aspect.Embedder {
	embedder, err := pretrained.LoadEmbedder(t.Context(), pretrained.DefaultEmbedder, models.WithDownloads(models.Downloads{Offline: true}))
	if err != nil {
		t.Skip("needs the sentence encoder in the cache: ", err)
	}
	return embedder
}

func TestEncoderGroupsAcrossLanguages(t *testing.T) {
	var targets []aspect.Target
	for _, text := range []string{"the room", "the staff", "rooms", "las habitaciones", "el personal", "le petit déjeuner", "breakfast", "房间"} {
		targets = append(targets, aspect.Target{Text: text, Count: 1})
	}
	aspects, _, err := aspect.Group(t.Context(), targets, aspect.Options{Embedder: cachedEmbedder(t)})
	if got, want := clustersOf(aspects, len(targets)), []int{1, 2, 1, 1, 2, 3, 3, 1}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v (%v)", got, want, err)
	}
}

func clustersOf(aspects []aspect.Aspect, targets int) []int {
	clusters := make([]int, targets)
	for i, a := range aspects {
		for _, target := range a.Targets {
			clusters[target] = i + 1
		}
	}
	return clusters
}

// TestHotels gives the figures of docs/grouping.md. With an encoder it takes half a
// minute, so it does that only if SENTIGRAPH_MEASURE is set.
func TestHotels(t *testing.T) {
	en, es, ca, eu := "opener_en", "opener_es", "multibooked_ca", "multibooked_eu"
	for _, c := range []struct {
		sets                  []string
		bySpelling, byMeaning float64
	}{
		{[]string{en}, 0.83, 0.89}, {[]string{es}, 0.87, 0.9}, {[]string{ca}, 0.78, 0.93}, {[]string{eu}, 0.81, 0.92},
		{[]string{en, es, ca}, 0.51, 0.91}, {[]string{en, es, ca, eu}, 0.43, 0.84},
	} {
		t.Run(strings.Join(c.sets, "+"), func(t *testing.T) {
			targets, scored := readTargets(t, c.sets)
			checkPairF1(t, targets, scored, aspect.Options{}, c.bySpelling)
			if os.Getenv("SENTIGRAPH_MEASURE") != "" {
				checkPairF1(t, targets, scored, aspect.Options{Embedder: cachedEmbedder(t)}, c.byMeaning)
			}
		})
	}
}

// readTargets returns the sets' targets, and the 50 commonest of each in lower case.
func readTargets(t *testing.T, sets []string) (targets []aspect.Target, commonest map[string]bool) {
	places, commonest := map[string]int{}, map[string]bool{}
	for _, set := range sets {
		counts, order := map[string]int{}, []string{}
		for _, split := range []string{"train", "dev", "test"} {
			docs, err := data.ReadAll(testcorpus.Path(t, "corpora/semeval22/"+set+"/"+split+".json"), data.ReadOptions{OnProblem: func(data.Problem) {}})
			if err != nil {
				t.Fatal(err)
			}
			for _, doc := range docs {
				for _, o := range doc.Opinions {
					text := o.Target.Text(doc.Text)
					if text == "" {
						continue
					}
					if _, ok := places[text]; !ok {
						places[text], targets = len(targets), append(targets, aspect.Target{Text: text})
					}
					targets[places[text]].Count++
					if counts[strings.ToLower(text)]++; counts[strings.ToLower(text)] == 1 {
						order = append(order, strings.ToLower(text))
					}
				}
			}
		}
		slices.SortStableFunc(order, func(a, b string) int { return cmp.Compare(counts[b], counts[a]) })
		for _, text := range order[:50] {
			commonest[text] = true
		}
	}
	return targets, commonest
}

func checkPairF1(t *testing.T, targets []aspect.Target, scored map[string]bool, o aspect.Options, least float64) {
	aspects, _, err := aspect.Group(t.Context(), targets, o)
	if err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile("testdata/hotels.txt")
	if err != nil {
		t.Fatal(err)
	}
	gold := map[string]string{}
	for line := range strings.Lines(string(content)) {
		if name, list, _ := strings.Cut(strings.TrimSpace(line), ": "); name[0] != '#' && name != "-" {
			for target := range strings.SplitSeq(list, ", ") {
				gold[target] = name
			}
		}
	}
	var classes, opinionClasses []string
	var clusters, opinionClusters []int
	unseen := maps.Clone(scored)
	for i, cluster := range clustersOf(aspects, len(targets)) {
		if text := strings.ToLower(targets[i].Text); scored[text] && gold[text] != "" {
			if unseen[text] {
				classes, clusters, unseen[text] = append(classes, gold[text]), append(clusters, cluster), false
			}
			for range targets[i].Count {
				opinionClasses, opinionClusters = append(opinionClasses, gold[text]), append(opinionClusters, cluster)
			}
		}
	}
	f1 := eval.ScoreClusters(classes, clusters).PairF1
	t.Logf("encoder %t: pair F1 %.3f over %d targets, %.3f over their %d opinions",
		o.Embedder != nil, f1, len(classes), eval.ScoreClusters(opinionClasses, opinionClusters).PairF1, len(opinionClasses))
	if f1 < least {
		t.Errorf("want at least %v", least)
	}
}
