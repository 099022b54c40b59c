package models

import (
	"github.com/sentigraph/sentigraph/internal/encoder"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

// Config is the shape of a model, and how it decides: its Encoder, the Layers and
// Hidden size of its BiLSTMs, its Dropout, Head and SpanThreshold, whether it reads
// Passages, and its Styles. A model without styles has its MinConfidence and
// Calibration here. Check reports a setting that is out of range.
type Config = network.Config

// EncoderConfig is the shape of a model's encoder. A transformer has a Name, Revision,
// Layers, FrozenLayers and adapters' Rank, and may run in Float32. It is pruned to the share
// Keep, and lets sentences leave early by ExitAfter and ExitBelow. Without a name, the
// encoder is character n-grams, with Buckets, a Width and Syllables. Both have a Dropout.
type EncoderConfig = encoder.Config

// The values of Config.Head. The parsers differ in which word of a span stands for it.
const (
	Tagger          = network.Tagger
	HeadFinalParser = network.HeadFinalParser
	HeadFirstParser = network.HeadFirstParser
)

// A Style is one manner of marking opinions. Corpora disagree on what counts as an
// opinion and where its spans end, so a model is told whose manner to follow. A style
// has a Name, the MinConfidence from which an opinion is reported, and a Calibration.
type Style = network.Style

// General is the default style: whatever a careful reader would list as praise or
// as a complaint is an opinion.
const General = network.General

// StandardStyles lists the styles of the shipped models.
func StandardStyles() []string { return network.StandardStyles() }

// A Calibration's Confidence method turns an opinion's score into the probability
// that it is right, by a LogSlope and an Offset. The zero value changes nothing.
type Calibration = network.Calibration

// A Run records one training of a model: its Recipe and Sources, the Epoch that was
// kept, and that epoch's DevSF1.
type Run = network.Run

// A Source is a file that a run read. It has a Name, a Use ("train", "dev" or
// "unlabelled"), a Language, its number of Records and their Digest, and says
// whether it is ModelLabelled.
type Source = network.Source

// Provenance is what a model's file says of it: its Config, EncoderDigest and
// Fingerprint, its History, the sketch of the sentences that it has Seen, and whether
// it HasLexicon, whose own sources are not recorded.
type Provenance = network.Provenance

// ParseProvenance reads a model's file without loading the model or its encoder.
func ParseProvenance(content []byte, name string) (Provenance, error) {
	return network.ParseProvenance(content, name)
}
