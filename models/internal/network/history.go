package network

import (
	"bytes"
	"encoding/json"
	"path/filepath"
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

// WithoutFolders returns a run whose recipe names a local encoder without its path.
func WithoutFolders(run Run) Run {
	var recipe struct{ Model Config }
	_ = json.Unmarshal(run.Recipe, &recipe) // one of another shape names no encoder
	if name := recipe.Model.Encoder.Name; filepath.IsAbs(name) {
		whole, _ := json.Marshal(name)
		short, _ := json.Marshal(filepath.Base(name))
		run.Recipe = bytes.ReplaceAll(run.Recipe, whole, short)
	}
	return run
}
