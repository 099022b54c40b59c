// Package encoder turns words into vectors: by hashed character n-grams, or by a
// pretrained BERT or XLM-R with low-rank adapters.
package encoder

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/text"
)

// ParamPrefix starts the name of every parameter of an encoder.
const ParamPrefix = "encoder."

// An Encoder gives each word of a batch a vector.
type Encoder interface {
	Width() int
	// Prepare must follow the setting of the parameters and come before Encode.
	// An encoder prepared for inference does not see later changes to them.
	// It refuses pretrained files of another digest than want, unless that is empty.
	Prepare(ctx context.Context, training bool, want string) error
	// Digest identifies the pretrained files of a prepared encoder, if it has any.
	Digest() string
	// Regroup joins the characters of scripts without spaces into the units that
	// the encoder knows. It returns the sentence itself if there are none.
	Regroup(sentence []text.Word) []text.Word
	// Encode returns a row for each word of the sentences, none of which is empty.
	// marks has no rows, or one for each word, which an encoder that reads context
	// adds to the word's state below its first layer that learns.
	Encode(p *nn.Pass, sentences [][]text.Word, marks nn.Tensor) (Encoding, error)
}

// An Encoding is a batch's vectors, and what its exits need to learn.
type Encoding struct {
	nn.Tensor
	forks []fork
}

// Config describes an encoder.
type Config struct {
	// Name is a transformer's name on the Hugging Face hub, or its folder. If it
	// is empty, the encoder hashes character n-grams.
	Name     string `json:"name,omitempty" toml:"name"`
	Revision string `json:"revision,omitempty" toml:"revision"`
	// Layers is how many of the transformer's lower layers to keep; 0 keeps all.
	Layers int `json:"layers,omitempty" toml:"layers"`
	// FrozenLayers is how many of the lowest get no adapters, and so need no backward pass.
	FrozenLayers int `json:"frozen_layers,omitempty" toml:"frozen_layers"`
	// Rank is the adapters' rank.
	Rank int `json:"rank,omitempty" toml:"rank"`
	// Keep, unless 0, is the share of the adapted layers' weights that training keeps,
	// by choosing among their attention heads and feed-forward units.
	Keep float64 `json:"keep,omitempty" toml:"keep"`
	// ExitAfter, unless 0, is how many layers read every sentence. Before each further one,
	// a sentence leaves if each word's probability of being in an opinion is below ExitBelow.
	ExitAfter int     `json:"exit_after,omitempty" toml:"exit_after"`
	ExitBelow float32 `json:"exit_below,omitempty" toml:"exit_below"`
	// Float32 runs the transformer's products in fp32 rather than int8.
	Float32 bool `json:"float32,omitempty" toml:"float32"`

	// Buckets is the number of n-gram vectors, and Width their length.
	Buckets int `json:"buckets,omitempty" toml:"buckets"`
	Width   int `json:"width,omitempty" toml:"width"`
	// Syllables adds n-grams for scripts whose characters are syllables or words: those
	// across the neighbours of a character in a script without spaces, and those of one
	// and two syllables in Korean.
	Syllables bool `json:"syllables,omitempty" toml:"syllables"`

	// Dropout is the share of a transformer's activations, or of a word's
	// n-grams, that training hides.
	Dropout float32 `json:"dropout,omitempty" toml:"dropout"`
}

// Check reports a setting that is out of range, as far as is known without the
// transformer's files.
func (c Config) Check() error {
	const maxNgramWeights, maxRank, leastKept, likeliestExit = 1 << 28, 256, 0.1, 0.5
	switch isNgrams := c.Name == ""; {
	case !(c.Dropout >= 0 && c.Dropout < 1):
		return errors.New("the encoder's dropout must be at least 0 and less than 1")
	case isNgrams && (c.Revision != "" || max(c.Layers, c.FrozenLayers, c.Rank, c.ExitAfter) > 0 || c.Keep != 0):
		return errors.New("an encoder with a revision, layers, a rank, exits or a share to keep is a transformer, and needs a name")
	case isNgrams && (c.Buckets < 1 || c.Width < 1 || c.Buckets > maxNgramWeights/c.Width):
		return fmt.Errorf("the encoder's buckets and width must be positive, and their product at most %d", maxNgramWeights)
	case !isNgrams && c.Syllables:
		return errors.New("syllables is for character n-grams, not for a transformer")
	case !isNgrams && (c.Rank < 1 || c.Rank > maxRank):
		return fmt.Errorf("the adapters' rank must be from 1 to %d", maxRank)
	case c.Keep != 0 && !(c.Keep >= leastKept && c.Keep <= 1):
		return fmt.Errorf("the share of the encoder to keep must be from %v to 1", leastKept)
	case (c.ExitAfter != 0 || c.ExitBelow != 0) && !(c.ExitAfter > c.FrozenLayers && c.ExitBelow > 0 && c.ExitBelow <= likeliestExit):
		return fmt.Errorf("exit_after must be more than frozen_layers, and exit_below above 0 and at most %v", likeliestExit)
	}
	return nil
}

// New adds the parameters of the encoder that config describes to s. For a
// transformer it fetches the files, and pins their revision in config.
func New(ctx context.Context, s *nn.Params, config *Config, client *hub.Client) (Encoder, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	if config.Name == "" {
		return newNgrams(s, *config), nil
	}
	return newTransformer(ctx, s, config, client)
}

// abridge keeps the two ends of a very long word, which is all that says anything.
func abridge(word string) string {
	const keep = 16
	if len(word) <= 2*keep || utf8.RuneCountInString(word) <= 2*keep {
		return word
	}
	letters := []rune(word)
	return string(letters[:keep]) + string(letters[len(letters)-keep:])
}

// isName reports whether a word's capitals may mean something: it is not first
// in its sentence, and not all capitals. Other words are read in lower case, so
// that text gives the same opinions however it is shouted.
func isName(sentence []text.Word, i int) bool {
	form := sentence[i].Form
	return i > 0 && strings.ContainsFunc(form, unicode.IsUpper) && strings.ContainsFunc(form, unicode.IsLower)
}
