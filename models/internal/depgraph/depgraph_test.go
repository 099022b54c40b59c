package depgraph

import (
	"math"
	"reflect"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/nn"
)

func words(start, end int) graph.Span { return graph.Span{{Start: start, End: end}} }

// testOpinions share a holder, and have two targets, none, and a gap in an expression.
var testOpinions = []graph.Opinion{
	{Holder: words(0, 1), Target: words(3, 5), Expression: words(1, 3), Polarity: graph.Positive},
	{Holder: words(0, 1), Target: words(6, 7), Expression: words(1, 3), Polarity: graph.Positive},
	{Expression: graph.Span{{Start: 8, End: 9}, {Start: 10, End: 12}}, Polarity: graph.Negative},
}

const testWords = 12

// planted returns scores for one sentence in which only these arcs are likely.
func planted(arcs map[graph.Arc]float64) Scores {
	tensor := func(cols int) nn.Tensor {
		return nn.Tensor{Matrix: kernel.NewMatrix(testWords*testWords, cols), Grad: kernel.NewMatrix(testWords*testWords, cols)}
	}
	s := Scores{tensor(1), tensor(len(graph.ArcLabels)), []sentence{{0, testWords}}}
	for i := range s.arcs.Data {
		s.arcs.Data[i] = -30
	}
	for arc, p := range arcs {
		pair := s.sentences[0].pair(arc.Head, arc.Dependent)
		s.arcs.Data[pair], s.labels.Row(pair)[arc.Label] = float32(math.Log(p/(1-p))), 30
	}
	return s
}

func withoutConfidence(opinions []graph.Opinion) []graph.Opinion {
	for i := range opinions {
		opinions[i].Confidence = 0
	}
	return graph.Tidy(opinions)
}

func TestLearnsASentence(t *testing.T) {
	for _, rule := range []graph.HeadRule{graph.HeadFinal, graph.HeadFirst} {
		var params nn.Params
		input, parser := nn.NewEmbedding(&params, "input", 2+testWords, 16), New(&params, 16, 24, 0)
		params.Randomize(1)
		params.Pack()
		var ids []int32
		var ends []int
		for i := range 2 + testWords {
			ids, ends = append(ids, int32(i)), append(ends, i+1)
		}
		// A sentence without opinions comes first, so that the other's pairs do not start at 0.
		score := func(p *nn.Pass) Scores { return parser.Forward(p, input.Forward(p, ids, ends), []int{2, testWords}) }
		optimizer := nn.NewOptimizer(&params, 1)
		for range 300 {
			p := optimizer.Pass(0)
			score(p).Loss([]Gold{{}, {Arcs: graph.EncodeArcs(testOpinions, rule)}})
			p.Backward()
			optimizer.Step(nn.Step{Scale: 1, MaxNorm: 5, Rate: func(*nn.Param) float64 { return 0.01 }})
		}
		got := score(new(nn.Pass)).Opinions(0.4, 0.3)
		if len(got[0]) > 0 || !reflect.DeepEqual(withoutConfidence(got[1]), testOpinions) {
			t.Errorf("rule %d: got %v, want %v", rule, got, testOpinions)
		}
	}
}

func TestDoubtAboutAHeadKeepsOneWholeOpinion(t *testing.T) {
	s := planted(map[graph.Arc]float64{
		{Dependent: 2, Head: graph.Root, Label: graph.NegativeArc}: 0.4,
		{Dependent: 1, Head: graph.Root, Label: graph.NegativeArc}: 0.3,
		{Dependent: 1, Head: 2, Label: graph.PositiveArc}:          0.35,
		{Dependent: 5, Head: 2, Label: graph.TargetArc}:            0.3,
		{Dependent: 9, Head: 2, Label: graph.TargetArc}:            0.1,
	})
	got := s.Opinions(0.4, 0.1)[0]
	if len(got) != 1 || math.Abs(got[0].Confidence-0.3) > 1e-5 {
		t.Fatalf("got %v, want one opinion of confidence 0.3", got)
	}
	want := []graph.Opinion{{Target: words(5, 6), Expression: words(1, 3), Polarity: graph.Negative}}
	if !reflect.DeepEqual(withoutConfidence(got), want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := s.Opinions(0.4, 0.35)[0]; len(got) > 0 {
		t.Errorf("got %v below the least confidence", got)
	}
}

func TestUnmarkedHoldersAreNotPunished(t *testing.T) {
	holder, target := graph.Arc{Dependent: 0, Head: 1, Label: graph.HolderArc}, graph.Arc{Dependent: 2, Head: 1, Label: graph.TargetArc}
	for unknown, falseArcs := range map[bool]float64{false: 2, true: 1} {
		loss := planted(map[graph.Arc]float64{holder: 0.5, target: 0.5}).Loss([]Gold{{HoldersUnknown: unknown}})
		if math.Abs(loss-falseArcs*math.Ln2) > 1e-4 {
			t.Errorf("holders unknown %v: loss %g, want %g ln 2", unknown, loss, falseArcs)
		}
	}
}
