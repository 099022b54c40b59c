package network

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/sentigraph/sentigraph/internal/tensorfile"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

// A model's file is safetensors: a tensor for each parameter, the lexicon's file
// as a tensor of bytes, and these keys of metadata.
const (
	formatVersion = "1"
	versionKey    = "sentigraph_format"
	configKey     = "config"
	historyKey    = "history"
	lexiconTensor = "lexicon"
)

// A Run records one training of a model.
type Run struct {
	Recipe json.RawMessage `json:"recipe"`
	// Sources are the files that the run learned from or chose its epoch on.
	Sources []Source `json:"sources"`
	// Epoch is the one that was kept, and DevSF1 its mean score.
	Epoch  int     `json:"epoch"`
	DevSF1 float64 `json:"dev_sf1"`
}

// A Source is a file of labelled texts.
type Source struct {
	Name string `json:"name"`
	// Use is "train", "dev" or "unlabelled".
	Use string `json:"use"`
	// Language is what the recipe said, or empty if it is not known.
	Language string `json:"language,omitempty"`
	// ModelLabelled says that its opinions have confidences, as a model's do, or
	// that it came by way of a teacher.
	ModelLabelled bool `json:"model_labelled,omitempty"`
	Records       int  `json:"records"`
	// Digest is a SHA-256 of the texts and opinions.
	Digest string `json:"digest"`
}

// Write writes the model's file, with weights of 16 bits.
func (m *Model) Write(w io.Writer) error {
	f, err := m.File()
	if err != nil {
		return err
	}
	for _, param := range m.params.All() {
		f.PutFloat16(param.Name, param.Matrix)
	}
	return f.Write(w)
}

// File returns the model's file with exact weights, which a checkpoint extends.
func (m *Model) File() (*tensorfile.File, error) {
	f := tensorfile.New()
	f.Metadata[versionKey] = formatVersion
	for key, value := range map[string]any{configKey: m.Config, historyKey: m.History} {
		encoded, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		f.Metadata[key] = string(encoded)
	}
	if m.Lexicon != nil {
		var words bytes.Buffer
		if err := m.Lexicon.Write(&words); err != nil {
			return nil, err
		}
		f.PutBytes(lexiconTensor, words.Bytes())
	}
	for _, param := range m.params.All() {
		f.PutFloat32(param.Name, param.Matrix)
	}
	return f, nil
}

// Fingerprint identifies the model's configuration, style and weights.
func (m *Model) Fingerprint() string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(m.Config) // as in the file, so that a later version agrees
	hash.Write([]byte(m.Style().Name))
	for _, param := range m.params.All() {
		hash.Write(tensorfile.FloatBytes(param.Data))
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Load reads a model's file, and fetches its encoder if that is not on disk.
func Load(ctx context.Context, path string, options ...Option) (*Model, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(ctx, content, path, options...)
}

// Parse is Load for a file's content. Errors call the model name.
func Parse(ctx context.Context, content []byte, name string, options ...Option) (*Model, error) {
	m, err := parse(ctx, content, applyOptions(options))
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", name, err)
	}
	return m, nil
}

// Provenance is what a model's file says that it learned from.
type Provenance struct {
	History []Run
	// HasLexicon says that it reads a lexicon, whose own sources are not recorded.
	HasLexicon bool
}

// ParseProvenance reads a model's file without loading the model or its encoder.
func ParseProvenance(content []byte, name string) (Provenance, error) {
	f, _, history, err := parseMetadata(content)
	if err != nil {
		return Provenance{}, fmt.Errorf("model %s: %w", name, err)
	}
	_, err = f.Bytes(lexiconTensor)
	return Provenance{history, err == nil}, nil
}

// ParseConfig reads a model's shape without loading the model or its encoder.
func ParseConfig(content []byte, name string) (Config, error) {
	_, config, _, err := parseMetadata(content)
	if err != nil {
		return Config{}, fmt.Errorf("model %s: %w", name, err)
	}
	return config, nil
}

func parseMetadata(content []byte) (f *tensorfile.File, config Config, history []Run, err error) {
	if f, err = tensorfile.Parse(content); err != nil {
		return nil, config, nil, err
	}
	switch version := f.Metadata[versionKey]; version {
	case formatVersion:
		// To pass over an unknown setting would be to run another model than was trained.
		settings := json.NewDecoder(strings.NewReader(f.Metadata[configKey]))
		settings.DisallowUnknownFields()
		if err = errors.Join(settings.Decode(&config), json.Unmarshal([]byte(f.Metadata[historyKey]), &history)); err != nil {
			err = fmt.Errorf("its metadata is damaged, or from a later sentigraph: %w", err)
		}
	case "":
		err = errors.New("it was not made by sentigraph train")
	default:
		err = fmt.Errorf("it has format version %s, and this sentigraph reads version %s: upgrade sentigraph", version, formatVersion)
	}
	return f, config, history, err
}

func parse(ctx context.Context, content []byte, o options) (*Model, error) {
	f, config, history, err := parseMetadata(content)
	if err != nil {
		return nil, err
	}
	var words *lexicon.Lexicon
	if stored, err := f.Bytes(lexiconTensor); err == nil {
		if words, err = lexicon.Read(bytes.NewReader(stored), "its lexicon"); err != nil {
			return nil, err
		}
	}

	if have, want := featureWidth(o.lexicon), featureWidth(words); o.lexicon != nil && have != want {
		return nil, fmt.Errorf("it takes %d lexicon features, and the new lexicon gives %d: use one with as many classes, or train from the start", want, have)
	}
	wanted := *cmp.Or(o.config, &config)
	wanted.Styles, wanted.Passages = config.Styles, wanted.Passages || config.Passages
	m, err := build(ctx, wanted, cmp.Or(o.lexicon, words), o)
	if err != nil {
		return nil, err
	}
	m.History = history
	if err := m.fill(f, config); err != nil && o.config != nil {
		return nil, fmt.Errorf("%w: the recipe's [model] must describe this model in full, or be left out", err)
	} else if err != nil {
		return nil, err
	}
	return m, m.prepare(ctx, o.training)
}
