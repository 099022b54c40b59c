package learn

import (
	"io"
	"testing"

	"github.com/sentigraph/sentigraph/internal/testcorpus"
	"github.com/sentigraph/sentigraph/models/lexicon/labelled"
)

func BenchmarkFromFiles(b *testing.B) {
	var paths []string
	for _, domain := range []string{"electronics", "fashion", "home"} {
		paths = append(paths, testcorpus.Path(b, "corpora/dmaste/amazon/"+domain+".txt"))
	}
	b.ReportAllocs()
	for b.Loop() {
		reader, err := labelled.NewReader(b.Context(), labelled.Options{})
		if err != nil {
			b.Fatal(err)
		}
		model, err := FromFiles(b.Context(), reader, paths, DefaultOptions())
		if err != nil {
			b.Fatal(err)
		}
		if err := model.Lexicon.Write(io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}
