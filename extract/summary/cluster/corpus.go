package cluster

import (
	"math"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/text"
)

// A corpus is texts as numbered words: in lower case, with their emoji, and with
// no punctuation but ! and ?.
type corpus struct {
	words []string
	// textCounts says how many texts have each word.
	textCounts []int
	idf        []float32
	texts      [][]int32
	// tagged says of each word of a text whether it is in a target or an expression.
	tagged [][]bool
}

func newCorpus(docs []graph.Document) *corpus {
	c := &corpus{texts: make([][]int32, len(docs)), tagged: make([][]bool, len(docs))}
	numbers := map[string]int32{}
	var words []text.Word
	var lastText []int
	for i, doc := range docs {
		words = text.AppendWords(words[:0], doc.Text)
		c.texts[i], c.tagged[i] = make([]int32, 0, len(words)), make([]bool, 0, len(words))
		tagged := taggedBytes(doc)
		for _, word := range words {
			if word.Kind == text.Punctuation && word.Form != "!" && word.Form != "?" {
				continue
			}
			form := strings.ToLower(word.Form)
			number, ok := numbers[form]
			if !ok {
				number = int32(len(c.words))
				numbers[form] = number
				c.words, c.textCounts, lastText = append(c.words, form), append(c.textCounts, 0), append(lastText, -1)
			}
			if lastText[number] != i {
				lastText[number] = i
				c.textCounts[number]++
			}
			c.texts[i], c.tagged[i] = append(c.texts[i], number), append(c.tagged[i], tagged[word.Start])
		}
	}
	for _, n := range c.textCounts {
		c.idf = append(c.idf, float32(1+math.Log(float64(1+len(docs))/float64(1+n))))
	}
	return c
}

func taggedBytes(doc graph.Document) []bool {
	tagged := make([]bool, len(doc.Text))
	for _, o := range doc.Opinions {
		for _, span := range [...]graph.Span{o.Target, o.Expression} {
			for _, f := range span {
				for i := f.Start; i < f.End; i++ {
					tagged[i] = true
				}
			}
		}
	}
	return tagged
}

// isUsable reports whether a word that is in some number of texts is worth keeping.
// One that no other text has is noise, unless there are few words to go by.
func (c *corpus) isUsable(textCount int) bool {
	const fewTexts = 1000
	return textCount > 1 || len(c.texts) < fewTexts
}

// tfidf returns each text's words, weighted by their count times their IDF, as unit vectors.
func (c *corpus) tfidf() []bag {
	bags, sums := make([]bag, len(c.texts)), newSums(len(c.words))
	for i, words := range c.texts {
		for _, word := range words {
			if c.isUsable(c.textCounts[word]) {
				sums.add(word, c.idf[word])
			}
		}
		bags[i] = sums.take()
		bags[i].normalize()
	}
	return bags
}
