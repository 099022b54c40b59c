// Command summary measures sentigraph summarize, on reviews whose opinions are extracted.
//
//	summary planted OPINIONS        how often a planted complaint is the first change
//	summary reviews N OPINIONS      N varied reviews as JSONL, to time the command on
//	summary opinions N OPINIONS     the same, with N opinions in all
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/sentigraph/sentigraph/data"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	usage := errors.New("usage: summary planted OPINIONS, or summary reviews|opinions N OPINIONS")
	if len(args) < 2 {
		return usage
	}
	reviews, err := data.ReadAll(args[len(args)-1], data.ReadOptions{})
	if err != nil {
		return err
	}
	if len(reviews) <= lastPeriod {
		return fmt.Errorf("there must be over %d reviews", lastPeriod)
	}
	if args[0] == "planted" {
		return measurePlanted(context.Background(), reviews)
	}
	n, err := strconv.Atoi(args[1])
	if err != nil || args[0] != "reviews" && args[0] != "opinions" {
		return usage
	}
	return writeMany(os.Stdout, reviews, n, args[0] == "opinions")
}
