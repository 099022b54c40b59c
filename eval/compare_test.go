package eval

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sentigraph/sentigraph/graph"
)

// system has one opinion in each of n documents, wrong in the first few.
func system(n, wrong int) (docs []graph.Document) {
	for i := range n {
		opinion := "We|pool|loved|pos"
		if i < wrong {
			opinion = "We|pool|loved|neg"
		}
		docs = append(docs, review(fmt.Sprint(i), stay, opinion))
	}
	return docs
}

func mustCompare(t *testing.T, test Bootstrap, gold, a, b []graph.Document) Comparison {
	t.Helper()
	c, err := test.Compare(t.Context(), gold, a, b)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// A sample's difference is the share of draws among the 4 documents of 100 that
// only B gets wrong, which is binomial.
func TestBootstrapIsBinomial(t *testing.T) {
	gold, a, b := system(100, 0), system(100, 10), system(100, 14)
	c := mustCompare(t, Bootstrap{}, gold, a, b)
	wantNear(t, "delta", c.Delta, 0.04)
	if want := 1 - (distuv.Binomial{N: 100, P: 0.04}).CDF(7); math.Abs(c.P-want) > 0.008 {
		t.Errorf("p is %g, want about %g", c.P, want)
	}
	wantNear(t, "the interval's start", c.Interval[0], 0.01)
	wantNear(t, "the interval's end", c.Interval[1], 0.08)

	if again := mustCompare(t, Bootstrap{}, gold, a, b); !reflect.DeepEqual(again, c) {
		t.Errorf("one seed gave %+v and %+v", c, again)
	}
	if other := mustCompare(t, Bootstrap{Seed: 7}, gold, a, b); other.P == c.P {
		t.Errorf("two seeds gave the same p, %g", c.P)
	}
	if swapped := mustCompare(t, Bootstrap{}, gold, b, a); swapped.P < 0.9 {
		t.Errorf("the worse system has p = %g", swapped.P)
	}
}

func TestSystemAgainstItself(t *testing.T) {
	a := system(20, 5)
	if c := mustCompare(t, Bootstrap{}, system(20, 0), a, a); c.Delta != 0 || c.P != 1 || c.Interval != [2]float64{} {
		t.Errorf("got %+v", c)
	}
}

func TestFewSamplesGiveNoVerdict(t *testing.T) {
	for samples, want := range map[int]string{19: "too few samples", 20: "A is significantly better"} {
		if c := mustCompare(t, Bootstrap{Samples: samples}, system(20, 0), system(20, 0), system(20, 15)); !strings.Contains(c.String(), want) {
			t.Errorf("got\n%swant %q", c, want)
		}
	}
}

func TestCompareRefuses(t *testing.T) {
	docs := system(3, 0)
	if _, err := (Bootstrap{}).Compare(t.Context(), docs, docs, docs[1:]); !errors.Is(err, ErrMismatch) {
		t.Errorf("a missing document: got %v", err)
	}
	if _, err := (Bootstrap{}).Compare(t.Context(), docs[:1], docs[:1], system(1, 1)); err == nil {
		t.Error("one document was enough")
	}
	if _, err := (Bootstrap{Samples: MaxSamples + 1}).Compare(t.Context(), docs, docs, docs); err == nil {
		t.Error("too many samples were accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (Bootstrap{}).Compare(ctx, docs, docs, docs); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: got %v", err)
	}
}
