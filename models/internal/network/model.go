// Package network is the model behind package models: its layers, its file, and
// what training needs of it.
//
// A sentence's words go through an encoder, gain their lexicon features and are
// read by a BiLSTM. Three taggers then find holders, targets and expressions,
// and a relation classifier links them into opinions. A dependency graph parser
// can take the place of both.
package network

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/checksum"
	"github.com/sentigraph/sentigraph/internal/encoder"
	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/spelling"
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/internal/negation"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

// The values of Config.Head. The parsers differ in which word of a span stands for it.
const (
	Tagger          = "tagger"
	HeadFinalParser = "head-final"
	HeadFirstParser = "head-first"
)

// Config is the shape of a model, and how it decides.
type Config struct {
	Encoder encoder.Config `json:"encoder" toml:"encoder"`
	// Layers is the number of BiLSTMs, and Hidden the size of each direction.
	Layers  int     `json:"layers" toml:"layers"`
	Hidden  int     `json:"hidden" toml:"hidden"`
	Dropout float32 `json:"dropout" toml:"dropout"`
	// Head is what finds the opinions above the BiLSTMs. Empty means Tagger.
	Head string `json:"head,omitempty" toml:"head"`
	// SpanThreshold is the probability from which a word is taken into a span.
	SpanThreshold float32 `json:"span_threshold" toml:"span_threshold"`
	// Passages makes the model read on past a single line break or a doubtful full
	// stop, and judge for itself whether the sentence has ended.
	Passages bool `json:"passages,omitempty" toml:"passages"`
	// Styles are those that the model was trained in. One without any has its
	// MinConfidence and Calibration here; see [Style].
	Styles        []Style     `json:"styles,omitempty" toml:"-"`
	MinConfidence float32     `json:"min_confidence" toml:"-"`
	Calibration   Calibration `json:"calibration,omitzero" toml:"-"`
}

// Check reports a setting that is out of range.
func (c Config) Check() error {
	switch {
	case !slices.Contains([]string{"", Tagger, HeadFinalParser, HeadFirstParser}, c.Head):
		return fmt.Errorf("unknown head %q: use %s, %s or %s", c.Head, Tagger, HeadFinalParser, HeadFirstParser)
	case c.Layers < 1 || c.Layers > 8:
		return errors.New("the model's layers must be from 1 to 8")
	case c.Hidden < 1 || c.Hidden > 1024:
		return errors.New("the model's hidden size must be from 1 to 1024")
	case !(c.Dropout >= 0 && c.Dropout < 1):
		return errors.New("the model's dropout must be at least 0 and less than 1")
	case !(c.SpanThreshold > 0 && c.SpanThreshold < 1) || c.MinConfidence < 0.001 || c.MinConfidence >= 1:
		return errors.New("the model's span_threshold and min_confidence must be between 0 and 1")
	}
	return c.Encoder.Check()
}

// A Model finds opinions. Once loaded, it is safe for concurrent use.
type Model struct {
	Config  Config
	Lexicon *lexicon.Lexicon // nil for a model without one
	// History lists the training runs that made the model, oldest first.
	History []Run
	// Seen is the stored sketch of the sentences that it and its teachers saw, or empty.
	Seen []byte
	// Spellings are those that a model on n-grams has learned, or nil if there is no record.
	Spellings *spelling.Record
	// Path is that of its file, from which the file gives a local encoder's.
	Path string

	// The file that it was loaded from had this checksum and this lexicon.
	fileSum     checksum.Sum
	fileLexicon *lexicon.Lexicon
	// newExits says that the file lacked some of the encoder's exits.
	newExits bool

	style   int // in Config.Styles
	params  *nn.Params
	encoder encoder.Encoder
	marks   marks
	norm    nn.LayerNorm
	lstms   []nn.BiLSTM
	head    head

	passes *sync.Pool
}

// An Option changes how a model is made or loaded.
type Option func(*options)

type options struct {
	hub      *hub.Client
	training bool
	config   *Config
	lexicon  *lexicon.Lexicon

	style       string
	addedStyles []string
}

// ForTraining loads a model that can go on learning, which is slower to start and
// to run. Unless they are nil, config and words replace the file's own; they must
// need tensors of the same shapes, though the encoder may keep more layers.
func ForTraining(config *Config, words *lexicon.Lexicon) Option {
	return func(o *options) { o.training, o.config, o.lexicon = true, config, words }
}

// WithHub lets change adjust the client that fetches encoders.
func WithHub(change func(*hub.Client)) Option { return func(o *options) { change(o.hub) } }

