// Package depgraph finds opinions as bilexical dependency graphs (Barnes et al.
// 2021), with the biaffine parser of Dozat and Manning (2018): one scorer says
// whether each pair of words has an arc, and another gives the arc's label.
//
// A sentence of n words costs n² scores. No word hangs from itself, so that pair
// stands for the word's arc from the root. All fragments count words.
package depgraph

import (
	"math/bits"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/nn"
)

// A Parser scores arcs and their labels.
type Parser struct {
	arcs, labels scorer
	dropout      float32
}

type scorer struct {
	head, dependent nn.Linear
	pairs           nn.Biaffine
	// distances lets a small corpus teach that most arcs are short, and which way they point.
	distances nn.Embedding
}

// New adds the parameters of a parser of states that are stateWidth wide to s.
func New(s *nn.Params, stateWidth, hidden int, dropout float32) *Parser {
	newScorer := func(name string, width, classes int) scorer {
		return scorer{
			head:      nn.NewLinear(s, name+".head", stateWidth, width),
			dependent: nn.NewLinear(s, name+".dependent", stateWidth, width),
			pairs:     nn.NewBiaffine(s, name+".pairs", width, classes),
			distances: nn.NewEmbedding(s, name+".distances", 2*farthestBucket+1, classes),
		}
	}
	return &Parser{newScorer("depgraph.arcs", hidden, 1), newScorer("depgraph.labels", (hidden+1)/2, len(graph.ArcLabels)), dropout}
}

// Scores holds the logits of a batch of sentences, a row for each pair of words.
type Scores struct {
	arcs, labels nn.Tensor
	sentences    []sentence
}

// A sentence is the place of its pairs among the batch's.
type sentence struct{ firstPair, words int }

func (s sentence) pair(head, dependent int) int {
	if head == graph.Root {
		head = dependent
	}
	return s.firstPair + head*s.words + dependent
}

// Forward scores packed sentences, given a row of states for each word.
func (parser *Parser) Forward(p *nn.Pass, states nn.Tensor, lengths []int) (s Scores) {
	pairs := 0
	for _, n := range lengths {
		s.sentences, pairs = append(s.sentences, sentence{pairs, n}), pairs+n*n
	}
	buckets, ends := make([]int32, 0, pairs), make([]int, 0, pairs)
	for _, n := range lengths {
		for head := range n {
			for dependent := range n {
				buckets, ends = append(buckets, distanceBucket(dependent-head)), append(ends, len(ends)+1)
			}
		}
	}
	view := func(l nn.Linear) nn.Tensor { return nn.Dropout(p, nn.GELU(p, l.Forward(p, states)), parser.dropout) }
	score := func(l scorer) nn.Tensor {
		logits := l.pairs.Forward(p, view(l.head), view(l.dependent), lengths)
		nn.AddTo(p, logits, l.distances.Forward(p, buckets, ends))
		return logits
	}
	s.arcs, s.labels = score(parser.arcs), score(parser.labels)
	return s
}

const farthestBucket = 7

// distanceBucket has buckets for 0 and, either way, for 1, 2, 3-4, 5-8 and so on.
func distanceBucket(distance int) int32 {
	if distance == 0 {
		return farthestBucket
	}
	bucket := int32(min(1+bits.Len(uint(max(distance, -distance)-1)), farthestBucket))
	if distance < 0 {
		return farthestBucket - bucket
	}
	return farthestBucket + bucket
}
