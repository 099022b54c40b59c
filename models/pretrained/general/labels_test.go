package main

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/testcorpus"
	"github.com/sentigraph/sentigraph/internal/text"
)

func TestQuotesTakeTheirNearestPlaces(t *testing.T) {
	for line, want := range map[string]string{
		"We loved the garden\t++ loved >> the garden << We":        "++ 3:8 >> 9:19 << 0:2",
		"good food, good staff\t+ good >> staff ;; = good >> food": "+ 11:15 >> 16:21 ;; = 0:4 >> 5:9",
		"It fits it\t+ fits >> it":                                 "+ 3:7 >> 8:10",
		"bad bad\t- bad ;; - bad":                                  "- 0:3 ;; - 4:7",
		"not so⏎very good\t- not .. good":                          "- 0:3 .. 12:16",
		"A fact\t":                                                 "",
	} {
		if doc, err := parseLine(line, nil); err != nil || formatOffsets(doc) != want {
			t.Errorf("%q gives %q (%v), want %q", line, formatOffsets(doc), err, want)
		}
	}
}

func TestBadLinesAreNamed(t *testing.T) {
	texts := map[string]graph.Document{"ab": {Text: "good"}}
	for line, want := range map[string]string{
		"good":           "tabs",
		"good\tgood":     "SIGN",
		"good\t+ bad":    `"bad"`,
		"x\tcd\t+ 0:4":   "no text has the hash of x",
		"x\tab\t+ 0:400": "0:400",
	} {
		if _, err := parseLine(line, texts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", line, err, want)
		}
	}
}

func FuzzStoredLineGivesTheSameOpinions(f *testing.F) {
	f.Add("We loved the garden, not it\t+ loved >> the .. garden << We ;; -- not >> it")
	f.Fuzz(func(t *testing.T, line string) {
		doc, err := parseLine(line, nil)
		if err != nil || doc.Text == "" {
			return
		}
		stored, err := parseLine("source\thash\t"+formatOffsets(doc), map[string]graph.Document{"hash": {Text: doc.Text}})
		if err != nil || !reflect.DeepEqual(stored, doc) {
			t.Fatalf("%+v is read back as %+v (%v)", doc, stored, err)
		}
	})
}

func TestCorpusBuildsAndKeepsItsSplitsApart(t *testing.T) {
	texts, err := readTexts(testcorpus.Path(t, "corpora/texts"))
	if err != nil {
		t.Fatal(err)
	}
	read := func(pattern string, least int) (docs []graph.Document) {
		files, _ := filepath.Glob(filepath.Join("labels", pattern+".tsv"))
		for _, file := range files {
			some, err := readLabels(file, texts)
			if err != nil {
				t.Fatal(err)
			}
			docs = append(docs, some...)
		}
		if len(docs) < least {
			t.Errorf("%s has %d texts, want %d or more", pattern, len(docs), least)
		}
		return docs
	}
	held := text.Set{}
	for _, doc := range append(read("dev", 1000), read("test", 1000)...) {
		held.Add(doc.Text)
	}
	for _, doc := range append(read("train-*", 15000), read("written-*", 3900)...) {
		if held.Has(doc.Text) {
			t.Errorf("%s is also a dev or test text", doc.ID)
		}
	}
}
