package encoder

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/kernel"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/testencoder"
	"github.com/sentigraph/sentigraph/internal/text"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open returns a transformer from files on disk. Its adapters make a change if strength is not 0.
func open(t *testing.T, config Config, strength float32, training bool) (*transformer, *nn.Params, error) {
	client, s := hub.FromEnvironment(), new(nn.Params)
	client.Offline, config.Rank = true, 2
	e, err := newTransformer(t.Context(), s, &config, client)
	if err != nil {
		return nil, nil, err
	}
	for _, param := range s.All() {
		for i := range param.Data {
			param.Data[i] = strength * float32(math.Sin(float64(i*i)))
		}
	}
	s.Pack()
	t.Cleanup(func() { _ = e.embeddings.file.Close() })
	return e, s, e.Prepare(t.Context(), training, "")
}

func encode(t *testing.T, e Encoder, p *nn.Pass, texts ...string) nn.Tensor {
	t.Helper()
	var sentences [][]text.Word
	for _, s := range texts {
		sentences = append(sentences, text.Words(s))
	}
	x, err := e.Encode(p, sentences, nn.Tensor{})
	check(t, err)
	return x.Tensor
}

func cosine(a, b []float32) float64 {
	return float64(kernel.Dot(a, b)) / math.Sqrt(float64(kernel.Dot(a, a)*kernel.Dot(b, b)))
}

func TestFloat32MatchesTransformers(t *testing.T) {
	var references []struct {
		Name, Revision string
		Layers, Stride int
		IDs            []int32
		Lengths        []int
		Values         []float64
	}
	content, err := os.ReadFile("testdata/reference.json")
	check(t, err)
	check(t, json.Unmarshal(content, &references))
	for _, r := range references {
		t.Run(filepath.Base(r.Name), func(t *testing.T) {
			e, _, err := open(t, Config{Name: r.Name, Revision: r.Revision, Layers: r.Layers, Float32: true}, 0, false)
			if errors.Is(err, hub.ErrOffline) {
				t.Skipf("needs %s in the Hugging Face cache", r.Name)
			}
			check(t, err)
			states, err := e.states(new(nn.Pass), packed{ids: r.IDs, lengths: r.Lengths}, nn.Tensor{})
			check(t, err)
			for i, want := range r.Values {
				if got := float64(states.Data[i*r.Stride]); !(math.Abs(got-want) < 1e-4) {
					t.Fatalf("value %d is %g, want %g", i*r.Stride, got, want)
				}
			}
		})
	}
}

func TestInt8FollowsFloat32BothWays(t *testing.T) {
	folder := testencoder.Folder(t)
	var states, updates [2][]float32
	for i, exact := range []bool{true, false} {
		e, s, err := open(t, Config{Name: folder, Float32: exact}, 0.1, true)
		check(t, err)
		optimizer := nn.NewOptimizer(s, 1)
		x := encode(t, e, optimizer.Pass(0), "the soup was cold", "nice bed")
		states[i] = slices.Clone(x.Data)
		for j := range x.Grad.Data {
			x.Grad.Data[j] = float32(math.Cos(float64(j * j)))
		}
		optimizer.Pass(0).Backward()
		optimizer.Step(nn.Step{Scale: 1, MaxNorm: 1, Rate: func(*nn.Param) float64 { return 0 }})
		// The lowest adapter's first moment is a gradient that has crossed every layer.
		updates[i] = optimizer.Moments[0].Data[:len(s.All()[0].Data)]
	}
	if forward, backward := cosine(states[0], states[1]), cosine(updates[0], updates[1]); !(forward > 0.999 && backward > 0.99) {
		t.Errorf("the cosine to fp32 is %.4f for states and %.4f for gradients", forward, backward)
	}
}

