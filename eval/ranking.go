package eval

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Ranking returns the positions of scores from the highest down, equal ones in
// their own order.
func Ranking(scores []float64) []int {
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return order
}

// ReciprocalRank returns 1 over the rank of the first relevant item, or 0 if
// there is none. Its mean over documents is MRR.
func ReciprocalRank(ranking, relevant []int) float64 {
	for i, item := range ranking {
		if slices.Contains(relevant, item) {
			return 1 / float64(i+1)
		}
	}
	return 0
}

// AveragePrecision returns the mean, over the relevant items, of the precision of
// the ranking down to that item. Its mean over documents is MAP.
func AveragePrecision(ranking, relevant []int) float64 {
	var found, total float64
	for i, item := range ranking {
		if slices.Contains(relevant, item) {
			found++
			total += found / float64(i+1)
		}
	}
	return total / float64(max(len(relevant), 1))
}

// Spearman returns the rank correlation of two equally long lists, in which tied
// values share their mean rank. It is NaN if either has no two different values.
func Spearman(x, y []float64) float64 { return stat.Correlation(meanRanks(x), meanRanks(y), nil) }

func meanRanks(values []float64) []float64 {
	order, ranks := Ranking(values), make([]float64, len(values))
	for start := 0; start < len(order); {
		end := start + 1
		for end < len(order) && values[order[end]] == values[order[start]] {
			end++
		}
		for _, i := range order[start:end] {
			ranks[i] = float64(start+end+1) / 2
		}
		start = end
	}
	return ranks
}
