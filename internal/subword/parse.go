package subword

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nlpodyssey/cybertron/pkg/tokenizers/wordpiecetokenizer"
)

// Parse reads a tokenizer.json. It refuses one with a step that it cannot follow,
// rather than give other ids than the encoder was trained on.
func Parse(tokenizerJSON []byte) (*Tokenizer, error) {
	var s spec
	if err := json.Unmarshal(bytes.TrimPrefix(tokenizerJSON, []byte("\uFEFF")), &s); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("byte %d: %w", syntax.Offset, err)
		}
		return nil, err
	}
	if !slices.Contains([]string{"", "1.0", "2.0"}, s.Version) {
		return nil, fmt.Errorf("version %s is not supported: only 1.0 and 2.0 are", s.Version)
	}
	for _, token := range s.AddedTokens {
		if !token.Special {
			return nil, fmt.Errorf("the added token %q is not supported: only special ones are", token.Content)
		}
	}
	var h header
	var body []byte
	var err error
	switch kind := s.modelType(); kind {
	case "Unigram":
		body, err = s.unigram(&h)
	case "WordPiece":
		body, err = s.wordPiece(&h)
	default:
		err = fmt.Errorf("the model %q is not supported: use an encoder with a Unigram or WordPiece tokenizer", kind)
	}
	if err != nil {
		return nil, err
	}
	h.Begin, h.End = s.PostProcessor.specials()
	if !h.idsInRange() {
		return nil, errors.New("the unknown token, or a token that starts or ends a text, is missing from the vocabulary")
	}
	return compile(h, body)
}

// spec is the parts of a tokenizer.json that we read.
type spec struct {
	Version     string
	AddedTokens []struct {
		Content string
		Special bool
	} `json:"added_tokens"`
	Normalizer      step
	PieceNormalizer step          `json:"piece_normalizer"`
	PreTokenizer    step          `json:"pre_tokenizer"`
	PostProcessor   postProcessor `json:"post_processor"`
	Model           struct {
		Type         string
		Vocab        json.RawMessage
		UnknownID    *int32 `json:"unk_id"`
		ByteFallback bool   `json:"byte_fallback"`
		UnknownToken string `json:"unk_token"`
		Prefix       string `json:"continuing_subword_prefix"`
		MaxWordChars int    `json:"max_input_chars_per_word"`
	}
}

// modelType tells the type by the model's keys in files too old to name it.
func (s *spec) modelType() string {
	switch m := &s.Model; {
	case m.Type != "":
		return m.Type
	case m.UnknownID != nil:
		return "Unigram"
	case m.MaxWordChars != 0:
		return "WordPiece"
	case m.Vocab != nil:
		return "BPE"
	}
	return ""
}

// A step is a normaliser, a piece normaliser or a pre-tokenizer, with the keys of all that we know.
type step struct {
	Type                       string
	Normalizers, Pretokenizers []step

	CharsMap []byte `json:"precompiled_charsmap"`

	Pattern struct {
		String string
		Regex  regex
	}
	Content, Behavior string
	Invert            bool

	Replacement    string
	AddPrefixSpace *bool  `json:"add_prefix_space"`
	PrependScheme  string `json:"prepend_scheme"`
	Prepend        string // version 2.0's name for it
	Split          *bool

	Clean        bool  `json:"clean_text"`
	SplitChinese bool  `json:"handle_chinese_chars"`
	StripAccents *bool `json:"strip_accents"`
	Lowercase    bool
}

// A regex is a string in version 1.0, and an object that also names its syntax in 2.0.
type regex string

func (r *regex) UnmarshalJSON(b []byte) error {
	if bytes.HasPrefix(b, []byte("{")) {
		return json.Unmarshal(b, &struct{ Pattern *string }{(*string)(r)})
	}
	return json.Unmarshal(b, (*string)(r))
}

