package train

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/internal/encoder"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/textfile"
	"github.com/sentigraph/sentigraph/internal/tomlfile"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

// A Recipe says what to train, on what and for how long. Epochs, Batch and the
// rates take defaults that suit the encoder if they are 0.
type Recipe struct {
	Seed   uint64 `json:"seed" toml:"seed"`
	Epochs int    `json:"epochs" toml:"epochs"`
	// Batch is the number of sentences in a step.
	Batch int `json:"batch" toml:"batch"`
	// Rate is the peak learning rate above the encoder, and EncoderRate in it.
	Rate        float64 `json:"rate" toml:"rate"`
	EncoderRate float64 `json:"encoder_rate" toml:"encoder_rate"`
	WeightDecay float64 `json:"weight_decay" toml:"weight_decay"`
	// DevRecords, unless 0, is the most records of a dev set to score each epoch.
	DevRecords int `json:"dev_records,omitempty" toml:"dev_records"`
	// Lexicon is the path of a lexicon whose features the model takes.
	Lexicon string `json:"-" toml:"lexicon"`
	// Teacher is the name or path of a model that labels the sets' Unlabelled
	// texts and Swaps. Job.Teacher is its file.
	Teacher string `json:"-" toml:"teacher"`
	// AverageWith is the name or path of an earlier stage of the model that training goes
	// on from. Training then starts from the mean of their weights.
	AverageWith string `json:"-" toml:"average_with"`
	// Exclude lists files whose sentences, like those of the Dev files, are left
	// out of what the teacher labels.
	Exclude []string `json:"-" toml:"exclude"`
	// Model is nil for the shape of the model that training goes on from or, if
	// there is none, for DefaultModel("").
	Model *models.Config `json:"model" toml:"model"`
	Sets  []Set          `json:"data" toml:"data"`
}

// A Set is a corpus. Each counts alike in the dev score.
type Set struct {
	Name string `json:"name" toml:"name"`
	// Style names the manner of the set's labels, or of those that the teacher is to
	// give it. Empty is the model's default style.
	Style string `json:"style,omitempty" toml:"style"`
	// Language is a code such as "es", for the model's record of what it learned from.
	Language string   `json:"-" toml:"language"`
	Train    []string `json:"-" toml:"train"`
	// If no set has a Dev file, each holds out a part of its Train files.
	Dev []string `json:"-" toml:"dev"`
	// Sample is the share of the set's sentences in an epoch; 0 means 1. Epochs
	// take turns through the set, and a share over 1 repeats it.
	Sample float64 `json:"sample,omitempty" toml:"sample"`

	// Unlabelled files have texts for the teacher to label, in place of Train.
	Unlabelled []string `json:"-" toml:"unlabelled"`
	// Limit, unless 0, is the most of their sentences to use, drawn at random.
	Limit int `json:"limit,omitempty" toml:"limit"`
	// RatingOdds, unless 0, divides the teacher's odds of an opinion that contradicts
	// the rating, or the label of positive or negative, of its Unlabelled text.
	RatingOdds float64 `json:"rating_odds,omitempty" toml:"rating_odds"`
	// Swaps is how many copies to make of each Train sentence that has opinions,
	// with spans of other sentences in place of some of its own, for the teacher to
	// label. SwapSample is the share of them in an epoch; 0 means 1.
	Swaps      int     `json:"swaps,omitempty" toml:"swaps"`
	SwapSample float64 `json:"swap_sample,omitempty" toml:"swap_sample"`
}

// maxSample bounds how many times over an epoch can hold a set.
const maxSample = 100

const maxRatingOdds = 1_000_000

func (s Set) check(hasTeacher bool) error {
	_, err := language.Parse(s.Language)
	switch {
	case s.Language != "" && err != nil:
		return fmt.Errorf("unknown language %q: use a code such as en or pt-BR", s.Language)
	case !(0 <= min(s.Sample, s.SwapSample, float64(s.Swaps)) && max(s.Sample, s.SwapSample, float64(s.Swaps)) <= maxSample):
		return fmt.Errorf("the sample, swaps and swap_sample of %s must be from 0 to %d", s.title(), maxSample)
	case len(s.Unlabelled) > 0 && len(s.Train) > 0:
		return fmt.Errorf("%s has both train and unlabelled files: give each kind a [[data]] of its own", s.title())
	case s.Limit < 0 || s.Limit > 0 && len(s.Unlabelled) == 0:
		return fmt.Errorf("the limit of %s must be positive, and goes with unlabelled files", s.title())
	case s.RatingOdds != 0 && !(1 <= s.RatingOdds && s.RatingOdds <= maxRatingOdds && len(s.Unlabelled) > 0):
		return fmt.Errorf("the rating_odds of %s must be from 1 to %d, and go with unlabelled files", s.title(), maxRatingOdds)
	case s.Swaps > 0 && len(s.Train) == 0:
		return fmt.Errorf("%s has swaps, but no train file to make them from", s.title())
	case s.needsTeacher() && !hasTeacher:
		return fmt.Errorf("%s: unlabelled files and swaps need a teacher", s.title())
	}
	return nil
}

// title is what messages call the set: its name, or else its first file's.
func (s Set) title() string {
	return cmp.Or(slices.Concat([]string{s.Name}, s.Train, s.Unlabelled, s.Dev)...)
}

