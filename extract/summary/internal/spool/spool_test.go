package spool

import (
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
)

func TestDocumentsComeBackTwiceAndLeaveNoFile(t *testing.T) {
	var s Spool
	var docs []graph.Document
	for i := range 100 {
		doc := graph.Document{ID: strconv.Itoa(i), Text: strings.Repeat("x", heldBytes/30)}
		if i%2 == 0 {
			doc.Opinions = []graph.Opinion{{Target: graph.Span{{End: 1}}, Polarity: graph.Neutral, Fields: []graph.Field{{Name: "a", Value: []byte("1")}}}}
		}
		if docs = append(docs, doc); s.Add(&doc) != nil {
			t.Fatal("cannot add")
		}
	}
	for range 2 {
		var got []graph.Document
		for doc, err := range s.All {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, doc)
		}
		if !reflect.DeepEqual(got, docs) {
			t.Error("the documents changed")
		}
	}
	s.Close()
	if _, err := os.Stat(s.file.Name()); !os.IsNotExist(err) {
		t.Errorf("the file is left: %v", err)
	}
}
