package network

import (
	"bytes"
	"io"

	"github.com/sentigraph/sentigraph/internal/tensorfile"
)

// Write writes the model's file, with weights of 16 bits.
func (m *Model) Write(w io.Writer) error {
	f, err := m.File()
	if err != nil {
		return err
	}
	for _, param := range m.params.All() {
		f.Tensors.PutFloat16(param.Name, param.Matrix)
	}
	return f.Write(w, m.Path)
}

// File returns the model's file with exact weights, which a checkpoint extends.
func (m *Model) File() (*File, error) {
	f := &File{Tensors: tensorfile.New(), Config: m.Config, History: m.History, EncoderDigest: m.EncoderDigest(), Seen: m.Seen}
	if m.Lexicon != nil {
		var words bytes.Buffer
		if err := m.Lexicon.Write(&words); err != nil {
			return nil, err
		}
		f.Tensors.PutBytes(lexiconTensor, words.Bytes())
	}
	if m.Spellings != nil {
		f.Tensors.PutBytes(spellingsTensor, m.Spellings.Bytes())
	}
	for _, param := range m.params.All() {
		f.Tensors.PutFloat32(param.Name, param.Matrix)
	}
	return f, nil
}

// EncoderDigest identifies the encoder's pretrained files. It is empty if there are none.
func (m *Model) EncoderDigest() string { return m.encoder.Digest() }
