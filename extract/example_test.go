package extract_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

func Example() {
	ctx := context.Background()
	model, err := pretrained.Load(ctx, "tiny")
	if err != nil {
		log.Fatal(err)
	}
	doc, err := extract.New(model).Text(ctx, "The staff were friendly, but the breakfast was terrible.")
	if err != nil {
		log.Fatal(err)
	}
	for _, o := range doc.Opinions {
		fmt.Printf("%v: %q about %q\n", o.Polarity, o.Expression.Text(doc.Text), o.Target.Text(doc.Text))
	}
	// Output:
	// Positive: "friendly" about "The staff"
	// Negative: "terrible" about "the breakfast"
}

func ExampleExtractor_Stream() {
	ctx := context.Background()
	model, err := pretrained.Load(ctx, "tiny")
	if err != nil {
		log.Fatal(err)
	}
	// data.Read gives a file's records in the same form.
	docs := extract.Texts("The location is excellent.", "La habitación estaba sucia.")
	for doc, err := range extract.New(model, extract.Workers(2)).Stream(ctx, docs) {
		if err != nil {
			log.Fatal(err)
		}
		for _, o := range doc.Opinions {
			fmt.Println(doc.ID, o.Polarity)
		}
	}
	// Output:
	// 1 Positive
	// 2 Negative
}

func ExampleExtractor_Run() {
	ctx := context.Background()
	model, err := pretrained.Load(ctx, "tiny")
	if err != nil {
		log.Fatal(err)
	}
	folder, err := os.MkdirTemp("", "graphs")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()

	report, err := extract.New(model).Run(ctx, extract.Job{
		Inputs: []string{"../examples/reviews.csv"},
		Read:   data.ReadOptions{TextField: "review"},
		Output: filepath.Join(folder, "graphs.parquet"),
		Resume: true,
	})
	fmt.Println(report.Records, "records, error:", err)
	// Output: 8 records, error: <nil>
}