func (s Set) needsTeacher() bool { return len(s.Unlabelled) > 0 || s.Swaps > 0 }

// styles lists the styles that the sets name, with the general one for those that
// name none beside others that do.
func (r Recipe) styles() (names []string) {
	if slices.ContainsFunc(r.Sets, func(s Set) bool { return s.Style != "" }) {
		for _, set := range r.Sets {
			names = append(names, cmp.Or(set.Style, models.General))
		}
	}
	return names
}

// DefaultModel returns the usual shape of a model on the named transformer, or on
// character n-grams if the name is empty.
func DefaultModel(transformer string) *models.Config {
	config := &models.Config{Hidden: 128, SpanThreshold: 0.4, MinConfidence: confidences[0]}
	if transformer == "" {
		config.Encoder = encoder.Config{Buckets: 1 << 16, Width: 64, Dropout: 0.25}
		config.Layers, config.Dropout = 2, 0.3
	} else {
		config.Encoder = encoder.Config{Name: transformer, Rank: 16, Dropout: 0.05}
		config.Layers, config.Dropout = 1, 0.15
	}
	return config
}

// withDefaults fills in the schedule. A model that is adapted learns more gently.
func (r Recipe) withDefaults(config models.Config, adapting bool) Recipe {
	usual := Recipe{Epochs: 30, Batch: 16, Rate: 3e-3, EncoderRate: 6e-3}
	if config.Encoder.Name != "" {
		usual = Recipe{Epochs: 8, Batch: 16, Rate: 2e-3, EncoderRate: 7e-4}
	}
	if adapting {
		usual = Recipe{Epochs: 10, Batch: 8, Rate: usual.Rate / 3, EncoderRate: usual.EncoderRate / 3}
	}
	r.Epochs, r.Batch = cmp.Or(r.Epochs, usual.Epochs), cmp.Or(r.Batch, usual.Batch)
	r.Rate, r.EncoderRate = cmp.Or(r.Rate, usual.Rate), cmp.Or(r.EncoderRate, usual.EncoderRate)
	return r
}

// Check reports what is wrong with the schedule or the sets, without reading a file.
func (r Recipe) Check() error {
	if len(r.Sets) == 0 {
		return option.Errorf("Sets", "there is nothing to train on")
	}
	if !(min(float64(min(r.Epochs, r.Batch, r.DevRecords)), r.Rate, r.EncoderRate, r.WeightDecay) >= 0) {
		return errors.New("epochs, batch, dev_records, the rates and weight_decay cannot be negative")
	}
	if math.IsInf(max(r.Rate, r.EncoderRate, r.WeightDecay), 1) {
		return errors.New("the rates and weight_decay must be finite")
	}
	for _, set := range r.Sets {
		if err := set.check(r.Teacher != ""); err != nil {
			return err
		}
	}
	if r.Teacher != "" && !slices.ContainsFunc(r.Sets, Set.needsTeacher) {
		return errors.New("the teacher has nothing to label: give a set unlabelled files, or swaps")
	}
	return nil
}

// ReadRecipe reads a recipe's TOML file. Its paths are relative to the file, but
// its data's to dataFolder unless that is empty.
func ReadRecipe(path, dataFolder string) (Recipe, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return Recipe{}, err
	}
	content, err := tomlfile.Read(file)
	if errors.Is(err, tomlfile.ErrTooLarge) {
		return Recipe{}, option.Errorf("Recipe", "%s is too large for a recipe", path)
	}
	if err != nil {
		return Recipe{}, err
	}

	var r Recipe
	if err = tomlfile.Decode(content, &r); err == nil && r.Model != nil {
		var given struct{ Model map[string]any }
		if err = toml.Unmarshal(content, &given); err == nil {
			r.Model, err = ModelOf(given.Model)
		}
	}
	if err != nil {
		if format, _ := data.FormatOf(path); format.CanRead() {
			err = option.Errorf("Recipe", "%w", err)
		}
		return r, fmt.Errorf("recipe %s:%w", path, err)
	}
	r.ResolvePaths(filepath.Dir(path))
	for n, set := range r.Sets {
		if len(set.Train)+len(set.Dev)+len(set.Unlabelled) == 0 {
			return r, fmt.Errorf("recipe %s: [[data]] number %d names no train, dev or unlabelled file", path, n+1)
		}
	}
	for _, files := range r.dataFiles() {
		for i := range files {
			files[i] = tomlfile.Within(cmp.Or(dataFolder, filepath.Dir(path)), files[i])
		}
	}
	return r, nil
}

// ResolvePaths takes the paths of the lexicon, the teacher and a local encoder from folder.
func (r *Recipe) ResolvePaths(folder string) {
	r.Lexicon, r.Teacher = tomlfile.Within(folder, r.Lexicon), pretrained.Within(folder, r.Teacher)
	if r.Model != nil {
		local := tomlfile.Within(folder, r.Model.Encoder.Name)
		if info, err := os.Stat(local); err == nil && info.IsDir() {
			r.Model.Encoder.Name = local
		}
	}
}

// dataFiles returns each of the recipe's own lists of data files.
func (r Recipe) dataFiles() [][]string {
	lists := [][]string{r.Exclude}
	for _, set := range r.Sets {
		lists = append(lists, set.Train, set.Dev, set.Unlabelled)
	}
	return lists
}
