package encoder

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/sentigraph/sentigraph/internal/checksum"
	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/tensorfile"
)

// A transformer's digest is the checksums of these files, joined by hyphens. It
// depends on their content alone.
//
// A start that builds the transformer reads them whole. One that maps a cache file
// does not: it takes the digest from there, with checksums of the little that it
// still reads from the weights' file, which it checks as it reads.
var fileNames = []string{configFile, tokenizerFile, weightsFile}

// Digest fetches a transformer's files and returns their digest.
func Digest(ctx context.Context, config Config, client *hub.Client) (string, error) {
	files, err := fetch(ctx, config, client)
	if err != nil {
		return "", err
	}
	return digestOf(files)
}

// Mismatch returns an error that names the file, if the transformer is on disk and has
// another digest than want. It explains a failure to load that came before that check.
func Mismatch(ctx context.Context, config Config, client hub.Client, want string) error {
	if want == "" {
		return nil
	}
	client.Offline = true
	if files, err := fetch(ctx, config, &client); err == nil {
		if digest, err := digestOf(files); err == nil {
			return checkDigest(files, digest, want)
		}
	}
	return nil
}

func digestOf(files hub.Snapshot) (string, error) {
	weights, err := checksum.OfFile(files.Path(weightsFile))
	if err != nil {
		return "", err
	}
	return digestWith(files, weights)
}

func digestWith(files hub.Snapshot, weights checksum.Sum) (string, error) {
	config, err := checksum.OfFile(files.Path(configFile))
	if err != nil {
		return "", err
	}
	tokenizer, err := checksum.OfFile(files.Path(tokenizerFile))
	return fmt.Sprintf("%v-%v-%v", config, tokenizer, weights), err
}

func (t *transformer) Digest() string { return t.digest }

// readDigest sets the digest and the word vectors' checksums, in one pass over the files.
func (t *transformer) readDigest(ctx context.Context) (err error) {
	var sum checksum.Sum
	e := &t.embeddings
	r := bufio.NewReaderSize(io.TeeReader(io.NewSectionReader(e.file, 0, math.MaxInt64), &sum), 256<<10)
	if _, err := r.Discard(e.offset); err != nil {
		return err
	}
	e.rowSums = make([]byte, 0, rowSumSize*t.architecture.Vocabulary)
	row := make([]byte, e.rowSize)
	for range t.architecture.Vocabulary {
		if _, err := io.ReadFull(r, row); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		e.rowSums = binary.LittleEndian.AppendUint32(e.rowSums, checksum.Short(row))
	}
	if _, err := io.Copy(io.Discard, r); err != nil {
		return err
	}
	t.digest, err = digestWith(t.files, sum)
	return err
}

// checkDigest names the first file that is not as want says. An empty want takes any.
func checkDigest(files hub.Snapshot, digest, want string) error {
	if want == "" || want == digest {
		return nil
	}
	differing := 0
	for i, sum := range strings.Split(digest, "-") {
		if differing = i; !strings.Contains(want, sum) {
			break
		}
	}
	return fmt.Errorf("its encoder's %s is damaged, or is not the file that it was trained with: %s",
		files.Path(fileNames[differing]), remedy(files))
}

func remedy(files hub.Snapshot) string {
	if files.Revision == "" {
		return "put the original file back"
	}
	// To delete the file alone would leave its blob, to be linked again.
	return fmt.Sprintf("delete %s, and download or copy it again", filepath.Dir(filepath.Dir(files.Dir)))
}

// smallTensorsSum covers what every start copies from the weights' file.
func (t *transformer) smallTensorsSum() []byte {
	var sum checksum.Sum
	tensors := [][]float32{t.embeddings.positions.Data, t.embeddings.norm.Gain, t.embeddings.norm.Bias}
	for _, l := range t.layers {
		tensors = append(tensors, l.attentionNorm.Gain, l.attentionNorm.Bias, l.outputNorm.Gain, l.outputNorm.Bias)
	}
	for _, values := range tensors {
		sum.Add(tensorfile.FloatBytes(values))
	}
	return sum.Bytes()
}