func TestCacheGivesTheSameStatesAndSurvivesDamage(t *testing.T) {
	config := Config{Name: testencoder.Folder(t)}
	states := func(strength float32, training bool) []float32 {
		e, _, err := open(t, config, strength, training)
		check(t, err)
		return encode(t, e, new(nn.Pass), "the soup was cold").Data
	}
	built := states(0.2, false)
	if c := cosine(built, states(0.2, true)); c < 0.999 {
		t.Errorf("merged adapters have cosine %.4f to separate ones", c)
	}
	files, err := filepath.Glob(filepath.Join(os.Getenv("SENTIGRAPH_CACHE"), "*"))
	if err != nil || len(files) != 1 {
		t.Fatalf("the cache holds %v (%v), want one file", files, err)
	}
	whole, err := os.ReadFile(files[0])
	check(t, err)
	for _, keep := range []int{0, 100, len(whole) / 2, len(whole) - 70, len(whole)} {
		check(t, os.WriteFile(files[0], whole[:keep], 0o666))
		if !slices.Equal(built, states(0.2, false)) {
			t.Errorf("a cache file cut to %d of %d bytes changes the states", keep, len(whole))
		}
	}
	if slices.Equal(built, states(0.1, false)) {
		t.Error("a model with other adapters used this one's cache")
	}
}

func TestLongSentencesOverlapAndAreNeverCut(t *testing.T) {
	e, _, err := open(t, Config{Name: testencoder.Folder(t)}, 0, false)
	check(t, err)
	const room = testencoder.Length - 2
	for _, n := range []int{room - 1, room, room + 1, 10 * room} {
		s := strings.Repeat("a ", n-1) + "z"
		in := e.pack([][]text.Word{text.Words(s)})
		if slices.Max(in.lengths) > testencoder.Length || len(in.lengths) > 1 != (n > room) || len(in.pieceRows) != n {
			t.Fatalf("%d pieces give sequences of %v, covering %d", n, in.lengths, len(in.pieceRows))
		}
		if last := testencoder.Vocabulary()[in.ids[in.pieceRows[n-1]]]; last != "z" {
			t.Errorf("the last of %d words is read as %q", n, last)
		}
		alone, beside := encode(t, e, new(nn.Pass), s), encode(t, e, new(nn.Pass), "nice bed", s)
		if !slices.Equal(alone.Data, beside.RowRange(2, n+2).Data) {
			t.Errorf("the states of %d words depend on their batch mates", n)
		}
	}
}

func TestBrokenEncodersAreNamed(t *testing.T) {
	for _, c := range []struct{ file, old, replacement, want string }{
		{configFile, `"bert"`, `"gpt2"`, `config.json: the model type is "gpt2"`},
		{configFile, `"num_attention_heads":2`, `"num_attention_heads":0`, "config.json: its sizes"},
		{configFile, `"intermediate_size":48`, `"intermediate_size":40`, "has shape [48 32], not [40 32]"},
		{weightsFile, "layer.1.output.dense.bias", "layer.1.output.dense.lost", "model.safetensors: the tensor bert.encoder.layer.1.output.dense.bias is missing"},
		{weightsFile, "dtype", "", "model.safetensors: it is cut short"},
		{tokenizerFile, `"WordPiece"`, `"BPE"`, "tokenizer.json: "},
	} {
		folder := testencoder.Folder(t)
		content, err := os.ReadFile(filepath.Join(folder, c.file))
		check(t, err)
		check(t, os.WriteFile(filepath.Join(folder, c.file), []byte(strings.Replace(string(content), c.old, c.replacement, 1)), 0o666))
		if _, _, err := open(t, Config{Name: folder}, 0, false); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

func TestLayersInPlaceGiveTheSameBits(t *testing.T) {
	e, _, err := open(t, Config{Name: testencoder.Folder(t), FrozenLayers: 2}, 0, false)
	check(t, err)
	want := encode(t, e, new(nn.Pass), "the soup was cold", "nice bed").Data
	for i := range e.layers {
		e.layers[i].observe = func(int, nn.Tensor) {} // which only the general path can serve
	}
	if !slices.Equal(encode(t, e, new(nn.Pass), "the soup was cold", "nice bed").Data, want) {
		t.Error("the two paths through a layer differ")
	}
}
