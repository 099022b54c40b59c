package eval_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sentigraph/sentigraph/eval"
)

// The example of Manning, Raghavan and Schütze (2008), section 16.3: 20 pairs are
// rightly together, 20 wrongly so, 24 wrongly apart and 72 rightly apart.
func TestScoreClustersOnTheTextbookExample(t *testing.T) {
	got := eval.ScoreClusters([]rune("xxxxxo"+"xooood"+"xxddd"), []int{1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3})
	for name, pair := range map[string][2]float64{
		"purity": {got.Purity, 12. / 17}, "Rand": {got.Rand, 92. / 136}, "pair F1": {got.PairF1, 40. / 84},
		"macro F": {got.MacroF, (10./14 + 8./11 + 6./9) / 3},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-12 {
			t.Errorf("%s is %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestScoreClustersCountsEveryPair(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 2; n < 40; n++ {
		classes, clusters, agree := make([]int, n), make([]int, n), 0
		for i := range n {
			classes[i], clusters[i] = random.IntN(4), random.IntN(6)-1
			for j := range i {
				if (classes[i] == classes[j]) == (clusters[i] == clusters[j]) {
					agree++
				}
			}
		}
		if got, want := eval.ScoreClusters(classes, clusters).Rand, float64(2*agree)/float64(n*(n-1)); math.Abs(got-want) > 1e-12 {
			t.Errorf("%d items: the Rand index is %v, want %v", n, got, want)
		}
	}
	if got := eval.ScoreClusters([]string{"a"}, []int{7}); got != (eval.ClusterScores{MacroF: 1, Purity: 1, Rand: 1, PairF1: 1}) {
		t.Errorf("one item: %+v", got)
	}
	if got := eval.ScoreClusters[string](nil, nil); got != (eval.ClusterScores{}) {
		t.Errorf("no items: %+v", got)
	}
}
