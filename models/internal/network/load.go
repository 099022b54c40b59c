package network

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/sentigraph/sentigraph/internal/encoder"
	"github.com/sentigraph/sentigraph/internal/spelling"
	"github.com/sentigraph/sentigraph/internal/tensorfile"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

// Load reads a model's file, and fetches its encoder if that is not on disk.
func Load(ctx context.Context, path string, options ...Option) (*Model, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(ctx, content, path, options...)
}

// Parse is Load for a file's content. name is its path, or what errors call it.
func Parse(ctx context.Context, content []byte, name string, options ...Option) (*Model, error) {
	f, err := parseModelFile(content, name)
	if err != nil {
		return nil, err
	}
	m, err := f.loadWithItsEncoder(ctx, applyOptions(options))
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", name, err)
	}
	m.Path = name
	return m, nil
}

// loadWithItsEncoder tries each place, since a folder of the encoder's name may hold
// another encoder. If none will do, it tells what is wrong with the first.
func (f *File) loadWithItsEncoder(ctx context.Context, o options) (*Model, error) {
	first := f.Config.Encoder
	var firstErr error
	for _, place := range f.encoderPlaces {
		f.Config.Encoder.Name = place
		m, err := f.load(ctx, o)
		if err == nil || ctx.Err() != nil {
			return m, err
		}
		firstErr = cmp.Or(firstErr, err)
	}
	if o.config != nil { // the recipe may be at fault
		return nil, firstErr
	}
	return nil, cmp.Or(encoder.Mismatch(ctx, first, *o.hub, f.EncoderDigest), firstErr)
}

// parseModelFile is ParseFile with the model's name, and the remedy, in its errors.
func parseModelFile(content []byte, name string) (*File, error) {
	f, err := ParseFile(content, name)
	switch {
	case errors.Is(err, ErrDamaged), errors.Is(err, tensorfile.ErrMalformed):
		return nil, fmt.Errorf("model %s: %w; get a good copy, or train it again", name, err)
	case err != nil:
		return nil, fmt.Errorf("model %s: %w", name, err)
	}
	return f, nil
}

// Adapted returns the shape of a model that goes on from the stored one. wanted, unless
// nil, replaces its shape, but for the styles, the reading of passages, the pruning and the
// exits that were learned.
func Adapted(stored Config, wanted *Config) Config {
	adapted := *cmp.Or(wanted, &stored)
	adapted.Styles, adapted.Passages = stored.Styles, adapted.Passages || stored.Passages
	if kept := stored.Encoder.Keep; kept > 0 && adapted.Encoder.Keep == 0 {
		adapted.Encoder.Keep = kept
	}
	if adapted.Encoder.ExitAfter == 0 {
		adapted.Encoder.ExitAfter, adapted.Encoder.ExitBelow = stored.Encoder.ExitAfter, stored.Encoder.ExitBelow
	}
	return adapted
}

func (f *File) load(ctx context.Context, o options) (*Model, error) {
	var words *lexicon.Lexicon
	if stored, err := f.Tensors.Bytes(lexiconTensor); err == nil {
		if words, err = lexicon.Read(bytes.NewReader(stored), "its lexicon"); err != nil {
			return nil, err
		}
	}
	if have, want := featureWidth(o.lexicon), featureWidth(words); o.lexicon != nil && have != want {
		return nil, fmt.Errorf("it takes %d lexicon features, and the new lexicon gives %d: use one with as many classes, or train from the start", want, have)
	}
	config := Adapted(f.Config, o.config)
	if folder := config.Encoder.Name; o.config == nil && filepath.IsAbs(folder) && !isFolder(folder) {
		return nil, fmt.Errorf("its encoder's folder is missing: put it, or a link to it, at %s", folder)
	}
	m, err := build(ctx, config, cmp.Or(o.lexicon, words), o)
	if err != nil {
		return nil, err
	}
	if stored, err := f.Tensors.Bytes(spellingsTensor); err == nil {
		if m.Spellings, err = spelling.Parse(stored); err != nil {
			return nil, err
		}
	}
	// A copy of the sketch lets the file's content be freed.
	m.History, m.Seen, m.fileSum, m.fileLexicon = f.History, slices.Clone(f.Seen), f.sum, words
	if err := m.fill(f.Tensors, f.Config); err != nil && o.config != nil {
		return nil, fmt.Errorf("%w: the recipe's [model] must describe this model in full, or be left out", err)
	} else if err != nil {
		return nil, err
	}
	return m, m.prepare(ctx, o.training, f.EncoderDigest)
}
