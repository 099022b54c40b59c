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

// Opinions returns each sentence's opinions whose confidence, the probability of
// the expression's head and polarity, reaches minConfidence.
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
			arcs = slices.Concat(arcs, d.arguments(root, graph.HolderArc), d.arguments(root, graph.TargetArc))
			for o := range graph.DecodeArcs(arcs) {
				o.Confidence = float64(root.probability)
				opinions[i] = append(opinions[i], o)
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
func (d decoder) children(parent scoredArc, label graph.ArcLabel) (arcs []scoredArc) {
	for word := range d.words {
		arc, ok := d.arc(parent.Dependent, word, d.threshold*parent.exists)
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
	for _, member := range d.children(head, head.Label) {
		arcs = append(arcs, member.Arc)
	}
	return arcs
}

// arguments returns the arcs of an expression's holders or targets.
func (d decoder) arguments(root scoredArc, label graph.ArcLabel) (arcs []graph.Arc) {
	links := d.children(root, label)
	slices.SortStableFunc(links, likeliestFirst)
	for _, link := range links[:min(len(links), maxArguments)] {
		if !slices.ContainsFunc(arcs, func(a graph.Arc) bool { return a.Dependent == link.Dependent }) {
			arcs = append(arcs, d.span(link)...)
		}
	}
	return arcs
}
