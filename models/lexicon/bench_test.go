package lexicon

import (
	"bytes"
	"os"
	"testing"
)

func shipped(tb testing.TB) (*Lexicon, []byte) {
	tb.Helper()
	content, err := os.ReadFile("../pretrained/lexicon.tsv")
	if err != nil {
		tb.Fatal(err)
	}
	l, err := Read(bytes.NewReader(content), "lexicon.tsv")
	if err != nil {
		tb.Fatal(err)
	}
	return l, content
}

func BenchmarkRead(b *testing.B) {
	_, content := shipped(b)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Read(bytes.NewReader(content), "lexicon.tsv"); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkFeatures(b *testing.B) {
	l, _ := shipped(b)
	words := TermsOf("The room wasn't very clean, but the staff were friendly and la habitación era preciosa!")
	dst := make([]float32, len(words)*l.FeatureWidth())
	b.ReportAllocs()
	for b.Loop() {
		l.Features(dst, words)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(words)), "ns/word")
}
