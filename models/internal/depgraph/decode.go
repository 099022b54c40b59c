package depgraph

import (
	"cmp"
	"slices"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/nn"
)

// maxArguments is the most holders, and the most targets, of an expression. It
// keeps an untrained parser's opinions linear in the words.
const maxArguments = 8

// Opinions returns each sentence's opinions whose confidence, the product of the
// probabilities of their parts, reaches minConfidence.
//
// Doubt about which word is a span's head lowers every arc from it. So arcs are
// chosen from the root down, and one is taken if its probability given that of
// its head reaches threshold.
func (s Scores) Opinions(threshold, minConfidence float32) [][]graph.Opinion {
	opinions := make([][]graph.Opinion, len(s.sentences))
	for i, sentence := range s.sentences {
		d := decoder{s, sentence, threshold}
		taken := make([]bool, sentence.words)
		for _, root := range d.roots(minConfidence) {
			// A word inside a likelier expression is another guess at the same head.
			if taken[root.Dependent] {
				continue
			}
			arcs := d.span(root)
			for _, arc := range arcs {
				taken[arc.Dependent] = true
			}
			targets := d.arguments(root, graph.TargetArc)
			for _, holder := range d.arguments(root, graph.HolderArc) {
				for _, target := range targets {
					confidence := root.probability * holder.probability * target.probability
					if confidence < minConfidence {
						continue
					}
					for o := range graph.DecodeArcs(slices.Concat(arcs, holder.arcs, target.arcs)) {
						o.Confidence = float64(confidence)
						opinions[i] = append(opinions[i], o)
					}
				}
			}
		}
	}
	return opinions
}

type decoder struct {
	Scores
	sentence
	threshold float32
}

type scoredArc struct {
	graph.Arc
	// exists is the probability of an arc of any label, and probability of this one.
	exists, probability float32
}

func likeliestFirst(a, b scoredArc) int { return cmp.Compare(b.probability, a.probability) }

// arc returns an arc with its likeliest label, if it exists with at least some probability.
func (d decoder) arc(head, dependent int, least float32) (scoredArc, bool) {
	pair := d.pair(head, dependent)
	exists := nn.Sigmoid(d.arcs.Data[pair])
	if head == dependent || !(exists >= least) {
		return scoredArc{}, false
	}
	labels := [len(graph.ArcLabels)]float32(d.labels.Row(pair))
	kernel.Softmax(labels[:])
	label := graph.HolderArc
	if head == graph.Root {
		label = graph.PositiveArc
	}
	for _, other := range graph.ArcLabels[label:] {
		if labels[other] > labels[label] {
			label = other
		}
	}
	return scoredArc{graph.Arc{Dependent: dependent, Head: head, Label: label}, exists, exists * labels[label]}, true
}

func (d decoder) roots(minConfidence float32) (roots []scoredArc) {
	for word := range d.words {
		if root, ok := d.arc(graph.Root, word, minConfidence); ok && root.probability >= minConfidence {
			roots = append(roots, root)
		}
	}
	slices.SortStableFunc(roots, likeliestFirst)
	return roots
}

// children returns the arcs of a label, whatever their polarity, that hang from parent's dependent.
func (d decoder) children(parent scoredArc, label graph.ArcLabel, threshold float32) (arcs []scoredArc) {
	for word := range d.words {
		arc, ok := d.arc(parent.Dependent, word, threshold*parent.exists)
		if ok && min(arc.Label, graph.PositiveArc) == min(label, graph.PositiveArc) {
			arc.Label = label
			arcs = append(arcs, arc)
		}
	}
	return arcs
}

// span returns the arc to a span's head, and those to its other words.
func (d decoder) span(head scoredArc) []graph.Arc {
	arcs := []graph.Arc{head.Arc}
	for _, member := range d.children(head, head.Label, d.threshold) {
		arcs = append(arcs, member.Arc)
	}
	return arcs
}

type argument struct {
	arcs        []graph.Arc // nil for no holder or no target
	probability float32     // given the expression
}

// arguments returns an expression's holders or targets, or one that is absent.
func (d decoder) arguments(root scoredArc, label graph.ArcLabel) (chosen []argument) {
	const absentShare = 0.5 // of threshold: weaker links than that cast no doubt on an absence
	links := d.children(root, label, absentShare*d.threshold)
	slices.SortStableFunc(links, likeliestFirst)
	var taken []graph.Arc
	for _, link := range links[:min(len(links), maxArguments)] {
		probability := min(link.probability/root.exists, 1)
		if probability < d.threshold && chosen == nil {
			return []argument{{probability: 1 - probability}}
		}
		if probability >= d.threshold && !slices.ContainsFunc(taken, func(a graph.Arc) bool { return a.Dependent == link.Dependent }) {
			arcs := d.span(link)
			chosen, taken = append(chosen, argument{arcs, probability}), append(taken, arcs...)
		}
	}
	if chosen == nil {
		return []argument{{probability: 1}}
	}
	return chosen
}