// flatten opens sequences, and drops steps that only trim or squeeze white space,
// as every run of it is one boundary to us.
func (s step) flatten() []step {
	switch {
	case s.Type == "Sequence":
		var steps []step
		for _, inner := range slices.Concat(s.Normalizers, s.Pretokenizers) {
			steps = append(steps, inner.flatten()...)
		}
		return steps
	case s.Type == "", s.Type == "Strip", s.Type == "WhitespaceSplit",
		s.Type == "Replace" && s.Pattern.Regex == " {2,}" && (s.Content == " " || s.Content == string(metaspace)):
		return nil
	}
	return []step{s}
}

// only returns the one step, of the given type, that s comes to, or else a zero
// step if s does nothing.
func (s step) only(kind string) (step, error) {
	var found step
	for i, inner := range s.flatten() {
		if i > 0 || inner.Type != kind {
			return step{}, fmt.Errorf("the step %s is not supported: this model takes %s alone", inner.Type, kind)
		}
		found = inner
	}
	return found, nil
}

func (s step) marksEveryWord() bool {
	isOff := func(option *bool) bool { return option != nil && !*option }
	return s.Replacement == string(metaspace) && s.PrependScheme != "never" && !isOff(s.AddPrefixSpace) && !isOff(s.Split)
}

// splitter returns the pre-tokenizer as version 1.0 has it. Version 2.0 writes its
// Metaspace as two steps: a piece normaliser that marks the words, and a Split.
func (s *spec) splitter() (step, error) {
	marker, err := s.PieceNormalizer.only("Metaspace")
	if err != nil || marker.Type == "" {
		return s.PreTokenizer, err
	}
	split, err := s.PreTokenizer.only("Split")
	splitsAtMarks := split.Pattern.String == marker.Replacement && split.Behavior == "MergedWithNext" && !split.Invert
	marker.PrependScheme, marker.Split = marker.Prepend, &splitsAtMarks
	return marker, err
}

// steps returns the normaliser and the pre-tokenizer, which must be of the given types.
func (s *spec) steps(normalizerType, splitterType string) (normalizer, splitter step, err error) {
	if normalizer, err = s.Normalizer.only(normalizerType); err == nil {
		splitter, err = s.splitter()
	}
	if err == nil {
		splitter, err = splitter.only(splitterType)
	}
	return normalizer, splitter, err
}

func (s *spec) unigram(h *header) ([]byte, error) {
	const (
		unknownPenalty = 10
		longestPiece   = 1 << 10 // bytes; SentencePiece's default is 16 characters
	)
	normalizer, splitter, err := s.steps("Precompiled", "Metaspace")
	if err != nil {
		return nil, err
	}
	if !splitter.marksEveryWord() || s.Model.ByteFallback || s.Model.UnknownID == nil {
		return nil, errors.New("a Unigram model needs an unk_id, no byte_fallback, and a Metaspace step that starts each word with ▁")
	}
	var vocab [][2]any
	decoder := json.NewDecoder(bytes.NewReader(s.Model.Vocab))
	decoder.UseNumber()
	if err := decoder.Decode(&vocab); err != nil {
		return nil, fmt.Errorf("vocab: %w", err)
	}
	if len(vocab) > maxIDs {
		return nil, fmt.Errorf("vocab: more than %d pieces", maxIDs)
	}
	special := map[string]bool{}
	for _, token := range s.AddedTokens {
		special[token.Content] = true
	}

	body, lowest := normalizer.CharsMap, math.Inf(1)
	entries := make([]entry, 0, len(vocab))
	for id, pair := range vocab {
		piece, isText := pair[0].(string)
		number, isNumber := pair[1].(json.Number)
		if !isText || !isNumber || len(piece) > longestPiece {
			return nil, fmt.Errorf("vocab: entry %d is not a piece and its score", id)
		}
		score := parseScore(number)
		body = binary.LittleEndian.AppendUint64(body, math.Float64bits(score))
		lowest = min(lowest, score)
		if !special[piece] && !strings.ContainsRune(piece, wordStart) {
			entries = append(entries, entry{strings.ReplaceAll(piece, string(metaspace), string(wordStart)), int32(id)})
		}
	}
	h.IDs, h.Unknown, h.UnknownScore = int32(len(vocab)), *s.Model.UnknownID, lowest-unknownPenalty
	h.CharsMapSize = uint32(len(normalizer.CharsMap))
	return appendTrie(body, entries), nil
}

