package network

import (
	"github.com/sentigraph/sentigraph/internal/checksum"
	"github.com/sentigraph/sentigraph/internal/fingerprint"
)

// Provenance is what a model's file says of the model, and of what it learned from.
type Provenance struct {
	History []Run
	// HasLexicon says that it reads a lexicon, whose own sources are not recorded.
	HasLexicon bool
	Config     Config
	// EncoderDigest identifies a pretrained encoder's files. Version 1 does not record it.
	EncoderDigest string
	// Seen is the file's sketch of sentences, which is empty in version 1.
	Seen []byte
	// Fingerprint is that of the loaded model in its default style, provided that the
	// file has the digest of any pretrained encoder that it needs.
	Fingerprint string
}

// ParseProvenance reads a model's file without loading the model or its encoder.
func ParseProvenance(content []byte, name string) (Provenance, error) {
	f, err := parseModelFile(content, name)
	if err != nil {
		return Provenance{}, err
	}
	return Provenance{
		History: f.History, HasLexicon: f.Tensors.Has(lexiconTensor), Config: f.Config, EncoderDigest: f.EncoderDigest, Seen: f.Seen,
		Fingerprint: fingerprintOf(f.sum, f.EncoderDigest, f.Config, f.Config.defaultStyle(), ""),
	}, nil
}

// Fingerprint identifies all that decides a loaded model's opinions: the program, the
// model's file, its encoder, its style, and a config or lexicon that a caller has changed.
func (m *Model) Fingerprint() string {
	otherLexicon := ""
	if m.Lexicon != m.fileLexicon {
		var sum checksum.Sum
		if m.Lexicon != nil {
			_ = m.Lexicon.Write(&sum) // a sum never fails
		}
		otherLexicon = sum.String()
	}
	return fingerprintOf(m.fileSum, m.EncoderDigest(), m.Config, m.style, otherLexicon)
}

func fingerprintOf(file checksum.Sum, encoderDigest string, config Config, style int, otherLexicon string) string {
	config.Encoder.Name, config.Encoder.Revision = "", "" // where an encoder lies decides nothing
	return fingerprint.Of(file.String(), encoderDigest, config, style, otherLexicon)
}
