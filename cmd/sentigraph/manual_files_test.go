package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
)

// A review is a made-up sentence with one opinion.
type review struct {
	place, thing, verdict string
	polarity              graph.Polarity
}

func (r review) text() string {
	return fmt.Sprintf("In %s the %s was %s .", r.place, r.thing, r.verdict)
}

func (r review) stars() int {
	return map[graph.Polarity]int{graph.Positive: 5, graph.Negative: 1}[r.polarity]
}

func (r review) span(words string) graph.Span {
	start := strings.LastIndex(r.text(), words)
	return graph.Span{{Start: start, End: start + len(words)}}
}

// reviewsOf returns 24 reviews, which no other place shares.
func reviewsOf(place string) (reviews []review) {
	for _, thing := range []string{"room", "breakfast", "garden", "pool"} {
		for _, verdicts := range [][2]string{{"good", "not good"}, {"lovely", "awful"}, {"clean", "dirty"}} {
			reviews = append(reviews, review{place, thing, verdicts[0], graph.Positive}, review{place, thing, verdicts[1], graph.Negative})
		}
	}
	return reviews
}

// writeManualFiles returns a folder with a small file for each name that the
// manual's commands read. A new name in the manual needs one here.
func writeManualFiles(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	path := func(name string) string {
		path := filepath.Join(folder, filepath.FromSlash(name))
		must(os.MkdirAll(filepath.Dir(path), 0o777))
		return path
	}
	write := func(content string, names ...string) {
		for _, name := range names {
			must(os.WriteFile(path(name), []byte(content), 0o666))
		}
	}
	lines := func(place string, line func(i int, r review) string) (all string) {
		for i, r := range reviewsOf(place) {
			all += line(i, r) + "\n"
		}
		return all
	}
	opinions := func(reviews []review, names ...string) {
		for _, name := range names {
			format, _ := data.FormatOf(name)
			_, err := data.WriteFile(path(name), format, func(yield func(graph.Document, error) bool) {
				for i, r := range reviews {
					opinion := graph.Opinion{Target: r.span(r.thing), Expression: r.span(r.verdict), Polarity: r.polarity}
					hotel := graph.Field{Name: "hotel", Value: fmt.Appendf(nil, `"%d"`, i%3)}
					if !yield(graph.Document{ID: fmt.Sprint(i), Text: r.text(), Opinions: []graph.Opinion{opinion}, Fields: []graph.Field{hotel}}, nil) {
						return
					}
				}
			})
			must(err)
		}
	}

	must(os.CopyFS(path("examples"), os.DirFS(filepath.Join(checkout, "examples"))))

	opinions(reviewsOf("Oslo"), "train.json", "mine.json", "gold.json", "predictions.json", "opinions.jsonl", "million.jsonl",
		"sentences.jsonl", "reviews.jsonl.gz")
	opinions(reviewsOf("Bilbao"), "dev.json")
	for _, set := range openSetNames {
		for _, split := range []string{"train", "dev", "test"} {
			opinions(reviewsOf(strings.ReplaceAll(set, "_", "") + split)[:4], "semeval22/"+set+"/"+split+".json")
		}
	}

	write(lines("Oslo", func(_ int, r review) string { return r.text() }), "comments.txt")
	for _, place := range []string{"Oslo", "Bilbao", "Girona"} {
		write(lines(place, func(_ int, r review) string { return fmt.Sprint(r.stars(), " #### ", r.text()) }), "amazon/"+place+".txt")
	}
	write("text,stars,hotel,date\n"+lines("Oslo", func(i int, r review) string {
		return fmt.Sprintf("%s,%d,%d,2024-%02d-01", r.text(), r.stars(), i%3, 1+i%12)
	}), "reviews.csv", "tweets.csv")

	write("joy\nanger\n", "labels.txt", "goemotions/labels.txt")
	for _, split := range []string{"train", "dev", "test"} {
		write(lines(split, func(i int, r review) string { return fmt.Sprint(r.text(), "\t", i%2) }), split+".tsv", "goemotions/"+split+".tsv")
	}
	write("word\tjoy\tanger\tbackground\nlovely\t0.8\t0.1\t0.1\nawful\t0.1\t0.8\t0.1\n", "emotions.tsv")
	write("good\t1.9\nlovely\t2.8\nclean\t1.7\nawful\t-2.0\ndirty\t-1.9\n", "vader_lexicon.txt")

	book := excelize.NewFile()
	column := []string{"Remarks", "The room was lovely.", "The pool was dirty."}
	must(book.SetSheetCol("Sheet1", "A1", &column))
	must(book.SaveAs(path("reviews.xlsx")))
	return folder
}
