package wordvec

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// A step is an inner node of the tree of words, and the turn to take there, 0 or 1.
type step struct {
	node int32
	turn float32
}

// huffmanPaths returns the way up from each word with a count to the root of their
// Huffman tree. Nodes are numbered from 0, and are fewer than the words.
func huffmanPaths(counts []int, random *rand.Rand) [][]step {
	var leaves []int
	for word, count := range counts {
		if count > 0 {
			leaves = append(leaves, word)
		}
	}
	// Left in order, rare words that first occur together would share a branch, and so
	// their vectors would tell how the input was sorted.
	random.Shuffle(len(leaves), func(i, j int) { leaves[i], leaves[j] = leaves[j], leaves[i] })
	slices.SortStableFunc(leaves, func(a, b int) int { return cmp.Compare(counts[a], counts[b]) })

	// Nodes follow the words in weights and parents, and are made lightest first.
	weights, parents := slices.Clone(counts), make([]step, 2*len(counts))
	waiting, nextNode := leaves, len(counts)
	for node := range len(leaves) - 1 {
		weight := 0
		for turn := range 2 {
			child := nextNode
			if len(waiting) > 0 && (nextNode == len(weights) || weights[waiting[0]] <= weights[nextNode]) {
				child, waiting = waiting[0], waiting[1:]
			} else {
				nextNode++
			}
			weight += weights[child]
			parents[child] = step{int32(node), float32(turn)}
		}
		weights = append(weights, weight)
	}

	paths := make([][]step, len(counts))
	if len(leaves) < 2 {
		return paths
	}
	for _, word := range leaves {
		for at := word; at != len(weights)-1; at = len(counts) + int(parents[at].node) {
			paths[word] = append(paths[word], parents[at])
		}
	}
	return paths
}
