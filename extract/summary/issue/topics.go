package issue

import (
	_ "embed"
	"strings"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

//go:embed topics.txt
var topicsFile string

// readTopics returns the words of all the topics.
func (v vocabulary) readTopics() (words []*word) {
	place := 0
	for _, list := range entries(topicsFile) {
		for form := range strings.FieldsSeq(list) {
			w := v.split(form)[0]
			w.topic, words = guess{place, 1}, append(words, w)
		}
		place++
	}
	return words
}

// findTopics gives each word the topic of the listed word that it is a form of, or is close to.
func (v vocabulary) findTopics(listed []*word) {
	const near = 0.55
	byStem := map[string]guess{}
	for _, w := range listed {
		byStem[w.stem] = w.topic
	}
	for _, w := range v {
		if w.topic = byStem[w.stem]; w.topic.confidence > 0 || w.meaning == nil || w.kind != key && w.kind != whole {
			continue
		}
		for _, other := range listed {
			if similarity := kernel.Dot(w.meaning, other.meaning); similarity > max(near, w.topic.confidence) {
				w.topic = guess{byStem[other.stem].place, similarity}
			}
		}
	}
}

// countTopics writes how far a wording is about each topic, as a vector at most 1 long.
func countTopics(dst []float32, w *wording) {
	clear(dst)
	for _, word := range w.words {
		dst[word.topic.place] += word.topic.confidence
	}
	kernel.Scale(dst, 1/max(sqrt(kernel.Dot(dst, dst)), 1))
}
