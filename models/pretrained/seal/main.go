// Seal rewrites models in today's format, with their weights unchanged. It is for a
// shipped model that has no checksum, no digest of its encoder, or no whole sketch.
//
//	seal CORPORA MODEL...
//
// Every file in a model's history, which includes its teachers' files, must be somewhere
// under CORPORA, with its name and its recorded digest. The sketch gets their sentences,
// less the unlabelled ones that the recipes beside the model exclude. That is more than
// the model saw where a recipe drew a sample, since the draw is not recorded.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/encoder"
	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "seal:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	if len(args) < 2 {
		return errors.New("usage: seal CORPORA MODEL [MODEL...]")
	}
	c, err := listCorpora(args[0])
	if err != nil {
		return err
	}
	for _, path := range args[1:] {
		sentences, err := seal(ctx, c, path)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if _, err := fmt.Fprintf(out, "%s: sealed, with a sketch of %d sentences\n", path, sentences); err != nil {
			return err
		}
	}
	return nil
}

func seal(ctx context.Context, c *corpora, path string) (sentences int, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	f, err := network.ParseFile(content, path)
	if err != nil {
		return 0, err
	}
	recipes, err := readRecipes(filepath.Dir(path), c.folder)
	if err != nil {
		return 0, err
	}
	seen, err := c.sketchOf(ctx, f.History, recipes)
	if err != nil {
		return 0, err
	}
	f.Seen = seen.Bytes()
	if f.Config.Encoder.Name != "" && f.EncoderDigest == "" {
		if f.EncoderDigest, err = encoder.Digest(ctx, f.Config.Encoder, hub.FromEnvironment()); err != nil {
			return 0, err
		}
	}
	return seen.Len(), atomicfile.Write(path, func(w io.Writer) error { return f.Write(w, path) })
}