// parseScore rounds as the tokenizers library does, which divides the digits by a
// power of ten. That can be one bit off, and the bit decides between cuts with the
// same pieces, such as "nn n" and "n nn".
func parseScore(number json.Number) float64 {
	whole, fraction, _ := strings.Cut(number.String(), ".")
	if digits, err := strconv.ParseInt(whole+fraction, 10, 64); err == nil {
		return float64(digits) / math.Pow10(len(fraction))
	}
	score, _ := number.Float64() // out of range is an infinity, which still orders
	return score
}

func (s *spec) wordPiece(h *header) ([]byte, error) {
	normalizer, splitter, err := s.steps("BertNormalizer", "BertPreTokenizer")
	if err != nil {
		return nil, err
	}
	m := &s.Model
	if splitter.Type == "" || m.UnknownToken != wordpiecetokenizer.DefaultUnknownToken ||
		m.Prefix != wordpiecetokenizer.DefaultSplitPrefix || m.MaxWordChars != wordpiecetokenizer.DefaultMaxWordChars {
		return nil, errors.New("a WordPiece model needs BERT's settings: BertPreTokenizer, [UNK], ## and words of up to 100 characters")
	}
	var vocab map[string]int32
	if err := json.Unmarshal(m.Vocab, &vocab); err != nil {
		return nil, fmt.Errorf("vocab: %w", err)
	}
	pieces, err := piecesByID(vocab)
	if err != nil {
		return nil, err
	}
	h.IsWordPiece, h.IDs, h.Unknown = true, int32(len(pieces)), int32(slices.Index(pieces, m.UnknownToken))
	h.BERT = bertOptions{normalizer.Clean, normalizer.SplitChinese, normalizer.Lowercase, normalizer.Lowercase}
	if normalizer.StripAccents != nil {
		h.BERT.StripAccents = *normalizer.StripAccents
	}
	return []byte(strings.Join(pieces, "\n")), nil
}

// piecesByID lists a vocabulary in order. An id that no word can reach, such as
// the gap that a repeated line of a vocab.txt leaves, gets a name of its own.
func piecesByID(vocab map[string]int32) ([]string, error) {
	var pieces []string
	for piece, id := range vocab {
		if id < 0 || int(id) > 2*len(vocab) {
			return nil, fmt.Errorf("vocab: the id %d of %q is out of range", id, piece)
		}
		for len(pieces) <= int(id) {
			pieces = append(pieces, " "+strconv.Itoa(len(pieces)))
		}
		if !strings.HasPrefix(pieces[id], " ") {
			return nil, fmt.Errorf("vocab: two pieces have the id %d", id)
		}
		if !strings.ContainsAny(piece, " \n") {
			pieces[id] = piece
		}
	}
	return pieces, nil
}

// A postProcessor puts special tokens around a text, by a template or, in BERT's
// and RoBERTa's own, as a [name, id] pair for each end.
type postProcessor struct {
	Single []struct {
		SpecialToken struct{ ID string } // version 1.0
		IDs          []int32             // version 2.0
	}
	SpecialTokens map[string]struct{ IDs []int32 } `json:"special_tokens"`
	Cls, Sep      [2]any
}

// specials returns -1 for an id that is not there.
func (p *postProcessor) specials() (begin, end int32) {
	find := func(pair [2]any, place int) int32 {
		if id, found := pair[1].(float64); found {
			return int32(id)
		}
		if len(p.Single) == 3 {
			item := p.Single[place]
			if ids := slices.Concat(item.IDs, p.SpecialTokens[item.SpecialToken.ID].IDs); len(ids) == 1 {
				return ids[0]
			}
		}
		return -1
	}
	return find(p.Cls, 0), find(p.Sep, 2)
}
