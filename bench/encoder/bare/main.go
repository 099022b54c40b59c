// Command bare times all the layers of a transformer, and nothing after them, in
// sentigraph or in cybertron. extraction.py runs it.
//
// It reads batches of sentences of words as JSON, and encodes a batch on each
// core. It prints, as JSON, the number of pieces and the time of the fastest pass.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/parallel"
	"github.com/sentigraph/sentigraph/internal/tensorfile"
)

// A batch is sentences of words.
type batch [][]string

// An encodeFunc encodes a batch, and hands each word's state to visit. It is safe
// for concurrent use.
type encodeFunc func(b batch, visit func(state []float32)) error

func main() {
	engine := flag.String("engine", "int8", "int8, fp32 or cybertron")
	passes := flag.Int("passes", 1, "how many times to encode the batches")
	states := flag.String("states", "", "write each word's state to this `file`, as float32, and time nothing")
	flag.Parse()
	if flag.NArg() != 1 || *passes < 1 {
		log.Fatal("usage: bare [-engine NAME] [-passes N] [-states FILE] ENCODER < batches.json")
	}
	if err := run(context.Background(), *engine, flag.Arg(0), *passes, *states); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, engine, name string, passes int, statesPath string) error {
	var batches []batch
	if err := json.NewDecoder(os.Stdin).Decode(&batches); err != nil {
		return fmt.Errorf("read the batches: %w", err)
	}
	c, err := fetch(ctx, hub.FromEnvironment(), name)
	if err != nil {
		return err
	}
	var encode encodeFunc
	switch engine {
	case "int8", "fp32":
		encode, err = loadOurs(ctx, c, engine == "fp32")
	case "cybertron":
		encode, err = loadCybertron(c)
	default:
		err = fmt.Errorf("the engine is %q, and must be int8, fp32 or cybertron", engine)
	}
	if err != nil {
		return err
	}

	if statesPath != "" {
		states := make([][]float32, len(batches))
		if err := encodeAll(encode, batches, func(i int, state []float32) { states[i] = append(states[i], state...) }); err != nil {
			return err
		}
		return os.WriteFile(statesPath, tensorfile.FloatBytes(slices.Concat(states...)), 0o666)
	}
	warmUp := batches[:min(runtime.GOMAXPROCS(0), len(batches))] // pages the weights in
	if err := encodeAll(encode, warmUp, func(int, []float32) {}); err != nil {
		return err
	}
	seconds := math.Inf(1)
	for range passes {
		began := time.Now()
		if err := encodeAll(encode, batches, func(int, []float32) {}); err != nil {
			return err
		}
		seconds = min(seconds, time.Since(began).Seconds())
	}
	return json.NewEncoder(os.Stdout).Encode(map[string]any{"seconds": seconds, "pieces": c.countPieces(batches)})
}

func encodeAll(encode encodeFunc, batches []batch, visit func(batch int, state []float32)) error {
	errs := make([]error, len(batches))
	parallel.For(runtime.GOMAXPROCS(0), len(batches), func(i int) {
		errs[i] = encode(batches[i], func(state []float32) { visit(i, state) })
	})
	return errors.Join(errs...)
}
