package subword

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nlpodyssey/cybertron/pkg/tokenizers"
	"github.com/nlpodyssey/cybertron/pkg/tokenizers/wordpiecetokenizer"
	"github.com/nlpodyssey/cybertron/pkg/vocabulary"
	"golang.org/x/text/unicode/norm"
)

// wordPiece is BERT's scheme. cybertron cuts the words; the normaliser and the
// splitting into words are here, because it has no normaliser and keeps hyphens
// inside words.
type wordPiece struct {
	bertOptions
	ids       map[string]int
	tokenizer *wordpiecetokenizer.WordPieceTokenizer
}

type bertOptions struct {
	Clean, SplitChinese, StripAccents, Lowercase bool
}

// newWordPiece reads a vocabulary of one piece a line.
func newWordPiece(h header, body []byte) (*wordPiece, error) {
	pieces := vocabulary.New(strings.Split(string(body), "\n"))
	ids := pieces.Map()
	if _, found := ids[wordpiecetokenizer.DefaultUnknownToken]; !found || len(ids) != int(h.IDs) {
		return nil, errDamaged
	}
	return &wordPiece{h.BERT, ids, wordpiecetokenizer.New(pieces)}, nil
}

func (w *wordPiece) normalize(b *buffer, s string) {
	if w.StripAccents {
		s = norm.NFD.String(s)
	}
	for _, r := range s {
		switch {
		case w.Clean && isControl(r), w.StripAccents && r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r):
		case isPunctuation(r), w.SplitChinese && unicode.Is(chinese, r):
			b.endChunk()
			b.write(r)
			b.endChunk()
		case w.Lowercase:
			b.write(unicode.ToLower(r))
			if r == 'İ' { // the one letter whose lower case is two characters
				b.write('\u0307')
			}
		default:
			b.write(r)
		}
	}
}

func isControl(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)
}

func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

// chinese is the blocks that BERT splits into characters: fewer than unicode.Han.
var chinese = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x3400, Hi: 0x4DBF, Stride: 1},
		{Lo: 0x4E00, Hi: 0x9FFF, Stride: 1},
		{Lo: 0xF900, Hi: 0xFAFF, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1},
		{Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1},
		{Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}

func (w *wordPiece) segment(b *buffer, start, end int) {
	start++ // BERT's pieces have no word-start mark
	word := b.text[start:end]
	// Most words are one piece, which this finds without allocating.
	if id, found := w.ids[string(word)]; found && len(word) <= wordpiecetokenizer.DefaultMaxWordChars {
		b.cuts = append(b.cuts, cut{int32(id), start, end})
		return
	}
	pieces := w.tokenizer.WordPieceTokenize([]tokenizers.StringOffsetsPair{{String: string(word)}})
	for i, p := range pieces {
		next := end
		if i+1 < len(pieces) {
			next = start + len(strings.TrimPrefix(p.String, wordpiecetokenizer.DefaultSplitPrefix))
		}
		b.cuts = append(b.cuts, cut{int32(w.ids[p.String]), start, next})
		start = next
	}
}
