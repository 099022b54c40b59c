package subword_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/sentigraph/sentigraph/internal/subword"
)

// A toy is a tokenizer small enough to write out, with its pieces' names.
type toy struct {
	*subword.Tokenizer
	spec  string
	names []string
}

// charsMap builds a darts-clone trie, wastefully: each node has a block of its own.
func charsMap(pairs ...string) string {
	const block = 256
	units, replacements := make([]uint32, 2*block), ""
	units[0] = block << 10
	for pair := range slices.Chunk(pairs, 2) {
		var at uint32
		children := uint32(block)
		for _, c := range []byte(pair[0]) {
			if at = children ^ uint32(c); units[at] == 0 {
				units[at] = (at^uint32(len(units)))<<10 | uint32(c)
				units = append(units, make([]uint32, block)...)
			}
			children = at ^ units[at]>>10
		}
		units[at] |= 1 << 8
		units[children] = 1<<31 | uint32(len(replacements))
		replacements += pair[1] + "\x00"
	}
	b := must(binary.Append(nil, binary.LittleEndian, append([]uint32{uint32(4 * len(units))}, units...)))
	return base64.StdEncoding.EncodeToString(append(b, replacements...))
}

// newUnigram takes pieces and their scores, in turn.
func newUnigram(vocabulary ...any) toy {
	vocab := [][]any{{"<s>", 0}, {"</s>", 0}, {"<unk>", 0}}
	vocab = slices.AppendSeq(vocab, slices.Chunk(vocabulary, 2))
	var names []string
	for _, entry := range vocab {
		names = append(names, entry[0].(string))
	}
	spec := fmt.Sprintf(`{
		"truncation": {"max_length": 2},
		"added_tokens": [{"content": "<s>", "special": true}, {"content": "</s>", "special": true}, {"content": "<unk>", "special": true}],
		"normalizer": {"type": "Precompiled", "precompiled_charsmap": %q},
		"pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"}, {"type": "Metaspace", "replacement": "▁"}]},
		"post_processor": {"single": [{"SpecialToken": {"id": "<s>"}}, {"Sequence": {}}, {"SpecialToken": {"id": "</s>"}}],
			"special_tokens": {"<s>": {"ids": [0]}, "</s>": {"ids": [1]}}},
		"model": {"unk_id": 2, "vocab": %s}}`,
		charsMap("e\u0301", "é", "…", "...", "\x01", "", "\u200b", " "), must(json.Marshal(vocab)))
	return toy{must(subword.Parse([]byte(spec))), spec, names}
}

var unigram = sync.OnceValue(func() toy {
	return newUnigram("▁", -2, "▁the", -3, "▁them", -9, "me", -3, "e", -5, "▁caf", -4, "é", -4,
		"...", -3, ",", -2, "<", -5, "s", -5, ">", -5, "房间", -4, "很", -4, "干净", -4)
})

var wordPiece = sync.OnceValue(func() toy {
	names := strings.Fields("[CLS] [SEP] [UNK] the them ##e ##me cafe , - [ ] cls 房 间 i ##zmir a ##a")
	vocab := map[string]int{}
	for id, name := range names {
		vocab[name] = id
	}
	spec := fmt.Sprintf(`{
		"normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "strip_accents": null, "lowercase": true},
		"pre_tokenizer": {"type": "BertPreTokenizer"},
		"post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 0], "sep": ["[SEP]", 1]},
		"model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100, "vocab": %s}}`,
		must(json.Marshal(vocab)))
	return toy{must(subword.Parse([]byte(spec))), spec, names}
})

func (k toy) with(old, replacement string) toy {
	k.spec = strings.Replace(k.spec, old, replacement, 1)
	k.Tokenizer = must(subword.Parse([]byte(k.spec)))
	return k
}

func (k toy) spell(text string) (pieces []string) {
	for _, id := range k.Encode(text) {
		pieces = append(pieces, k.names[id])
	}
	return pieces
}

