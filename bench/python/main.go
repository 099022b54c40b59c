// Command python is the Go side of speed.py. It prints the median time, in seconds,
// that a loaded model takes to answer one sentence.
//
//	go run ./python MODEL CALLS SENTENCE
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: go run ./python MODEL CALLS SENTENCE")
	}
	calls, err := strconv.Atoi(os.Args[2])
	if err != nil || calls < 1 {
		log.Fatal("CALLS must be 1 or more")
	}
	ctx := context.Background()
	model, err := pretrained.Load(ctx, os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	extractor := extract.New(model)
	times := make([]float64, calls)
	for i := range times {
		start := time.Now()
		if _, err := extractor.Text(ctx, os.Args[3]); err != nil {
			log.Fatal(err)
		}
		times[i] = time.Since(start).Seconds()
	}
	slices.Sort(times)
	fmt.Println(times[calls/2])
}
