package pretrained_test

import (
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data"
)

func TestWrappedCellKeepsItsNegation(t *testing.T) {
	const file = "id,review\n1,\"We would never\nrecommend this hotel.\"\n"
	var texts []string
	for _, content := range []string{file, strings.ReplaceAll(file, "\n", "\r\n")} {
		for doc, err := range data.ReadFrom(strings.NewReader(content), "wrapped.csv", data.ReadOptions{}) {
			if err != nil {
				t.Fatal(err)
			}
			texts = append(texts, doc.Text)
		}
	}
	if len(texts) != 2 {
		t.Fatalf("the texts are %q", texts)
	}
	for i, opinions := range predict(t, load(t, "base"), texts...) {
		if got := quote(texts[i], opinions); len(got) != 1 || !strings.HasSuffix(got[0], "recommend/negative") {
			t.Errorf("%q gives %q", texts[i], got)
		}
	}
}
