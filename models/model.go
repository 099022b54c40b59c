// Package models finds the opinions in texts. A model comes from [Load], or from
// package pretrained; package train makes new ones.
//
// A sentence's words go through an encoder, gain their lexicon features and are
// read by a BiLSTM. Three taggers then find holders, targets and expressions,
// and a relation classifier links them into opinions. A dependency graph parser
// can take the place of both.
package models

import (
	"context"
	"io"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/spelling"
	"github.com/sentigraph/sentigraph/models/internal/network"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

// A Model finds opinions. Once loaded, it is safe for concurrent use.
type Model struct {
	Config  Config
	Lexicon *lexicon.Lexicon // nil for a model without one
	// History lists the training runs that made the model, oldest first.
	History []Run

	loaded *network.Model
}

func wrap(n *network.Model, err error) (*Model, error) {
	if err != nil {
		return nil, err
	}
	return &Model{n.Config, n.Lexicon, n.History, n}, nil
}

// current returns the network with the model's fields, which a caller may have changed.
func (m *Model) current() *network.Model {
	n := *m.loaded
	n.Config, n.Lexicon, n.History = m.Config, m.Lexicon, m.History
	return &n
}

// Load reads a model's file, and fetches its encoder if that is not on disk. It refuses
// a damaged file, and an encoder other than the one that the model was trained with.
func Load(ctx context.Context, path string, options ...Option) (*Model, error) {
	return wrap(network.Load(ctx, path, options...))
}

// Parse is Load for a file's content. Errors call the model name, and a local
// encoder is looked for as if that were the file's path.
func Parse(ctx context.Context, content []byte, name string, options ...Option) (*Model, error) {
	return wrap(network.Parse(ctx, content, name, options...))
}

// Predict returns the opinions in each text, in the order of their expressions.
// It runs on one core. A text's opinions do not depend on the other texts.
func (m *Model) Predict(ctx context.Context, texts []string) ([][]graph.Opinion, error) {
	return m.current().Predict(ctx, texts)
}

// BatchBytes is how much text Predict needs in a call to run at full speed.
func (m *Model) BatchBytes() int { return m.current().BatchBytes() }

// InStyle returns the model as it marks opinions in the named style, sharing its
// weights. The empty name is the default: [General], or else the model's first. A
// model without styles has one manner, which any of the [StandardStyles] names.
func (m *Model) InStyle(name string) (*Model, error) {
	n := m.current()
	styled, err := n.InStyle(name)
	if styled == n {
		return m, nil
	}
	return wrap(styled, err)
}

// A LanguageWatch follows the texts of one run, which Add takes. Foreign reports whether
// much of them is in a script or a language that the model has not learned, and Settled
// whether there has been enough text to say so before the run ends. It is not safe for
// concurrent use.
type LanguageWatch = spelling.Watch

// WatchLanguage starts a watch. It returns nil if the model has no record of what it has
// learned, as a transformer has none.
func (m *Model) WatchLanguage() *LanguageWatch {
	if m.loaded.Spellings == nil {
		return nil
	}
	return spelling.NewWatch(m.loaded.Spellings)
}

// Style returns the style that the model follows. It has no name if the model has no styles.
func (m *Model) Style() Style { return m.current().Style() }

// Fingerprint identifies all that decides the model's opinions: its weights, Config,
// Lexicon, encoder and style, and the build of the program.
func (m *Model) Fingerprint() string { return m.current().Fingerprint() }

// Write writes the model's file, with weights of 16 bits. A local encoder's path is
// given from where the model was loaded.
func (m *Model) Write(w io.Writer) error { return m.current().Write(w) }