func TestEncode(t *testing.T) {
	cased := wordPiece().with(`"lowercase": true`, `"lowercase": false`)
	accented := wordPiece().with(`"strip_accents": null`, `"strip_accents": false`)
	for _, c := range []struct {
		toy        toy
		text, want string
	}{
		{unigram(), "", ""},
		{unigram(), "theme", "▁the me"},
		{unigram(), " the\r\n\tthe\u00a0the\u200bthe ", "▁the ▁the ▁the ▁the"},
		{unigram(), "cafe\u0301…", "▁caf é ..."},
		{unigram(), "t\x01he", "▁the"},
		{unigram(), "the😍😍\xffme ?", "▁the <unk> me ▁ <unk>"},
		{unigram(), "the▁▁the", "▁the ▁ ▁the"},
		{unigram(), "<s>", "▁ < s >"},
		{unigram().with("{", "\uFEFF{"), "the", "▁the"},
		{wordPiece(), "Theme,THE-café", "them ##e , the - cafe"},
		{wordPiece(), "İzmir 房间", "i ##zmir 房 间"},
		{wordPiece(), "[CLS] thex t\u00adh\xffe", "[ cls ] [UNK] the"},
		{wordPiece(), strings.Repeat("a", 101), "[UNK]"},
		{wordPiece().with(`"the":3,`, ""), "the them", "[UNK] them"},
		{cased, "The the café", "[UNK] the [UNK]"},
		{accented, "The café İ", "the [UNK] [UNK]"},
	} {
		if got := strings.Join(c.toy.spell(c.text), " "); got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestSpecialsAndSize(t *testing.T) {
	for _, k := range []toy{unigram(), wordPiece()} {
		if begin, end := k.Specials(); begin != 0 || end != 1 || k.Size() != len(k.names) {
			t.Errorf("specials %d and %d, size %d; want 0, 1, %d", begin, end, k.Size(), len(k.names))
		}
	}
}

// splitWords splits at spaces, and takes a leading + to join a word to the last.
func splitWords(s string) (words []string, joined []bool) {
	for word := range strings.SplitSeq(s, " ") {
		word, join := strings.CutPrefix(word, "+")
		words, joined = append(words, word), append(joined, join)
	}
	return words, joined
}

func TestAppendPieces(t *testing.T) {
	for _, c := range []struct {
		toy         toy
		words, want string
	}{
		{unigram(), "theme +, the", "▁the:0-0 me:0-0 ,:1-1 ▁the:2-2"},
		{unigram(), "the ,", "▁the:0-0 ,:1-1"},
		{unigram(), "+房 +间 +很 +干 +净", "房间:0-1 很:2-2 干净:3-4"},
		{unigram(), "\x01 the \u200b ▁ the ", "<unk>:0-0 ▁the:1-1 <unk>:2-2 <unk>:3-3 ▁the:4-4 <unk>:5-5"},
		{unigram(), "t +\x01 +he", "▁the:0-2"},
		{wordPiece(), "the +me \x01 房 +间", "them:0-1 ##e:1-1 [UNK]:2-2 房:3-3 间:4-4"},
	} {
		words, joined := splitWords(c.words)
		var got []string
		for _, p := range c.toy.AppendPieces(make([]subword.Piece, 1), words, joined)[1:] {
			got = append(got, fmt.Sprintf("%s:%d-%d", c.toy.names[p.ID], p.First, p.Last))
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%q gives %q, want %q", c.words, got, c.want)
		}
	}
}

func TestLongWordIsWhole(t *testing.T) {
	const n = 150_000
	if got := unigram().AppendPieces(nil, []string{strings.Repeat("me", n)}, nil); len(got) != n {
		t.Errorf("%d pieces, want %d", len(got), n)
	}
}

func TestConcurrentUse(t *testing.T) {
	var group sync.WaitGroup
	for n := range 8 {
		group.Go(func() {
			for range 200 {
				if got := unigram().Encode(strings.Repeat("theme ", n)); len(got) != 2*n {
					t.Errorf("%d pieces, want %d", len(got), 2*n)
				}
			}
		})
	}
	group.Wait()
}

// The oracle tries every cut, with a map for a trie.
func TestUnigramFindsTheBestCut(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune("abж\x00")), 1, 9, -1)
	rapid.Check(t, func(t *rapid.T) {
		scores := rapid.MapOf(word, rapid.IntRange(-20, -1)).Draw(t, "scores")
		for _, r := range "▁abж\x00" {
			scores[string(r)] = -9
		}
		var vocabulary []any
		for piece, score := range scores {
			vocabulary = append(vocabulary, piece, score)
		}
		var best func(s string) int
		best = func(s string) int {
			if s == "" {
				return 0
			}
			top := math.MinInt
			for end := 1; end <= len(s); end++ {
				if score, found := scores[s[:end]]; found {
					top = max(top, score+best(s[end:]))
				}
			}
			return top
		}
		text, sum := word.Draw(t, "text"), 0
		pieces := newUnigram(vocabulary...).spell(text)
		for _, piece := range pieces {
			sum += scores[piece]
		}
		if want := best("▁" + text); sum != want || strings.Join(pieces, "") != "▁"+text {
			t.Fatalf("%q scores %d, want %d", pieces, sum, want)
		}
	})
}

