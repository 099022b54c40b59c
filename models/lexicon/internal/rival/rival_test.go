package rival

import (
	"math"
	"slices"
	"strings"
	"testing"
)

// The scores here are those of scikit-learn 1.9's MultinomialNB on counts, and of
// its LinearSVC on a sublinear TfidfVectorizer, for the same documents.

func films(v *Vocabulary) (p Problem, test Vector) {
	p = Problem{Labels: [][]int{{1}, {1}, {0}, {0}, {0}, {1}, {2}}, Classes: 3}
	for document := range strings.SplitSeq("good good film,great film,bad film,bad bad plot,dull plot,good plot,a film", ",") {
		p.Vectors = append(p.Vectors, v.Add(strings.Fields(document)))
	}
	p.Features = v.Size()
	return p, v.Counts(strings.Fields("good dull film film new"))
}

func wantScores(t *testing.T, got []float64, tolerance float64, want ...float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(g, w float64) bool { return math.Abs(g-w) < tolerance }) {
		t.Errorf("scores %v, want %v", got, want)
	}
}

func TestNaiveBayes(t *testing.T) {
	p, test := films(NewVocabulary(false))
	wantScores(t, NaiveBayes(p).Scores(test), 1e-7, -9.32408564, -7.82000824, -9.3485141)
}

func TestSVM(t *testing.T) {
	v := NewVocabulary(true)
	p, test := films(v)
	for i, counts := range p.Vectors {
		p.Vectors[i] = v.TFIDF(counts)
	}
	for balance, want := range map[float64][]float64{0: {-0.2940, 0.0480, -0.7381}, 0.5: {-0.2742, 0.0720, -0.6883}} {
		svm, err := SVM{Cost: 1, Balance: balance, Tolerance: 1e-6}.Fit(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		wantScores(t, svm.Scores(v.TFIDF(test)), 1e-4, want...)
	}
}
