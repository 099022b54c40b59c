package network

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/internal/checksum"
	"github.com/sentigraph/sentigraph/internal/tensorfile"
)

// A model's file is safetensors. It has a tensor of 16 bits for each parameter, and these
// tensors of bytes:
//
//	lexicon    the lexicon's file
//	seen       the sentences that the model or its teachers saw; see package sketch
//	spellings  those that a model on n-grams has learned; see package spelling
//	checksum   of the whole file; see [tensorfile.ChecksumTensor]
//
// Its metadata has these keys:
//
//	sentigraph_format  the version; a later one is refused
//	config             a [Config] as JSON; an unknown key is refused
//	history            a [Run] for each training that made the model, as JSON
//	encoder_digest     the checksums of the encoder's three files
//
// A checkpoint has its weights in 32 bits, and adds the optimiser's state, the best model
// so far and the key progress. Version 1 has no sketch, spellings, checksum or digest of
// its encoder, and still opens.
const (
	firstVersion, formatVersion = "1", "2"

	versionKey       = "sentigraph_format"
	configKey        = "config"
	historyKey       = "history"
	encoderDigestKey = "encoder_digest"
	lexiconTensor    = "lexicon"
	sketchTensor     = "seen"
	spellingsTensor  = "spellings"
)

// ErrDamaged is the cause of the error for a file that is not as it was written.
var ErrDamaged = errors.New("it is damaged")

// A File is the file of a model or a checkpoint, with its metadata decoded.
type File struct {
	Tensors *tensorfile.File
	// Config names a local encoder by its absolute path.
	Config        Config
	History       []Run
	EncoderDigest string
	// Seen is the stored form of the sketch of the sentences that it saw, or empty.
	Seen []byte

	sum           checksum.Sum // of the content that was parsed
	encoderPlaces []string     // Config has the first
}

// ParseFile checks and decodes the content of the file at path.
func ParseFile(content []byte, path string) (*File, error) {
	tensors, err := tensorfile.Parse(content)
	if err != nil {
		return nil, err
	}
	f := &File{Tensors: tensors, EncoderDigest: tensors.Metadata[encoderDigestKey]}
	if f.sum, err = tensors.Verify(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	switch version := tensors.Metadata[versionKey]; {
	case version == "":
		return nil, errors.New("it was not made by sentigraph train")
	case version != firstVersion && version != formatVersion:
		return nil, fmt.Errorf("it has format version %s, and this sentigraph reads up to version %s: upgrade sentigraph", version, formatVersion)
	case version != firstVersion && !tensors.Has(tensorfile.ChecksumTensor):
		return nil, fmt.Errorf("%w: its checksum is missing", ErrDamaged)
	}
	// To pass over an unknown setting would be to run another model than was trained.
	settings := json.NewDecoder(strings.NewReader(tensors.Metadata[configKey]))
	settings.DisallowUnknownFields()
	if err := errors.Join(settings.Decode(&f.Config), json.Unmarshal([]byte(tensors.Metadata[historyKey]), &f.History)); err != nil {
		return nil, fmt.Errorf("its metadata is damaged, or from a later sentigraph: %w", err)
	}
	f.encoderPlaces = encoderPlaces(path, f.Config.Encoder.Name, f.EncoderDigest)
	f.Config.Encoder.Name = f.encoderPlaces[0]
	f.Seen, _ = tensors.Bytes(sketchTensor)
	return f, nil
}

// IsVersion1 reports whether a parsed file is of the format's first version.
func (f *File) IsVersion1() bool { return f.Tensors.Metadata[versionKey] == firstVersion }

// Write writes the file in today's version, as it is to be kept at path.
func (f *File) Write(w io.Writer, path string) error {
	config, metadata := f.Config, f.Tensors.Metadata
	remembered := slices.Contains(knownPlaces(f.EncoderDigest), config.Encoder.Name)
	config.Encoder.Name = encoderFrom(path, config.Encoder.Name, remembered)
	history := slices.Clone(f.History)
	for i, run := range history {
		history[i] = WithoutFolders(run)
	}
	for key, value := range map[string]any{configKey: config, historyKey: history} {
		encoded, err := json.Marshal(value)
		if err != nil {
			return err
		}
		metadata[key] = string(encoded)
	}
	metadata[versionKey], metadata[encoderDigestKey] = formatVersion, f.EncoderDigest
	if len(f.Seen) > 0 {
		f.Tensors.PutBytes(sketchTensor, f.Seen)
	}
	return f.Tensors.WriteWithChecksum(w)
}

// AsVersion1 returns a model's file without what later versions add. For a shipped
// model, those are the bytes that older checkpoints and caches know it by.
func AsVersion1(content []byte) []byte {
	tensors, err := tensorfile.Parse(content)
	if err != nil || tensors.Metadata[versionKey] == firstVersion {
		return content
	}
	tensors.Metadata[versionKey] = firstVersion
	delete(tensors.Metadata, encoderDigestKey)
	tensors.Delete(sketchTensor)
	tensors.Delete(spellingsTensor)
	tensors.Delete(tensorfile.ChecksumTensor)
	var stripped bytes.Buffer
	_ = tensors.Write(&stripped) // a buffer never fails
	return stripped.Bytes()
}