func TestParseNamesWhatItCannotFollow(t *testing.T) {
	for _, c := range []struct {
		toy                    toy
		old, replacement, want string
	}{
		{unigram(), `"model": {`, `"model": {"type": "BPE", `, `"BPE" is not supported`},
		{unigram(), `"Precompiled"`, `"NFKC"`, "NFKC is not supported"},
		{unigram(), `"WhitespaceSplit"`, `"Digits"`, "Digits is not supported"},
		{unigram(), `"▁"}`, `"▁", "add_prefix_space": false}`, "Metaspace"},
		{unigram(), `"unk_id": 2`, `"unk_id": 2, "byte_fallback": true`, "byte_fallback"},
		{unigram(), `"unk_id": 2`, `"unk_id": 99`, "missing from the vocabulary"},
		{unigram(), `"ids": [1]`, `"ids": []`, "missing from the vocabulary"},
		{unigram(), `["me",-3]`, `["me"]`, "entry 6"},
		{unigram(), `"special": true`, `"special": false`, `added token "<s>"`},
		{unigram(), `charsmap": "`, `charsmap": "////`, "cut short"},
		{unigram(), `]]}}`, ``, "unexpected end"},
		{wordPiece(), `"##",`, `"@@",`, "BERT's settings"},
		{wordPiece(), `"the":3`, `"the":2000000000`, "out of range"},
		{wordPiece(), `"the":3`, `"the":4`, "two pieces have the id 4"},
	} {
		_, err := subword.Parse([]byte(strings.Replace(c.toy.spec, c.old, c.replacement, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: error %v, want %q", c.replacement, err, c.want)
		}
	}
}

func TestCompiledForm(t *testing.T) {
	for _, k := range []toy{unigram(), wordPiece()} {
		const text = "theme, cafe\u0301 房间"
		b := append([]byte{0}, k.Bytes()...)[1:] // not aligned
		if got, want := must(subword.FromBytes(b)).Encode(text), k.Encode(text); !slices.Equal(got, want) {
			t.Errorf("ids %v, want %v", got, want)
		}
		for i := 0; i < len(b); i += 7 {
			_, cutErr := subword.FromBytes(b[:i])
			b[i]++
			_, changedErr := subword.FromBytes(b)
			b[i]--
			if cutErr == nil || changedErr == nil {
				t.Fatalf("cut at byte %d: %v; changed there: %v", i, cutErr, changedErr)
			}
		}
	}
}

// checkPieces asserts what models rely on: valid ids, in order, over every word.
func checkPieces(t *testing.T, tokenizer *subword.Tokenizer, text string) {
	words, joined := splitWords(text)
	last := int32(-1)
	for _, p := range tokenizer.AppendPieces(nil, words, joined) {
		if p.ID < 0 || int(p.ID) >= tokenizer.Size() || p.First < max(last, 0) || p.First > last+1 || p.Last < p.First {
			t.Fatalf("piece %+v after word %d", p, last)
		}
		last = p.Last
	}
	if int(last) != len(words)-1 {
		t.Fatalf("the pieces end at word %d of %d", last, len(words))
	}
}

const sample = "theme +, cafe\u0301… \x01 +房 +间 ▁ \xff😍 <s>"

func FuzzAppendPieces(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		checkPieces(t, unigram().Tokenizer, text)
		checkPieces(t, wordPiece().Tokenizer, text)
	})
}

func FuzzParse(f *testing.F) {
	f.Add(unigram().spec)
	f.Add(wordPiece().spec)
	f.Fuzz(func(t *testing.T, spec string) {
		if tokenizer, err := subword.Parse([]byte(spec)); err == nil {
			checkPieces(t, tokenizer, sample)
		}
	})
}

// The checksum is mended, so that the damage reaches the tables.
func FuzzFromBytes(f *testing.F) {
	f.Add(false, uint16(40), []byte{0xFF})
	f.Add(true, uint16(60), []byte("\n"))
	f.Fuzz(func(t *testing.T, isWordPiece bool, at uint16, damage []byte) {
		b := unigram().Bytes()
		if isWordPiece {
			b = wordPiece().Bytes()
		}
		b = slices.Clone(b[:len(b)-crc32.Size])
		copy(b[int(at)%len(b):], damage)
		if tokenizer, err := subword.FromBytes(binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))); err == nil {
			checkPieces(t, tokenizer, sample)
		}
	})
}
