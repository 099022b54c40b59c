package pretrained_test

import (
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

// An openSource is a kind of file that an open model may learn from, and what the card calls it.
// Corpora share names such as train.json, so those go by their number of records too.
type openSource struct {
	card, pattern string
	records       []int
}

var openSources = []openSource{
	{"`written-1` to `written-5`", "written-[1-5].jsonl", nil},
	{"`written/feedback.txt`", "feedback.txt", []int{8664}},
	{"`open-train`", "open-train.jsonl", nil}, {"`open-2`", "open-2.jsonl", nil}, {"`open-dev`", "open-dev.jsonl", nil},
	{"Jl-wei/mini-bar", "*-minibar.jsonl.gz", nil},
	{"e9t/nsmc", "*-nsmc.jsonl.gz", nil},
	{"PRDECT-ID", "*-prdect.jsonl.gz", nil},
	{"Spanish-Movie-Reviews", "*-muchocine.jsonl.gz", nil},
	{"IBM/twitter-customer-care", "*-ibm.jsonl.gz", nil},
	{"sim3s-corpus", "*-mobasa.jsonl.gz", nil},
	{"wisesight-sentiment", "*-wisesight.jsonl.gz", nil},
	{"NewsMTSC", "*-newsmtsc.jsonl.gz", nil},
	{"NTREX", "*-ntrex.jsonl.gz", nil},
	{"PUD", "*-pud.jsonl.gz", nil},
	{"NoReC Fine", "*.json", []int{8634, 1531}},
	{"RuOpinionNE", "*.jsonl.gz", []int{2556, 500}},
	{"AASTE", "*.jsonl.gz", []int{2070, 445}},
	{"DMASTE", "*.txt", []int{535, 1395, 851, 1050, 10000}},
}

func TestOpenLearnedOnlyFromWhatItsCardLists(t *testing.T) {
	card, err := os.ReadFile("open.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"open", "large-open.model"} {
		t.Run(name, func(t *testing.T) { checkHistoryIsOn(t, string(card), name) })
	}
}

func checkHistoryIsOn(t *testing.T, card, name string) {
	content, err := pretrained.Read(name)
	if err != nil {
		t.Fatal(err)
	}
	p, err := models.ParseProvenance(content, name)
	if err != nil || len(p.History) == 0 {
		t.Fatal("it has no history: ", err)
	}
	for _, run := range p.History {
		for _, source := range run.Sources {
			if !slices.ContainsFunc(openSources, func(s openSource) bool {
				named, _ := path.Match(s.pattern, source.Name)
				return named && (s.records == nil || slices.Contains(s.records, source.Records)) && strings.Contains(card, s.card)
			}) {
				t.Errorf("it learned from %s, of %d records, which is not on the card", source.Name, source.Records)
			}
		}
	}
}
