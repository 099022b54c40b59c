// Command summary makes large inputs for sentigraph summarize, from reviews whose opinions are extracted.
//
//	summary reviews N OPINIONS      N varied reviews as JSONL, to time the command on
//	summary opinions N OPINIONS     the same, with N opinions in all
package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	usage := errors.New("usage: summary reviews|opinions N OPINIONS")
	if len(args) != 3 || args[0] != "reviews" && args[0] != "opinions" {
		return usage
	}
	n, err := strconv.Atoi(args[1])
	if err != nil {
		return usage
	}
	reviews, err := data.ReadAll(args[2], data.ReadOptions{})
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(reviews, func(doc graph.Document) bool { return len(doc.Opinions) > 0 }) {
		return fmt.Errorf("%s has no opinions: run sentigraph extract on it first", args[2])
	}
	return writeMany(os.Stdout, reviews, n, args[0] == "opinions")
}
