package eval

// ClusterScores say how well clusters agree with classes, each from 0 to 1.
type ClusterScores struct {
	// MacroF is the mean, over the classes, of the F1 of each one's best cluster.
	MacroF float64 `json:"macro_f"`
	// Purity is the share of items that are of their cluster's commonest class.
	Purity float64 `json:"purity"`
	// Rand is the share of pairs of items that both put together or both put apart.
	Rand float64 `json:"rand"`
	// PairF1 is the F1 of the pairs that are put together.
	PairF1 float64 `json:"pair_f1"`
}

// ScoreClusters compares each item's class with its cluster. The slices must be
// of one length. With no items, the scores are 0.
func ScoreClusters[Class comparable](classes []Class, clusters []int) ClusterScores {
	if len(classes) == 0 {
		return ClusterScores{}
	}
	// Classes are numbered so that they are summed in the same order on every run.
	numbers, clusterSizes, shared := map[Class]int{}, map[int]int{}, map[[2]int]int{}
	var classSizes []int
	var classPairs, clusterPairs, sharedPairs float64
	for i, class := range classes {
		number, ok := numbers[class]
		if !ok {
			number, classSizes = len(classSizes), append(classSizes, 0)
			numbers[class] = number
		}
		cell := [2]int{number, clusters[i]}
		// An item makes a pair with each earlier one of its kind.
		classPairs += float64(classSizes[number])
		clusterPairs += float64(clusterSizes[clusters[i]])
		sharedPairs += float64(shared[cell])
		classSizes[number]++
		clusterSizes[clusters[i]]++
		shared[cell]++
	}

	bestF, commonest, pure := make([]float64, len(classSizes)), map[int]int{}, 0
	for cell, n := range shared {
		class, cluster := cell[0], cell[1]
		bestF[class] = max(bestF[class], 2*float64(n)/float64(classSizes[class]+clusterSizes[cluster]))
		commonest[cluster] = max(commonest[cluster], n)
	}
	for _, n := range commonest {
		pure += n
	}
	items := float64(len(classes))
	s := ClusterScores{Purity: float64(pure) / items, Rand: 1, PairF1: 1}
	for _, f := range bestF {
		s.MacroF += f
	}
	s.MacroF /= float64(len(bestF))
	if together := classPairs + clusterPairs; together > 0 {
		s.Rand = 1 - (together-2*sharedPairs)/(items*(items-1)/2)
		s.PairF1 = 2 * sharedPairs / together
	}
	return s
}
