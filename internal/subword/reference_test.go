package subword_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/subword"
	"github.com/sentigraph/sentigraph/internal/testcorpus"
)

// A reference is a real tokenizer, with a digest for each file of the ids that
// the tokenizers library gives. testdata/reference.py makes them.
type reference struct {
	hub.Repo
	Digests map[string]string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func references(t testing.TB) (all []reference) {
	if err := json.Unmarshal(must(os.ReadFile("testdata/reference.json")), &all); err != nil {
		t.Fatal(err)
	}
	return all
}

func (r reference) tokenizerJSON(t testing.TB) []byte {
	client := hub.FromEnvironment()
	client.Offline = true
	snapshot, err := client.Fetch(t.Context(), r.Repo, "tokenizer.json")
	if err != nil {
		t.Skipf("needs %s in the Hugging Face cache", r.Name)
	}
	return must(os.ReadFile(snapshot.Path("tokenizer.json")))
}

// readTexts returns the texts of a JSON file's records, or the lines of any other file.
func readTexts(t testing.TB, path string) (texts []string) {
	if !strings.HasPrefix(path, "testdata/") {
		path = testcorpus.Path(t, path)
	}
	content := bytes.TrimSuffix(must(os.ReadFile(path)), []byte("\n"))
	switch filepath.Ext(path) {
	case ".json":
	case ".jsonl":
		content = []byte("[" + strings.ReplaceAll(string(content), "\n", ",") + "]")
	default:
		return strings.Split(string(content), "\n")
	}
	var records []struct {
		Text  string
		Times int
	}
	if err := json.Unmarshal(content, &records); err != nil {
		t.Fatal(err)
	}
	for _, r := range records {
		texts = append(texts, strings.Repeat(r.Text, max(r.Times, 1)))
	}
	return texts
}

func TestIDsEqualTheReference(t *testing.T) {
	for _, r := range references(t) {
		t.Run(r.Name, func(t *testing.T) {
			tokenizer := must(subword.Parse(r.tokenizerJSON(t)))
			for path, want := range r.Digests {
				t.Run(path, func(t *testing.T) {
					t.Parallel()
					var ids []byte
					for _, text := range readTexts(t, path) {
						ids = must(binary.Append(ids, binary.LittleEndian, append(tokenizer.Encode(text), -1)))
					}
					digest := sha256.Sum256(ids)
					if got := hex.EncodeToString(digest[:8]); got != want {
						t.Errorf("the ids' digest is %s, want %s", got, want)
					}
				})
			}
		})
	}
}

func BenchmarkReal(b *testing.B) {
	for _, r := range references(b) {
		b.Run(r.Name, func(b *testing.B) {
			spec := r.tokenizerJSON(b)
			tokenizer := must(subword.Parse(spec))
			b.Run("Parse", func(b *testing.B) {
				for b.Loop() {
					must(subword.Parse(spec))
				}
			})
			b.Run("FromBytes", func(b *testing.B) {
				for b.Loop() {
					must(subword.FromBytes(tokenizer.Bytes()))
				}
				b.ReportMetric(float64(len(tokenizer.Bytes()))/1e6, "MB")
			})
			b.Run("Sentences", func(b *testing.B) {
				benchmarkPieces(b, tokenizer, readTexts(b, "corpora/semeval22/norec/dev.json")...)
			})
			b.Run("Word30k", func(b *testing.B) { benchmarkPieces(b, tokenizer, strings.Repeat("abcdefghij", 3_000)) })
			b.Run("Word300k", func(b *testing.B) { benchmarkPieces(b, tokenizer, strings.Repeat("abcdefghij", 30_000)) })
		})
	}
}

func benchmarkPieces(b *testing.B, tokenizer *subword.Tokenizer, texts ...string) {
	var sentences [][]string
	for _, text := range texts {
		sentences = append(sentences, strings.Fields(text))
	}
	b.SetBytes(int64(len(strings.Join(texts, ""))))
	b.ReportAllocs()
	var pieces []subword.Piece
	for b.Loop() {
		for _, words := range sentences {
			pieces = tokenizer.AppendPieces(pieces[:0], words, nil)
		}
	}
	b.ReportMetric(float64(b.N*len(texts))/b.Elapsed().Seconds(), "texts/s")
}