func applyOptions(list []Option) options {
	o := options{hub: hub.FromEnvironment()}
	for _, option := range list {
		option(&o)
	}
	return o
}

// New returns a model with random weights, ready to train. words may be nil.
func New(ctx context.Context, config Config, words *lexicon.Lexicon, seed uint64, list ...Option) (*Model, error) {
	m, err := build(ctx, config, words, applyOptions(list))
	if err != nil {
		return nil, err
	}
	m.params.Randomize(seed)
	return m, m.prepare(ctx, true, "")
}

func build(ctx context.Context, config Config, words *lexicon.Lexicon, o options) (m *Model, err error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	config.addStyles(o.addedStyles)
	m = &Model{Config: config, Lexicon: words, params: new(nn.Params), passes: &sync.Pool{New: func() any { return new(nn.Pass) }}}
	if m.style, err = config.styleIndex(o.style); err != nil {
		return nil, err
	}
	if m.encoder, err = encoder.New(ctx, m.params, &m.Config.Encoder, o.hub); err != nil {
		return nil, err
	}
	m.norm = nn.NewLayerNorm(m.params, "norm", m.encoder.Width())
	width := m.encoder.Width() + featureWidth(m.Lexicon)
	for i := range config.Layers {
		m.lstms = append(m.lstms, nn.NewBiLSTM(m.params, "lstm."+strconv.Itoa(i), width, config.Hidden))
		width = 2 * config.Hidden
	}
	switch config.Head {
	case "", Tagger:
		m.head = newTaggerHead(m.params, config, width, featureWidth(m.Lexicon))
	case HeadFinalParser:
		m.head = newParserHead(m.params, config, width, graph.HeadFinal)
	case HeadFirstParser:
		m.head = newParserHead(m.params, config, width, graph.HeadFirst)
	}
	m.marks = newMarks(m.params, config, m.encoder.Width())
	return m, nil
}

func (m *Model) prepare(ctx context.Context, training bool, encoderDigest string) error {
	if training || m.Config.Encoder.Float32 {
		m.params.Pack()
	} else {
		m.params.Quantize()
	}
	if err := m.encoder.Prepare(ctx, training, encoderDigest); err != nil {
		return err
	}
	rememberEncoder(m.Config.Encoder.Name, m.EncoderDigest())
	return nil
}

func featureWidth(words *lexicon.Lexicon) int {
	if words == nil {
		return 0
	}
	return words.FeatureWidth()
}

// A reading is a batch of sentences, with a row of states and of lexicon features for each word.
type reading struct {
	sentences        [][]text.Word
	lengths          []int
	states, features nn.Tensor
	spanThreshold    float32
	encoding         encoder.Encoding
}

// A head turns a reading into opinions, whose fragments count words.
type head interface {
	opinions(p *nn.Pass, r reading, minConfidence float32) [][]graph.Opinion
	// loss returns the summed loss of the examples that were read, and records its gradient.
	loss(p *nn.Pass, r reading, examples []*Example) float64
}

// read takes a style for each sentence, or none for the model's own.
func (m *Model) read(p *nn.Pass, sentences [][]text.Word, styles []int) (r reading, err error) {
	if styles == nil {
		styles = slices.Repeat([]int{m.style}, len(sentences))
	}
	marks := m.marks.forward(p, sentences, styles)
	if r.encoding, err = m.encoder.Encode(p, sentences, marks); err != nil {
		return r, err
	}
	vectors := r.encoding.Tensor
	r.features = p.Input(vectors.Rows, featureWidth(m.Lexicon))
	r.sentences, r.lengths = sentences, make([]int, len(sentences))
	r.spanThreshold = m.Config.SpanThreshold
	var terms []string
	row := 0
	for i, words := range sentences {
		if m.Lexicon != nil {
			terms = negation.AppendTerms(terms[:0], words)
			m.Lexicon.Features(r.features.Data[row*r.features.Cols:][:len(words)*r.features.Cols], terms)
		}
		r.lengths[i], row = len(words), row+len(words)
	}

	if vectors = m.norm.Forward(p, vectors); marks.Rows > 0 {
		nn.AddTo(p, vectors, marks)
	}
	r.states = nn.Dropout(p, nn.Concat(p, vectors, r.features), m.Config.Dropout)
	for _, lstm := range m.lstms {
		r.states = nn.Dropout(p, lstm.Forward(p, r.states, r.lengths), m.Config.Dropout)
	}
	return r, nil
}
