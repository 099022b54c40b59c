package encoder

import (
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/subword"
	"github.com/sentigraph/sentigraph/internal/text"
)

// packed is a batch as the transformer reads it: sequences end to end, with no padding.
type packed struct {
	ids     []int32
	lengths []int
	wordOf  []int // for each id, a word of the batch that it covers or stands beside
	// pieceRows says where in ids each piece of the sentences is best seen, and
	// words which of those pieces make up each word.
	pieceRows []int
	words     []nn.Range
}

func (t *transformer) pack(sentences [][]text.Word) (in packed) {
	var pieces []subword.Piece
	for _, sentence := range sentences {
		forms, joined := spell(sentence)
		pieces = t.tokenizer.AppendPieces(pieces[:0], forms, joined)
		first := len(in.words)
		in.words = append(in.words, make([]nn.Range, len(sentence))...)
		for i, piece := range pieces {
			for word := piece.First; word <= piece.Last; word++ {
				r := &in.words[first+int(word)]
				if r.End == 0 {
					r.Start = len(in.pieceRows) + i
				}
				r.End = len(in.pieceRows) + i + 1
			}
		}
		t.appendSequences(&in, pieces, first)
	}
	return in
}

// appendSequences adds a sentence's pieces as one sequence or, if they are more
// than the transformer takes, as several that overlap.
func (t *transformer) appendSequences(in *packed, pieces []subword.Piece, firstWord int) {
	begin, end := t.tokenizer.Specials()
	room, margin := t.embeddings.positions.Rows-2, 0
	if len(pieces) > room {
		margin = room / 8
	}
	step := room - 2*margin
	add := func(id, word int32) { in.ids, in.wordOf = append(in.ids, id), append(in.wordOf, firstWord+int(word)) }
	for start := 0; start < len(pieces); start += step {
		from, to := max(start-margin, 0), min(start+step+margin, len(pieces))
		add(begin, 0)
		for i := from; i < to; i++ {
			if start <= i && i < start+step {
				in.pieceRows = append(in.pieceRows, len(in.ids))
			}
			add(pieces[i].ID, pieces[i].First)
		}
		add(end, 0)
		in.lengths = append(in.lengths, to-from+2)
	}
}

// Regroup makes a word of each piece that covers several characters. Apart they
// would share one state, and spans would end inside them.
func (t *transformer) Regroup(sentence []text.Word) []text.Word {
	if !slices.ContainsFunc(sentence, func(w text.Word) bool { return w.Kind == text.Unspaced }) {
		return sentence
	}
	continues := make([]bool, len(sentence))
	forms, joined := spell(sentence)
	for _, piece := range t.tokenizer.AppendPieces(nil, forms, joined) {
		for i := piece.First + 1; i <= piece.Last; i++ {
			continues[i] = sentence[i-1].Kind == text.Unspaced && sentence[i].Kind == text.Unspaced
		}
	}
	var words []text.Word
	for i, w := range sentence {
		if last := len(words) - 1; continues[i] {
			words[last].End, words[last].Form = w.End, words[last].Form+w.Form
		} else {
			words = append(words, w)
		}
	}
	return words
}

// spell gives a sentence one spelling, however its punctuation was spaced: the
// words, and whether each follows the one before with no space.
func spell(sentence []text.Word) (forms []string, joined []bool) {
	const longestClitic = 2 // 's, 've
	forms, joined = make([]string, len(sentence)), make([]bool, len(sentence))
	for i, word := range sentence {
		if forms[i] = abridge(word.Form); !isName(sentence, i) && word.Kind == text.Alphanumeric {
			forms[i] = strings.ToLower(forms[i])
		}
		if i == 0 {
			continue
		}
		before := sentence[i-1]
		switch word.Kind {
		case text.Punctuation:
			joined[i] = true
		case text.Unspaced:
			joined[i] = before.End == word.Start || before.Kind == text.Punctuation
		case text.Alphanumeric:
			joined[i] = before.Form == "'" && len(word.Form) <= longestClitic
		}
	}
	return forms, joined
}
